// The stored format of a usage, version 1, as docs/architecture.md lays it out.

import { QUOTA_IDS } from '../../core/src/algorithms/history';
import type { Usage } from '../../core/src/algorithms/types';
import { SLIDING_LOG } from '../../core/src/algorithms/usage';
import { FIRST_KEY } from '../src/protocol';
import { digits } from './clock';
import { EMPTY, HEAD_BYTES, peekFirst, withFirst } from './queue';

/** The first two bytes, as one number: 0xF5, and then the version × 16. */
const VERSION_1 = 0x10f5;
/** What the second byte adds to that: the algorithm, and 8 if a block and a reset follow the head. */
const PER_ALGORITHM = 256;
const ALGORITHM_COUNT = 4;
const MARKED = 8 * PER_ALGORITHM;
const HEAD = '<HI6I6I6I6I6I6I6';
/** The head without the expiry. Most hits change nothing else. */
const COUNTS = '<HI6I6I6I6I6I6';
const MARKS = '<I6I6';
const MARKS_BYTES = 12;
/** In place of a lifetime: the value keeps its expiry, and is either patched or written whole. */
const PATCH = -1;
const KEEP_EXPIRY = 0;

/** In this script a usage's queue is text. */
export type Stored = Omit<Usage, 'older'> & { older: Usage['older'] & string };

export function tagOf(algorithm: number): number {
  return VERSION_1 + algorithm * PER_ALGORITHM;
}

/**
 * Reads a value of the algorithm that `usage` has, and whose tag is given. Returns false for any other value, and
 * raises an error if it is too short.
 */
export function decodeAs(usage: Stored, value: string, ownTag: number): boolean {
  const [tag, at, used, current, newestAt, oldestAt, carry, expiresAt] = struct.unpack(HEAD, value);
  let queue = value;
  if (current > used) return false;
  if (tag === ownTag) {
    usage.blockedUntil = 0;
    usage.resetAt = 0;
  } else {
    if (tag !== ownTag + MARKED || value.length < HEAD_BYTES + MARKS_BYTES) return false;
    const [blockedUntil, resetAt] = struct.unpack(MARKS, value, HEAD_BYTES + 1);
    usage.blockedUntil = blockedUntil;
    usage.resetAt = resetAt;
    queue = string.sub(value, MARKS_BYTES + 1);
  }
  usage.at = at;
  usage.used = used;
  usage.current = current;
  usage.carry = carry;
  usage.oldestAt = oldestAt;
  usage.newestAt = newestAt;
  usage.expiresAt = expiresAt;
  // A log's quota is kept in a number that it has no use for: `carry`, or else its first slice's distance, negated.
  if (queue.length === HEAD_BYTES) {
    usage.older = EMPTY as Stored['older'];
    usage.quotaId = carry;
  } else {
    usage.older = queue as Stored['older'];
    usage.quotaId = 0 - peekFirst(queue);
  }
  if (usage.quotaId < 0 || usage.quotaId >= QUOTA_IDS || usage.algorithm !== SLIDING_LOG) usage.quotaId = 0;
  return true;
}

/** Reads any value. Anything that is not ours reads as expired, and is replaced when that is saved. */
export function decode(usage: Stored, value: string | false): void {
  usage.expiresAt = 0;
  if (value === false || value.length < HEAD_BYTES) return;
  usage.algorithm = string.byte(value, 2) % ALGORITHM_COUNT;
  decodeAs(usage, value, tagOf(usage.algorithm));
}

/** Puts a log's quota where `decode` finds it. */
export function storeQuotaId(usage: Stored, value: string | false, readId: number): void {
  if (usage.algorithm !== SLIDING_LOG) return;
  if (usage.older === EMPTY) usage.carry = usage.quotaId;
  else if (usage.older !== value || usage.quotaId !== readId)
    usage.older = withFirst(usage.older, 0 - usage.quotaId) as Stored['older'];
}

/** How a usage is to be written over the `value` that it was read from, so as to touch as little as can be. */
export function lifetimeOf(usage: Stored, value: string | false, expiredAt: number, now: number): number {
  if (usage.expiresAt !== expiredAt) return usage.expiresAt > now ? usage.expiresAt - now : 1;
  const isSameQueue =
    usage.older === value || (usage.older === EMPTY && (value as string).length === HEAD_BYTES);
  return isSameQueue && usage.blockedUntil === 0 && usage.resetAt === 0 ? PATCH : KEEP_EXPIRY;
}

export function encode(usage: Stored, lifetimeMs: number): string {
  const { algorithm, at, used, current, newestAt, oldestAt, carry } = usage;
  if (lifetimeMs === PATCH)
    return struct.pack(COUNTS, tagOf(algorithm), at, used, current, newestAt, oldestAt, carry);
  const isMarked = usage.blockedUntil > 0 || usage.resetAt > 0;
  const tag = tagOf(algorithm) + (isMarked ? MARKED : 0);
  const head = struct.pack(HEAD, tag, at, used, current, newestAt, oldestAt, carry, usage.expiresAt);
  const bytes = isMarked ? head + struct.pack(MARKS, usage.blockedUntil, usage.resetAt) : head;
  return usage.older === EMPTY ? bytes : bytes + string.sub(usage.older, HEAD_BYTES + 1);
}

export function write(key: string, bytes: string, lifetimeMs: number): void {
  if (lifetimeMs === PATCH) redis.call('SETRANGE', key, '0', bytes);
  else if (lifetimeMs === KEEP_EXPIRY) redis.call('SET', key, bytes, 'KEEPTTL');
  else redis.call('SET', key, bytes, 'PX', digits(lifetimeMs));
}

export function erase(key: string): void {
  redis.call('SET', key, '', 'PX', '1');
}

/** Puts a value back as it was. Redis may be refusing one of these commands, but not the one that changed it. */
function restore(key: string, value: string | false): void {
  if (redis.call<(string | false)[]>('MGET', key)[0] === value) return;
  if (value === false) {
    erase(key);
  } else {
    redis.pcall('SETRANGE', key, '0', value);
    redis.pcall('SET', key, value, 'KEEPTTL');
  }
}

/** Puts back the usages that have been read. A key may have several places, and the first has its value from before. */
export function restoreAll(values: (string | false)[]): void {
  for (const place of $range(KEYS.length - 1, FIRST_KEY, -1))
    if (values[place] !== undefined) restore(KEYS[place], values[place]);
}
