// Addresses are text in one spelling: dotted IPv4, or IPv6 as the platform's URL parser writes it (RFC 5952).

const LONGEST_TEXT = 100;
const IPV4 = /^(?:(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(?:\.(?!$)|$)){4}$/;
/** An address without its port, its brackets, its zone, or the prefix that puts IPv4 inside IPv6. */
const HOST = /^(?:\[(.+)\](?::\d+)?|([\d.]+):\d+|::(?:ffff:)?(\d+\.[\d.]+)|(.+:.*)%\w+)$/i;
const MAPPED = /^::ffff:\w+:\w+$/;

function spelled(ipv6: string): string {
  return new URL(`http://[${ipv6}]`).hostname.slice(1, -1);
}

export function isIpv6(address: string): boolean {
  return address.includes(':');
}

/** An IPv6 address's eight groups of 16 bits. */
function groupsOf(ipv6: string): number[] {
  const [head, tail = []] = ipv6.split('::').map((half) => (half ? half.split(':') : []));
  const zeros = new Array(8 - head.length - tail.length).fill('0');
  return [...head, ...zeros, ...tail].map((group) => Number.parseInt(group, 16));
}

/** Reads an address as proxies write it, with or without a port. IPv4 inside IPv6 comes out as IPv4. */
export function parseAddress(text: string): string | undefined {
  if (IPV4.test(text)) return text;
  if (text.length > LONGEST_TEXT) return undefined;
  const host = HOST.exec(text)?.findLast(Boolean);
  if (host) return parseAddress(host);
  if (!/^[\da-f:.]+$/i.test(text) || !URL.canParse(`http://[${text}]`)) return undefined;
  const address = spelled(text);
  if (!MAPPED.test(address)) return address;
  return groupsOf(address)
    .slice(6)
    .map((group) => `${group >> 8}.${group & 0xff}`)
    .join('.');
}

/** Keeps the first `bits` of some numbers that are each `width` bits wide. */
function masked(parts: readonly number[], width: number, bits: number): number[] {
  const ones = 2 ** width - 1;
  return parts.map((part, i) => part & ~(ones >> Math.max(0, Math.min(width, bits - width * i))));
}

/** The first address of the network that shares a parsed address's first `bits`. */
export function networkOf(address: string, bits: number): string {
  if (!isIpv6(address)) return masked(address.split('.').map(Number), 8, bits).join('.');
  const groups = masked(groupsOf(address), 16, bits);
  return spelled(groups.map((group) => group.toString(16)).join(':'));
}
