// Addresses are text in one spelling: dotted IPv4, or IPv6 as RFC 5952 writes it.
import ipaddr from 'ipaddr.js';

const LONGEST_TEXT = 100;
/** An address without its port, its brackets, its zone, or the prefix that puts IPv4 inside IPv6. */
const HOST = /^(?:\[(.+)\](?::\d+)?|([\d.]+):\d+|::(?:ffff:)?(\d+\.[\d.]+)|(.+:.*)%\w+)$/i;

/** The IPv6 ranges whose last 32 bits are the client's IPv4 address, with the mask that hides it there. */
const IPV4_MASKS: Record<string, number> = { ipv4Mapped: 0, rfc6145: 0, rfc6052: 0, teredo: 0xff };

export function isIpv6(address: string): boolean {
  return address.includes(':');
}

function parseIpv6(text: string): string | undefined {
  if (!ipaddr.IPv6.isValid(text)) return undefined;
  const address = ipaddr.IPv6.parse(text);
  const mask = IPV4_MASKS[address.range()];
  if (mask === undefined) return address.toString();
  const bytes = address.toByteArray().slice(12);
  return bytes.map((byte) => byte ^ mask).join('.');
}

/** Reads an address as proxies write it, with or without a port. IPv4 inside IPv6 comes out as IPv4. */
export function parseAddress(text: string): string | undefined {
  if (text.length > LONGEST_TEXT) return undefined;
  const host = HOST.exec(text)?.findLast(Boolean);
  if (host) return parseAddress(host);
  // The library refuses text by throwing, which is slow, so most keys are ruled out here.
  if (!/^[\da-f]*[.:][\da-f.:]+$/i.test(text)) return undefined;
  if (!isIpv6(text)) return ipaddr.IPv4.isValidFourPartDecimal(text) ? text : undefined;
  // CloudFront puts a port after an IPv6 address with no brackets.
  return parseIpv6(text) ?? parseIpv6(text.replace(/:\d{1,5}$/, ''));
}

/** The first address of the network that shares a parsed address's first `bits`. */
export function networkOf(address: string, bits: number): string {
  const family = isIpv6(address) ? ipaddr.IPv6 : ipaddr.IPv4;
  return family.networkAddressFromCIDR(`${address}/${bits}`).toString();
}

/** The IPv4 address that owns a parsed address in 2002::/16, and with it a whole /48. */
export function ownerOf6to4(address: string): string | undefined {
  return address.startsWith('2002:') ? ipaddr.parse(address).toByteArray().slice(2, 6).join('.') : undefined;
}
