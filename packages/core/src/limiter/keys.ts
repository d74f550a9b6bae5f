import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import ipaddr from 'ipaddr.js';
import { invalid, wholeNumber } from '../support/checks';

/** Who is counted. `{ address }` names a client that the middleware counts by its address. */
export type Key = string | number | { address: string };

export type Address = ipaddr.IPv4 | ipaddr.IPv6;

export const DEFAULT_IPV6_SUBNET = 56;
const LONGEST_PLAIN_KEY = 100;
const LONGEST_KEY = 65_536;

// A stored key starts with one of these only if we put it there, so the three kinds never collide.
const ADDRESS = '@';
const DIGEST = '#';
const ESCAPE = '\\';

export const UNKNOWN_ADDRESS_KEY: string = `${ADDRESS}unknown`;

const WITH_PORT = /^(?:\[(.+)\](?::\d+)?|([\d.]+):\d+)$/;

/** Reads an address as proxies write it, with or without a port. IPv4 inside IPv6 comes out as IPv4. */
export function parseAddress(text: string): Address | undefined {
  if (text.length > LONGEST_PLAIN_KEY) return undefined;
  const match = WITH_PORT.exec(text);
  const host = match ? (match[1] ?? match[2]) : text;
  const valid = host.includes(':') ? ipaddr.IPv6.isValid(host) : ipaddr.IPv4.isValidFourPartDecimal(host);
  return valid ? ipaddr.process(host) : undefined;
}

export function readIpv6Subnet(option: unknown): number {
  return wholeNumber('ipv6Subnet', option ?? DEFAULT_IPV6_SUBNET, 1, 128);
}

/** An IPv6 client owns a whole subnet, so that is what is counted. */
export function addressKey(address: Address, ipv6Subnet: number): string {
  if (address instanceof ipaddr.IPv4) return ADDRESS + address.toString();
  const network = address.parts.map(
    (part, i) => part & ~(0xffff >> Math.max(0, Math.min(16, ipv6Subnet - 16 * i))),
  );
  return `${ADDRESS}${new ipaddr.IPv6(network).toString()}/${ipv6Subnet}`;
}

/** The key as a store holds it. */
export function storedKey(key: unknown, ipv6Subnet: number): string {
  if (typeof key === 'string' && key !== '' && key.length <= LONGEST_KEY) {
    if (key.length > LONGEST_PLAIN_KEY) return DIGEST + bytesToHex(sha256(utf8ToBytes(key)).subarray(0, 16));
    const first = key[0];
    return first === ADDRESS || first === DIGEST || first === ESCAPE ? ESCAPE + key : key;
  }
  if (Number.isFinite(key) || typeof key === 'bigint') return storedKey(String(key), ipv6Subnet);
  const text = (key as { address?: unknown } | undefined)?.address;
  if (typeof text !== 'string')
    throw invalid('key', `a number, or text of 1 to ${LONGEST_KEY} characters`, key);
  if (ADDRESS + text === UNKNOWN_ADDRESS_KEY) return UNKNOWN_ADDRESS_KEY;
  const address = parseAddress(text.replace(/\/\d+$/, ''));
  if (!address) throw invalid('key.address', 'an IP address', text);
  return addressKey(address, ipv6Subnet);
}

/** A stored key as an operator reads it. A digest stays a digest, and an address keeps its `@`. */
export function shownKey(stored: string): string {
  return stored[0] === ESCAPE ? stored.slice(1) : stored;
}
