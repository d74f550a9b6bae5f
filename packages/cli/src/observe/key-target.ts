// Works out which count in the store a key command means.

import type { AlgorithmName } from '@spillway/core';
import {
  DEFAULT_IPV6_SUBNET,
  type Description,
  OptionError,
  parseAddress,
  storedKey,
} from '@spillway/core/internal';
import { CommandError, EXIT } from '../exit';
import { plain, unescaped } from '../terminal';
import { addAliases } from './aliases';
import { readDescription, readSummaries } from './published';
import type { Source } from './source';
import { looksShortened } from './text';

export interface TargetOptions {
  address?: boolean;
  literal?: boolean;
  part?: string;
  limit?: number;
  window?: string;
  algorithm?: AlgorithmName;
  burst?: number;
  period?: string;
  timeZone?: string;
  resetsOn?: string | number;
  /** Set by a command that takes no limit, so that `--window` alone vouches for a name. */
  remove?: boolean;
}

/** A digest, or a key whose first character needed escaping. */
const STORED_FORM = /^(?:#[\da-f]{32}$|\\[@#\\])/;
const SUBNET = /\/(\d+)$/;

export function isAddress(text: string): boolean {
  return text === 'unknown' || parseAddress(text.replace(SUBNET, '')) !== undefined;
}

function storedAddress(address: string, ipv6Subnet: number): string {
  if (!isAddress(address)) throw new OptionError('KEY', 'must be an IP address, with --address');
  const stored = storedKey({ address: address.replace(SUBNET, '') }, ipv6Subnet);
  if (!SUBNET.test(address) || SUBNET.exec(address)?.[1] === SUBNET.exec(stored)?.[1]) return stored;
  throw new OptionError(
    'KEY',
    `is a range that the limiter does not count: it counts single IPv4 addresses, and IPv6 by /${ipv6Subnet}`,
  );
}

/** Reads a key as the application gives it, or as `top --full-keys` shows it. */
export function readKey(
  typed: string,
  { address, literal }: TargetOptions,
  description: Description,
): string {
  const { byAddress, ipv6Subnet } = description;
  if (address) return storedAddress(typed.replace(/^@/, ''), ipv6Subnet);
  if (literal) return storedKey(typed, ipv6Subnet);
  const key = unescaped(typed);
  if (looksShortened(key)) {
    throw new OptionError(
      'KEY',
      'looks shortened: take it from `spillway top --full-keys`, or add --literal',
    );
  }
  if (STORED_FORM.test(key)) return key;
  if (key[0] === '@' && isAddress(key.slice(1))) return storedAddress(key.slice(1), ipv6Subnet);
  return byAddress && isAddress(key) ? storedAddress(key, ipv6Subnet) : storedKey(key, ipv6Subnet);
}

/** A warning, if the key is text that the operator may have meant as an address. */
export function addressNotes(stored: string): string[] {
  const note =
    'This was read as a key that the application gave. For a client counted by its address, put @ before it or add --address.';
  return parseAddress(stored) ? [note] : [];
}

/** Without the flags, a mistyped name would block a key that nothing reads, and say that it had worked. */
async function unpublished(
  source: Source,
  name: string,
  key: string,
  options: TargetOptions,
): Promise<Description> {
  if ((options.limit === undefined && !options.remove) || options.window === undefined) {
    const { reports } = await source.use(readSummaries);
    const names = [...new Set(reports.map(({ limiter }) => limiter))].sort().slice(0, 20);
    throw new CommandError(
      EXIT.usage,
      `spillway: no limiter "${plain(name)}" is published under the prefix "${plain(source.prefix)}"` +
        `${names.length > 0 ? ` (there are: ${names.join(', ')})` : ''}. If the name is right, give ${options.remove ? '' : '--limit and '}--window`,
    );
  }
  return {
    version: 1,
    name,
    strategy: 'unknown',
    byAddress: false,
    ipv6Subnet: Math.min(128, Number(SUBNET.exec(key)?.[1] ?? DEFAULT_IPV6_SUBNET)),
    hasParts: options.part !== undefined,
    limits: [{ name: options.part ?? name, algorithm: 'sliding-log', hasOwnKey: false }],
  };
}

export function onlyPart(description: Description, part: string | undefined): Description {
  return { ...description, limits: description.limits.filter(({ name }) => name === (part ?? name)) };
}

/** The limiter as it is published, with the flags laid over the limit that they are for. */
export async function describeLimiter(
  source: Source,
  name: string,
  key: string,
  options: TargetOptions,
): Promise<Description> {
  const published = await source.use((connection) => readDescription(connection, name));
  const found = typeof published === 'object' ? published : await unpublished(source, name, key, options);
  const description = await source.use((connection) => addAliases(connection, found));
  const { part, limit, window, algorithm, burst, period, timeZone, resetsOn } = options;
  const flags = Object.entries({ limit, window, algorithm, burst, period, timeZone, resetsOn }).filter(
    ([, value]) => value !== undefined,
  );
  const { limits } = onlyPart(description, part);
  if (limits.length === 0 || (limits.length > 1 && flags.length > 0)) {
    const names = description.limits.map((each) => each.name).join(', ');
    throw new OptionError('--part', `must say which limit is meant: ${names}`);
  }
  const withFlags = description.limits.map((each) =>
    each === limits[0] ? { ...each, ...Object.fromEntries(flags) } : each,
  );
  return { ...description, name, limits: withFlags };
}
