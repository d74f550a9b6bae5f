// Reads a usage as redis/script/stored.ts writes it, for a reader that may run no script.

import { decodeMulti } from '@msgpack/msgpack';
import { ALGORITHM_NAMES, newUsage, type Usage } from '@spillway/core/internal';

const MAGIC = 0xf5;
const VERSION_1 = 16;
const MARKED = 8;
const NUMBER_BYTES = 6;
const HEAD = ['at', 'used', 'current', 'newestAt', 'oldestAt', 'carry', 'expiresAt'] as const;
const MARKS = ['blockedUntil', 'resetAt'] as const;

function decode(bytes: Buffer): Usage | undefined {
  const algorithm = bytes[1] % MARKED;
  const flags = bytes[1] - algorithm;
  if (bytes[0] !== MAGIC || algorithm >= ALGORITHM_NAMES.length) return undefined;
  if (flags !== VERSION_1 && flags !== VERSION_1 + MARKED) return undefined;
  const usage = { ...newUsage(), algorithm };
  let offset = 2;
  for (const field of flags === VERSION_1 ? HEAD : [...HEAD, ...MARKS]) {
    usage[field] = bytes.readUIntLE(offset, NUMBER_BYTES);
    offset += NUMBER_BYTES;
  }
  const older = [...decodeMulti(bytes.subarray(offset))] as number[];
  if (usage.current > usage.used || older.length % 2 > 0 || !older.every(Number.isSafeInteger))
    return undefined;
  return older.length > 0 ? { ...usage, older } : usage;
}

/** A value that is not ours counts as a new key, as it does in Redis. */
export function readUsage(bytes: Buffer): Usage {
  try {
    return decode(bytes) ?? newUsage();
  } catch {
    return newUsage();
  }
}
