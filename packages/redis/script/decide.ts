// Applies one batch. KEYS are the sender's marker, then one key an operation. src/wire.ts writes the
// argument and reads the reply. The script starts afresh at every call, so its state is at the top level.

import { apply, grantable, mustSave, newUsage } from '../../core/src/algorithms/apply';
import type { Operation, Outcome } from '../../core/src/algorithms/types';
import { FULL_OUTCOME, LATE, NEVER, type Request } from '../src/protocol';
import { digits, redisTime } from './clock';
import { decode, encode, type Stored } from './stored';

/** Covers the difference between the sender's idea of Redis's clock and the truth. */
const MARKER_MARGIN_MS = 2000;

const now = redisTime();
const { serial, deadline, repeatableMs, operations, shapes, counts } = cjson.decode<Request>(ARGV[0]);
// MGET reads a key of another type as missing, where GET would fail the batch.
const values = redis.call<(string | false)[]>('MGET', ...KEYS);
/** A key may come twice in a batch. */
const written = new LuaTable<string, string | undefined>();
const usage = newUsage() as Stored;
const reply = [now, serial, now];
let replyLength = 3;
let lastFull: Outcome | undefined;
let lifetimeMs = 0;
let lifetime = '';

/** Runs a step on one key's usage. If its slices turn out to be damaged, the key starts afresh. */
function onKey<Result>(
  index: number,
  step: (usage: Stored, operation: Operation, now: number, most: number) => Result,
  most: number,
): Result {
  const operation = operations[shapes[index]];
  operation.count = counts[index];
  decode(usage, written.get(KEYS[index + 1]) ?? values[index + 1], now);
  const [isSound, result] = pcall(step, usage, operation, now, most);
  if (isSound) return result;
  usage.expiresAt = 0;
  return step(usage, operation, now, most);
}

function save(key: string): void {
  const value = encode(usage);
  if (usage.expiresAt - now !== lifetimeMs) {
    lifetimeMs = usage.expiresAt - now;
    lifetime = digits(lifetimeMs);
  }
  redis.call('SET', key, value, 'PX', lifetime);
  written.set(key, value);
}

/** Most takes get all that they ask for, and differ from the one before in `remaining` alone. */
function answer(count: number, outcome: Outcome): void {
  const last = lastFull;
  if (
    last === undefined ||
    outcome.granted !== count ||
    outcome.resetMs !== last.resetMs ||
    outcome.retryAfterMs !== last.retryAfterMs ||
    outcome.at !== last.at ||
    outcome.offsetMs !== last.offsetMs ||
    outcome.resetAt !== last.resetAt
  ) {
    reply[replyLength] = FULL_OUTCOME;
    reply[replyLength + 1] = outcome.granted;
    reply[replyLength + 2] = outcome.resetMs;
    reply[replyLength + 3] = outcome.retryAfterMs === Infinity ? NEVER : outcome.retryAfterMs;
    reply[replyLength + 4] = outcome.at - now;
    reply[replyLength + 5] = outcome.offsetMs;
    reply[replyLength + 6] = outcome.resetAt;
    replyLength += 7;
    lastFull = outcome;
  }
  reply[replyLength] = outcome.remaining;
  replyLength++;
}

/** The most that every one of some linked takes can be granted. */
function grantableTogether(first: number): number {
  const most = onKey(first, grantable, 0);
  return operations[shapes[first]].linked === true ? Math.min(most, grantableTogether(first + 1)) : most;
}

function applyAll(): void {
  let most = Infinity;
  let isInGroup = false;
  for (const index of $range(0, counts.length - 1)) {
    const operation = operations[shapes[index]];
    const isLinked = operation.linked === true;
    if (!isInGroup) most = isLinked ? grantableTogether(index) : Infinity;
    isInGroup = isLinked;
    answer(counts[index], onKey(index, apply, most));
    if (mustSave(usage, operation, now)) save(KEYS[index + 1]);
  }
}

export function main(): number[] {
  const [isReadable, marker] = pcall(cmsgpack.unpack, values[0] as string);
  const earlier = (isReadable && type(marker) === 'table' ? marker : []) as unknown as number[];
  if (earlier[1] === serial) {
    earlier[0] = now;
    return earlier;
  }
  if (now > deadline || (type(earlier[1]) === 'number' && earlier[1] > serial)) return [now, LATE];

  applyAll();
  redis.call(
    'SET',
    KEYS[0],
    cmsgpack.pack(reply),
    'PX',
    digits(deadline - now + repeatableMs + MARKER_MARGIN_MS),
  );
  return reply;
}
