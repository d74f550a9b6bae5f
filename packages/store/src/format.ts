// The stored format, version 1, as docs/architecture.md lays it out.

import { digestOf, invalid } from '@spillway/core/internal';
import type { Range } from './backend';

const VERSION = 1;
const LONGEST_KEY = 255;
/** A time has this many digits in a key, so that keys sort by it. */
const TIME_DIGITS = 15;

/** A row's content. */
export interface Row<Data = unknown> {
  readonly data: Data;
  readonly expiresAt: number;
}

/** Leaves only characters that every database holds and compares as they are, and that end no SQL literal. */
function inAscii(text: string): string {
  return text.replace(/[^!-~]+|[$%'\\]/g, (it) =>
    it === "'" ? '%27' : encodeURIComponent(it.toWellFormed()),
  );
}

export function encode(data: unknown, expiresAt: number): string {
  return inAscii(encodeNumbers(data, expiresAt));
}

/** The same for data that holds only numbers, and so needs no escaping. */
export function encodeNumbers(data: unknown, expiresAt: number): string {
  return JSON.stringify([VERSION, expiresAt, data]);
}

/** Gives nothing for a value that is not ours. */
export function decode(value: string | undefined): Row | undefined {
  if (value === undefined) return undefined;
  try {
    const [version, expiresAt, data] = JSON.parse(value.includes('%') ? decodeURIComponent(value) : value);
    return version === VERSION && Number.isSafeInteger(expiresAt) ? { data, expiresAt } : undefined;
  } catch {
    return undefined;
  }
}

export function sortable(time: number): string {
  return `${Math.max(0, time)}`.padStart(TIME_DIGITS, '0');
}

/** A short number for a key, by FNV-1a. It picks a key's object, so it is part of the format. */
export function hashOf(key: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < key.length; i++) hash = Math.imul(hash ^ key.charCodeAt(i), 0x01000193);
  return hash >>> 8;
}

export function readPrefix(prefix: unknown = 'spillway'): string {
  if (typeof prefix === 'string' && /^[\w.:-]{1,64}$/.test(prefix)) return prefix;
  throw invalid('prefix', '1 to 64 letters, digits and the marks _ . : -', prefix);
}

/** The kinds of row that are not usages. */
type Kind =
  | 'aliases'
  | 'control'
  | 'head'
  | 'limiter'
  | 'log'
  | 'member'
  | 'sent'
  | 'state'
  | 'summary'
  | 'sweep'
  | 'turn';

/** The key of every row under one prefix. A count's id is URI-encoded, so it holds no `:` and never starts with `#`. */
export class Keys {
  readonly head: string;
  readonly #prefix: string;

  constructor(prefix: string) {
    this.#prefix = prefix;
    this.head = this.of('head');
  }

  usage(id: string, key: string): string {
    return this.#keyOf(`${id}:${key}`);
  }

  of(kind: Kind, name = ''): string {
    return this.#keyOf(`#${kind}:${name}`);
  }

  /** The rows of a kind whose names lie after one name and before another. */
  range(kind: Kind, limit: number, after = '', before = '~'): Range {
    return { after: this.of(kind, after), before: this.of(kind, before), limit };
  }

  /** Every row after a key. */
  all(limit: number, after = `${this.#prefix}/`): Range {
    return { after, before: `${this.#prefix}0`, limit };
  }

  #keyOf(name: string): string {
    const key = `${this.#prefix}/${inAscii(name)}`;
    return key.length > LONGEST_KEY ? `${this.#prefix}/#long:${digestOf(key)}` : key;
  }
}
