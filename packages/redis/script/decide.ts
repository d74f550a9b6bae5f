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
const reply = [now, 0];
let replyLength = 2;
const details = { notGranted: 0, resetEarlyMs: 0, retryAfterMs: 0, aheadMs: 0, offsetCutMs: 0, resetAt: 0 };

// How far the batch has got, so that it can go on after a key whose slices are damaged.
let applied = 0;
let reading = 0;
let most = 0;
let isInGroup = false;

/** Puts the operation at `index` in `operation`, and returns its key's value. */
function read(operation: Mutable<Operation>, index: number, lastShape: { index: number }): string | false {
  const shapeIndex = shapeIndexes[index] ?? 0;
  if (shapeIndex !== lastShape.index) {
    const { rule, receipt } = operation;
    const shape = shapes[shapeIndex];
    lastShape.index = shapeIndex;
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
  operation.count = counts[index] ?? 1;
  operation.key = KEYS[index + 1];
  reading = index;
  return mayRepeatKeys && written.get(operation.key) === true
    ? redis.call<string>('GET', operation.key)
    : values[index + 1];
}

function add(number: number): void {
  reply[replyLength] = number;
  replyLength++;
}

function answer(operation: Operation, outcome: Outcome): void {
  const notGranted = operation.count - outcome.granted;
  const resetEarlyMs = operation.rule.windowMs - outcome.resetMs;
  const aheadMs = outcome.at - now;
  const offsetCutMs = operation.offsetMs - outcome.offsetMs;
  const { retryAfterMs, resetAt } = outcome;
  if (
    notGranted !== details.notGranted ||
    resetEarlyMs !== details.resetEarlyMs ||
    retryAfterMs !== details.retryAfterMs ||
    aheadMs !== details.aheadMs ||
    offsetCutMs !== details.offsetCutMs ||
    resetAt !== details.resetAt
  ) {
    details.notGranted = notGranted;
    details.resetEarlyMs = resetEarlyMs;
    details.retryAfterMs = retryAfterMs;
    details.aheadMs = aheadMs;
    details.offsetCutMs = offsetCutMs;
    details.resetAt = resetAt;
    add(DETAILS);
    add(notGranted);
    add(resetEarlyMs);
    add(retryAfterMs === Infinity ? NEVER : retryAfterMs);
    add(aheadMs);
    add(offsetCutMs);
    add(resetAt);
  }
  add(outcome.remaining);
}

function applyRest(): void {
  const usage = newUsage() as Stored;
  const lastShape = { index: -1 };
  const operation = {
    kind: 'take',
    key: '',
    cost: 0,
    count: 0,
    offsetMs: 0,
    linked: false,
    rule: { algorithm: 0, limit: 0, capacity: 0, windowMs: 0 },
    receipt: { at: 0, offsetMs: 0, resetAt: 0, remaining: 0 },
  } as Mutable<Operation>;

  for (const index of $range(applied, KEYS.length - 2)) {
    let value = read(operation, index, lastShape);
    if (!isInGroup) most = Infinity;
    if (operation.linked && !isInGroup) {
      // Linked takes are each granted the least that any of them could be.
      for (let member = index; operation.linked; member++) {
        decode(usage, read(operation, member, lastShape), now);
        most = Math.min(most, grantable(usage, operation, now));
      }
      value = read(operation, index, lastShape);
    }
    decode(usage, value, now);
    const expiredAt = usage.expiresAt;
    const outcome = apply(usage, operation, now, most);
    if (mustSave(usage, operation, now)) {
      save(operation.key, usage, value, expiredAt, now);
      if (mayRepeatKeys) written.set(operation.key, true);
    }
    answer(operation, outcome);
    isInGroup = operation.linked;
    applied = index + 1;
  }
}

/** A key that fails is tried again as a new one. If that fails too, it is Redis that is refusing. */
function applyAll(): void {
  let isDone = false;
  while (!isDone) {
    const [isSound, failure] = pcall(applyRest);
    isDone = isSound;
    if (!isSound) {
      if (values[reading + 1] === false) error(failure);
      values[reading + 1] = false;
      written.set(KEYS[reading + 1], undefined);
    }
  }
}

export function main(): number[] {
  const marker = values[0] as string;
  const [isReadable, , lastSerial] = pcall(cmsgpack.unpack_limit, marker, 1, 0);
  if (isReadable && lastSerial === serial) {
    const [, earlier] = cmsgpack.unpack<number[]>(marker);
    earlier[1] = Math.max(0, now - earlier[0]);
    earlier[0] += earlier[1];
    return earlier;
  }
  if (now > deadline || (typeof lastSerial === 'number' && lastSerial > serial)) return [now, LATE];

  applyAll();
  const keepMs = deadline - now + repeatableMs + MARKER_MARGIN_MS;
  redis.call('SET', KEYS[0], cmsgpack.pack(serial, reply), 'PX', digits(keepMs));
  return reply;
}
