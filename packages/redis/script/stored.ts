// The stored format of a usage, version 1, as docs/architecture.md lays it out.

import type { Usage } from '../../core/src/algorithms/types';
import { digits } from './clock';
import { EMPTY, HEAD_BYTES } from './queue';

const MAGIC = 0xf5;
/** The second byte: the version × 16, plus 8 if a block and a reset follow the head, plus the algorithm. */
const VERSION_1 = 16;
const MARKED = 8;
const HEAD = '<BBI6I6I6I6I6I6I6';
/** The first four numbers, which are all that a hit on the log's newest slice changes. */
const NEWEST = '<I6I6I6I6';
const MARKS = '<I6I6';
const MARKS_BYTES = 12;
/** No clock is this far wrong, so a usage from further ahead is corrupt. */
const FURTHEST_AHEAD_MS = 86_400_000;

/** In this script a usage's queue is text. */
export type Stored = Omit<Usage, 'older'> & { older: Usage['older'] & string };

/** Reads a value into `usage`. Anything that is not ours reads as expired, and is replaced when that is saved. */
export function decode(usage: Stored, value: string | false, now: number): void {
  usage.expiresAt = 0;
  if (value === false || value.length < HEAD_BYTES) return;
  const [magic, tag, at, used, current, newestAt, oldestAt, carry, expiresAt] = struct.unpack(HEAD, value);
  const algorithm = tag % MARKED;
  const flags = tag - algorithm;
  if (magic !== MAGIC || algorithm > 3 || current > used || at > now + FURTHEST_AHEAD_MS) return;
  let queue = value;
  if (flags === VERSION_1) {
    usage.blockedUntil = 0;
    usage.resetAt = 0;
  } else {
    if (flags !== VERSION_1 + MARKED || value.length < HEAD_BYTES + MARKS_BYTES) return;
    const [blockedUntil, resetAt] = struct.unpack(MARKS, value, HEAD_BYTES + 1);
    usage.blockedUntil = blockedUntil;
    usage.resetAt = resetAt;
    queue = string.sub(value, MARKS_BYTES + 1);
  }
  usage.algorithm = algorithm;
  usage.at = at;
  usage.used = used;
  usage.current = current;
  usage.carry = carry;
  usage.oldestAt = oldestAt;
  usage.newestAt = newestAt;
  usage.expiresAt = expiresAt;
  usage.older = (queue.length === HEAD_BYTES ? EMPTY : queue) as Stored['older'];
}

/** Writes a usage over the `value` that it was read from, touching as little as it can. */
export function save(
  key: string,
  usage: Stored,
  value: string | false,
  expiredAt: number,
  now: number,
): void {
  const isMarked = usage.blockedUntil > 0 || usage.resetAt > 0;
  const keepsExpiry = usage.expiresAt === expiredAt;
  if (keepsExpiry && !isMarked && usage.older === value) {
    redis.call(
      'SETRANGE',
      key,
      '2',
      struct.pack(NEWEST, usage.at, usage.used, usage.current, usage.newestAt),
    );
    return;
  }
  const head = struct.pack(
    HEAD,
    MAGIC,
    (isMarked ? VERSION_1 + MARKED : VERSION_1) + usage.algorithm,
    usage.at,
    usage.used,
    usage.current,
    usage.newestAt,
    usage.oldestAt,
    usage.carry,
    usage.expiresAt,
  );
  let bytes = isMarked ? head + struct.pack(MARKS, usage.blockedUntil, usage.resetAt) : head;
  if (usage.older !== EMPTY) bytes += string.sub(usage.older, HEAD_BYTES + 1);
  if (keepsExpiry) redis.call('SET', key, bytes, 'KEEPTTL');
  else redis.call('SET', key, bytes, 'PX', digits(usage.expiresAt - now));
}
