// Applies one batch. KEYS are the sender's marker, then one key an operation. src/protocol.ts describes the
// argument and the reply. The script starts afresh at every call, so its state is at the top level.

import { apply, grantable, mustSave, newUsage } from '../../core/src/algorithms/apply';
import type { Operation, Outcome } from '../../core/src/algorithms/types';
import { DETAILS, LATE, NEVER, type Request } from '../src/protocol';
import { digits, redisTime } from './clock';
import { decode, type Stored, save } from './stored';

type Mutable<T> = {
  -readonly [Name in keyof T]-?: T[Name] extends object | undefined ? Mutable<NonNullable<T[Name]>> : T[Name];
};

/** Covers the difference between the sender's idea of Redis's clock and the truth. */
const MARKER_MARGIN_MS = 2000;

const now = redisTime();
const [serial, deadline, repeatableMs, mayRepeatKeys, shapes, shapeIndexes, counts] = cjson.decode<Request>(
  ARGV[0],
);
// MGET reads a key of another type as missing, where GET would fail the batch.
const values = redis.call<(string | false)[]>('MGET', ...KEYS);
const written = new LuaTable<string, boolean | undefined>();
const mayLink = shapes.length > 1;
const reply = [now, 0];

// How far the batch has got, so that it can go on after a key whose slices are damaged. Both are places in KEYS.
let next = 1;
let reading = 1;
let most = Infinity;
let isInGroup = false;

/** What the loop keeps from one key to the next. Made inside it, these are registers. */
interface Cursor {
  readonly now: number;
  shapeIndex: number;
  replyLength: number;
  notGranted: number;
  resetEarlyMs: number;
  retryAfterMs: number;
  at: number;
  offsetCutMs: number;
  resetAt: number;
}

/** Puts the operation for the key at `place` in `operation`, and returns that key's value. */
function read(cursor: Cursor, operation: Mutable<Operation>, place: number): string | false {
  const shapeIndex = shapeIndexes[place - 1] ?? 0;
  if (shapeIndex !== cursor.shapeIndex) {
    const { rule, receipt } = operation;
    const shape = shapes[shapeIndex];
    cursor.shapeIndex = shapeIndex;
    operation.kind = shape[0];
    operation.cost = shape[1];
    operation.offsetMs = shape[2];
    operation.linked = shape[3];
    rule.algorithm = shape[4];
    rule.limit = shape[5];
    rule.capacity = shape[6];
    rule.windowMs = shape[7];
    receipt.at = shape[8];
    receipt.offsetMs = shape[9];
    receipt.resetAt = shape[10];
    receipt.remaining = shape[11];
  }
  operation.count = counts[place - 1] ?? 1;
  reading = place;
  return mayRepeatKeys && written.get(KEYS[place]) === true
    ? redis.call<string>('GET', KEYS[place])
    : values[place];
}

function add(cursor: Cursor, number: number): void {
  reply[cursor.replyLength] = number;
  cursor.replyLength++;
}

function answer(cursor: Cursor, operation: Operation, outcome: Outcome): void {
  const notGranted = operation.count - outcome.granted;
  const resetEarlyMs = operation.rule.windowMs - outcome.resetMs;
  const offsetCutMs = operation.offsetMs - outcome.offsetMs;
  const { retryAfterMs, at, resetAt } = outcome;
  if (
    notGranted !== cursor.notGranted ||
    resetEarlyMs !== cursor.resetEarlyMs ||
    retryAfterMs !== cursor.retryAfterMs ||
    at !== cursor.at ||
    offsetCutMs !== cursor.offsetCutMs ||
    resetAt !== cursor.resetAt
  ) {
    cursor.notGranted = notGranted;
    cursor.resetEarlyMs = resetEarlyMs;
    cursor.retryAfterMs = retryAfterMs;
    cursor.at = at;
    cursor.offsetCutMs = offsetCutMs;
    cursor.resetAt = resetAt;
    add(cursor, DETAILS);
    add(cursor, notGranted);
    add(cursor, resetEarlyMs);
    add(cursor, retryAfterMs === Infinity ? NEVER : retryAfterMs);
    add(cursor, at - now);
    add(cursor, offsetCutMs);
    add(cursor, resetAt);
  }
  add(cursor, outcome.remaining);
}

function applyRest(): void {
  const usage = newUsage() as Stored;
  const operation = {
    kind: 'take',
    cost: 0,
    count: 0,
    offsetMs: 0,
    linked: false,
    rule: { algorithm: 0, limit: 0, capacity: 0, windowMs: 0 },
    receipt: { at: 0, offsetMs: 0, resetAt: 0, remaining: 0 },
  } as Mutable<Operation>;
  const cursor: Cursor = {
    now,
    shapeIndex: -1,
    replyLength: reply.length,
    // After a fresh start, the next outcome gives its details in full.
    notGranted: next === 1 ? 0 : -1,
    resetEarlyMs: 0,
    retryAfterMs: 0,
    at: now,
    offsetCutMs: 0,
    resetAt: 0,
  };

  for (const place of $range(next, KEYS.length - 1)) {
    next = place;
    if (mayLink && !isInGroup && shapes[shapeIndexes[place - 1] ?? 0][3]) {
      // Linked takes are each granted the least that any of them could be.
      let isLinked = true;
      for (let member = place; isLinked; member++) {
        decode(usage, read(cursor, operation, member), cursor.now);
        most = Math.min(most, grantable(usage, operation, cursor.now));
        isLinked = operation.linked;
      }
      isInGroup = true;
    }
    const value = read(cursor, operation, place);
    decode(usage, value, cursor.now);
    const expiredAt = usage.expiresAt;
    const outcome = apply(usage, operation, cursor.now, most);
    if (mustSave(usage, operation, cursor.now)) {
      save(KEYS[place], usage, value, expiredAt, cursor.now);
      if (mayRepeatKeys) written.set(KEYS[place], true);
    }
    answer(cursor, operation, outcome);
    if (isInGroup && !operation.linked) {
      isInGroup = false;
      most = Infinity;
    }
  }
}

/** A key that fails is tried again as a new one. If that fails too, it is Redis that is refusing. */
function applyAll(): void {
  let isDone = false;
  while (!isDone) {
    const [isSound, failure] = pcall(applyRest);
    isDone = isSound;
    if (!isSound) {
      if (values[reading] === false) error(failure);
      values[reading] = false;
      written.set(KEYS[reading], undefined);
    }
  }
}

/** The reply to a batch that the sender's marker shows was applied or overtaken. Anything else there is ignored. */
function replyToRepeat(): number[] | undefined {
  const marker = values[0] as string;
  const [, , lastSerial] = pcall(cmsgpack.unpack_limit, marker, 1, 0);
  if (typeof lastSerial !== 'number' || lastSerial < serial) return undefined;
  const [, , lastReply] = pcall(cmsgpack.unpack, marker);
  if (typeof lastReply !== 'object') return undefined;
  if (lastSerial > serial) return [now, LATE];
  const earlier = lastReply as number[];
  earlier[1] = Math.max(0, now - earlier[0]);
  earlier[0] += earlier[1];
  return earlier;
}

export function main(): number[] {
  const repeat = replyToRepeat();
  if (repeat !== undefined) return repeat;
  if (now > deadline) return [now, LATE];

  applyAll();
  const keepMs = deadline - now + repeatableMs + MARKER_MARGIN_MS;
  redis.call('SET', KEYS[0], cmsgpack.pack(serial, reply), 'PX', digits(keepMs));
  return reply;
}
