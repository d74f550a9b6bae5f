// The stored format of a usage, version 1, as docs/architecture.md lays it out.

import { NO_SLICES, newUsage } from '../../core/src/algorithms/apply';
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

export interface Stored extends Usage {
  /** The older slices as they were read. Most operations never look at them, so they are decoded on demand. */
  packed: string;
}

/** Each slice is the gap since the one before it, then its permits. Damaged slices become one, which errs toward refusing. */
function unpackSlices(usage: Stored): number[] {
  const [isValid, slices] = pcall((packed: string) => {
    const numbers = cmsgpack.unpack(packed) as number[];
    let stamp = usage.oldestAt;
    let used = usage.current;
    for (let i = 0; i < numbers.length; i += 2) {
      stamp += numbers[i];
      used += numbers[i + 1];
      numbers[i] = stamp;
    }
    return used === usage.used && stamp < usage.newestAt ? numbers : undefined;
  }, usage.packed);
  return isValid && slices !== undefined ? slices : [usage.newestAt - 1, usage.used - usage.current];
}

function packSlices(slices: number[], oldestAt: number): string {
  if (slices.length === 0) return '';
  for (let i = slices.length - 2; i > 0; i -= 2) slices[i] -= slices[i - 2];
  slices[0] -= oldestAt;
  return cmsgpack.pack(slices);
}

const ON_DEMAND = {
  __index: (usage: Stored, key: string): unknown => {
    if (key !== 'older') return undefined;
    usage.older = unpackSlices(usage);
    return usage.older;
  },
};

/** Reads a value. Anything that is not ours reads as a new usage, and is replaced when that is saved. */
export function decode(value: string | false, now: number): Stored {
  if (value === false || value.length < HEAD_BYTES) return newUsage() as Stored;
  const [magic, tag, at, used, current, carry, oldestAt, newestAt, expiresAt] = struct.unpack(HEAD, value);
  const algorithm = tag % MARKED;
  const flags = tag - algorithm - VERSION_1;
  const isOurs = magic === MAGIC && algorithm < 4 && at < now + FURTHEST_AHEAD_MS && current <= used;
  if (!isOurs || (flags !== 0 && (flags !== MARKED || value.length < HEAD_BYTES + MARKS_BYTES))) {
    return newUsage() as Stored;
  }
  const packed = value.length > HEAD_BYTES ? string.sub(value, HEAD_BYTES + 1) : '';
  const usage = {
    algorithm,
    at,
    used,
    current,
    carry,
    oldestAt,
    newestAt,
    expiresAt,
    blockedUntil: 0,
    resetAt: 0,
    packed,
  } as Stored;
  if (flags === MARKED) {
    [usage.blockedUntil, usage.resetAt] = struct.unpack(MARKS, packed);
    usage.packed = string.sub(packed, MARKS_BYTES + 1);
  }
  if (usage.packed === '') usage.older = NO_SLICES;
  else setmetatable(usage, ON_DEMAND);
  return usage;
}

/** Writes a value. It uses up the usage's slices. */
export function encode(usage: Stored): string {
  const { at, used, current, carry, oldestAt, newestAt, expiresAt, blockedUntil, resetAt } = usage;
  const slices = rawget(usage, 'older');
  let tail = slices === undefined ? usage.packed : packSlices(slices, oldestAt);
  let tag = VERSION_1 + usage.algorithm;
  if (blockedUntil > 0 || resetAt > 0) {
    tag += MARKED;
    tail = struct.pack(MARKS, blockedUntil, resetAt) + tail;
  }
  return struct.pack(HEAD, MAGIC, tag, at, used, current, carry, oldestAt, newestAt, expiresAt) + tail;
}
