// The stored format of a usage, version 1, as docs/architecture.md lays it out.

import type { Usage } from '../../core/src/algorithms/types';

const MAGIC = 0xf5;
/** The second byte: the version × 16, plus 8 if a block and a reset follow the head, plus the algorithm. */
const VERSION_1 = 16;
const MARKED = 8;
const HEAD = '<BBI6I6I6I6I6I6I6';
const HEAD_BYTES = 44;
const MARKS = '<I6I6';
const MARKS_BYTES = 12;
/** No clock is this far wrong, so a usage from further ahead is corrupt. */
const FURTHEST_AHEAD_MS = 86_400_000;

/** In this script a usage's queue is the stored bytes. */
export type Stored = Omit<Usage, 'older'> & { older: Usage['older'] & string };

/** Reads a value into `usage`. Anything that is not ours reads as expired, and is replaced when that is saved. */
export function decode(usage: Stored, value: string | false, now: number): void {
  usage.expiresAt = 0;
  if (value === false || value.length < HEAD_BYTES) return;
  const [magic, tag, at, used, current, carry, oldestAt, newestAt, expiresAt] = struct.unpack(HEAD, value);
  const algorithm = tag % MARKED;
  const marks = tag - algorithm - VERSION_1;
  if (magic !== MAGIC || algorithm > 3 || current > used || at > now + FURTHEST_AHEAD_MS) return;
  let headBytes = HEAD_BYTES;
  if (marks === 0) {
    usage.blockedUntil = 0;
    usage.resetAt = 0;
  } else {
    headBytes += MARKS_BYTES;
    if (marks !== MARKED || value.length < headBytes) return;
    [usage.blockedUntil, usage.resetAt] = struct.unpack(MARKS, value, HEAD_BYTES + 1);
  }
  usage.algorithm = algorithm;
  usage.at = at;
  usage.used = used;
  usage.current = current;
  usage.carry = carry;
  usage.oldestAt = oldestAt;
  usage.newestAt = newestAt;
  usage.expiresAt = expiresAt;
  usage.older = (value.length === headBytes ? '' : string.sub(value, headBytes + 1)) as Stored['older'];
}

export function encode(usage: Stored): string {
  const isMarked = usage.blockedUntil > 0 || usage.resetAt > 0;
  const head = struct.pack(
    HEAD,
    MAGIC,
    VERSION_1 + usage.algorithm + (isMarked ? MARKED : 0),
    usage.at,
    usage.used,
    usage.current,
    usage.carry,
    usage.oldestAt,
    usage.newestAt,
    usage.expiresAt,
  );
  return isMarked
    ? head + struct.pack(MARKS, usage.blockedUntil, usage.resetAt) + usage.older
    : head + usage.older;
}
