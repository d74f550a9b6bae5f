// Applies one batch. KEYS are the sender's marker, then one key an operation. src/wire.ts writes the
// argument and reads the reply.

import { apply, grantable, mustSave } from '../../core/src/algorithms/apply';
import type { Operation, Outcome } from '../../core/src/algorithms/types';
import { FULL_OUTCOME, LATE, NEVER, type Request } from '../src/protocol';
import { digits, redisTime } from './clock';
import { decode, encode, type Stored } from './stored';

/** Covers the difference between the sender's idea of Redis's clock and the truth. */
const MARKER_MARGIN_MS = 2000;

/** Keys, values and outcomes of the batch in hand. */
interface Work {
  readonly now: number;
  /** By position in KEYS. */
  readonly values: (string | false)[];
  /** A key may come twice in a batch. */
  readonly written: LuaTable<string, string | undefined>;
  readonly reply: number[];
  length: number;
  last: Outcome | undefined;
  lifetimeMs: number;
  lifetime: string;
}

function load(work: Work, position: number): Stored {
  return decode(work.written.get(KEYS[position]) ?? work.values[position], work.now);
}

function save(work: Work, position: number, usage: Stored): void {
  const value = encode(usage);
  const lifetimeMs = usage.expiresAt - work.now;
  if (lifetimeMs !== work.lifetimeMs) {
    work.lifetimeMs = lifetimeMs;
    work.lifetime = digits(lifetimeMs);
  }
  redis.call('SET', KEYS[position], value, 'PX', work.lifetime);
  work.written.set(KEYS[position], value);
}

/** Most takes get all that they ask for, and differ from the one before in `remaining` alone. */
function answer(work: Work, count: number, outcome: Outcome): void {
  const { reply, last } = work;
  let length = work.length;
  if (
    last === undefined ||
    outcome.granted !== count ||
    outcome.resetMs !== last.resetMs ||
    outcome.retryAfterMs !== last.retryAfterMs ||
    outcome.at !== last.at ||
    outcome.offsetMs !== last.offsetMs ||
    outcome.resetAt !== last.resetAt
  ) {
    reply[length] = FULL_OUTCOME;
    reply[length + 1] = outcome.granted;
    reply[length + 2] = outcome.resetMs;
    reply[length + 3] = outcome.retryAfterMs === Infinity ? NEVER : outcome.retryAfterMs;
    reply[length + 4] = outcome.at - work.now;
    reply[length + 5] = outcome.offsetMs;
    reply[length + 6] = outcome.resetAt;
    length += 7;
    work.last = outcome;
  }
  reply[length] = outcome.remaining;
  work.length = length + 1;
}

function applyAll(work: Work, { operations, shapes, counts }: Request): void {
  const now = work.now;
  const operationAt = (index: number): Operation => {
    const operation = operations[shapes[index]];
    operation.count = counts[index];
    return operation;
  };
  let most = Infinity;
  let isInGroup = false;
  for (let index = 0; index < counts.length; index++) {
    if (!isInGroup) most = Infinity;
    if (!isInGroup && operations[shapes[index]].linked === true) {
      for (let member = index; member === index || operations[shapes[member - 1]].linked === true; member++) {
        most = Math.min(most, grantable(load(work, member + 1), operationAt(member), now));
      }
    }
    const operation = operationAt(index);
    const usage = load(work, index + 1);
    answer(work, operation.count, apply(usage, operation, now, most));
    if (mustSave(usage, operation, now)) save(work, index + 1, usage);
    isInGroup = operation.linked === true;
  }
}

export function main(): number[] {
  const now = redisTime();
  const request = cjson.decode<Request>(ARGV[0]);
  // MGET reads a key of another type as missing, where GET would fail the batch.
  const values = redis.call<(string | false)[]>('MGET', ...KEYS);

  const [isMarked, marker] = pcall(cmsgpack.unpack, values[0] as string);
  if (isMarked && type(marker) === 'table') {
    const reply = marker as number[];
    if (reply[1] === request.serial) {
      reply[0] = now;
      return reply;
    }
    if (type(reply[1]) === 'number' && reply[1] > request.serial) return [now, LATE];
  }
  if (now > request.deadline) return [now, LATE];

  const reply = [now, request.serial, now];
  const written = new LuaTable<string, string | undefined>();
  applyAll({ now, values, written, reply, length: 3, last: undefined, lifetimeMs: 0, lifetime: '' }, request);
  const markerMs = request.deadline - now + request.repeatableMs + MARKER_MARGIN_MS;
  redis.call('SET', KEYS[0], cmsgpack.pack(reply), 'PX', digits(markerMs));
  return reply;
}
