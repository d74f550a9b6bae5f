import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { isIpv6, networkOf, ownerOf6to4, parseAddress } from '../support/address';
import { invalid, wholeNumber } from '../support/checks';

/**
 * Who is counted. `{ address }` names a client that the middleware counts by its address, and `{ digest }` a
 * long key of which only the digest is known.
 */
export type Key = string | number | { address: string } | { digest: string };

export const DEFAULT_IPV6_SUBNET = 56;
const LONGEST_PLAIN_KEY = 100;
const LONGEST_KEY = 65_536;
const SHORTEST_SLICE = 13;

// A stored key starts with one of these only if we put it there, so the three kinds never collide.
const ADDRESS = '@';
const DIGEST = '#';
const ESCAPE = '\\';

export const UNKNOWN_ADDRESS_KEY: string = `${ADDRESS}unknown`;

export function readIpv6Subnet(option: unknown): number {
  return wholeNumber('ipv6Subnet', option ?? DEFAULT_IPV6_SUBNET, 1, 128);
}

/** An IPv6 client owns a whole subnet, so that is what is counted. A 6to4 network is one IPv4 address's. */
export function addressKey(address: string, ipv6Subnet: number): string {
  if (!isIpv6(address)) return ADDRESS + address;
  return ADDRESS + (ownerOf6to4(address) ?? `${networkOf(address, ipv6Subnet)}/${ipv6Subnet}`);
}

export function isAddressKey(stored: string): boolean {
  return stored[0] === ADDRESS;
}

/** V8 keeps the whole of a long text alive for the sake of a key that was cut from it, unless the key is copied. */
export function copyOf(text: string): string {
  return text.length < SHORTEST_SLICE ? text : ` ${text}`.slice(1);
}

function storedAddress(text: string, ipv6Subnet: number): string {
  if (ADDRESS + text === UNKNOWN_ADDRESS_KEY) return UNKNOWN_ADDRESS_KEY;
  const [, host = text, bits] = /^(.*)\/(\d+)$/.exec(text) ?? [];
  const address = parseAddress(host);
  if (!address) throw invalid('key.address', 'an IP address', text);
  const counted = isIpv6(address) ? [ipv6Subnet, 128] : [32];
  if (bits === undefined || counted.includes(Number(bits))) return copyOf(addressKey(address, ipv6Subnet));
  throw invalid(
    'key.address',
    `one client: an IPv4 address, or an IPv6 /${ipv6Subnet}. For a range, use deny`,
    text,
  );
}

export function digestOf(text: string): string {
  return bytesToHex(sha256(utf8ToBytes(text)).subarray(0, 16));
}

/** The key as a store holds it. */
export function storedKey(key: unknown, ipv6Subnet: number): string {
  if (typeof key === 'string' && key !== '' && key.length <= LONGEST_KEY) {
    if (key.length > LONGEST_PLAIN_KEY) return DIGEST + digestOf(key);
    // Redis gets UTF-8, in which all lone surrogates are one character.
    const text = copyOf(key.toWellFormed());
    const first = text[0];
    return first === ADDRESS || first === DIGEST || first === ESCAPE ? ESCAPE + text : text;
  }
  if (Number.isFinite(key) || typeof key === 'bigint') return storedKey(String(key), ipv6Subnet);
  const { address, digest } = (key ?? {}) as { address?: unknown; digest?: unknown };
  if (typeof address === 'string') return storedAddress(address, ipv6Subnet);
  if (typeof digest === 'string' && /^[\da-f]{32}$/.test(digest)) return copyOf(DIGEST + digest);
  throw invalid('key', `a number, or text of 1 to ${LONGEST_KEY} characters`, key);
}

/** The key that is stored as this. */
export function keyOf(stored: string): Key {
  if (stored[0] === ADDRESS) return { address: stored.slice(1) };
  return stored[0] === DIGEST ? { digest: stored.slice(1) } : shownKey(stored);
}

/** A key for a function that maps keys, which may return it as it is or put it inside text. */
export function mappable(key: Key, stored: string): Key {
  if (stored[0] !== ADDRESS && typeof key !== 'object') return key;
  return Object.defineProperty(keyOf(stored), 'toString', { value: () => stored.slice(1) });
}

/** A stored key as an operator reads it. A digest stays a digest, and an address keeps its `@`. */
export function shownKey(stored: string): string {
  return stored[0] === ESCAPE ? stored.slice(1) : stored;
}
