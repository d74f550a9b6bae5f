import {
  type Batch,
  involvesBan,
  type Operation,
  type Outcome,
  periodsAround,
  type Rule,
} from '@spillway/core/internal';
import {
  type BatchOptions,
  DETAILS,
  FIRST_OUTCOME,
  FIRST_SHAPE,
  type Fields,
  MARKER_KEEP_MS,
  NEVER,
  RESET,
  type Request,
  type Shape,
  type Window,
} from './protocol';

/** How far back an operation looks for one like it. The limits of a group repeat in order. */
const SHAPES_COMPARED = 16;
const NO_DETAILS: readonly number[] = [0, 0, 0, 0, 0, 0];

function fieldsOf(operation: Operation): Fields {
  switch (operation.kind) {
    case 'take':
      return [operation.cost, operation.aheadMs, operation.linked];
    case 'charge':
      return [operation.cost, operation.agoMs];
    case 'refund': {
      const { at, offsetMs, resetAt, remaining } = operation.receipt;
      return [at, offsetMs, resetAt, remaining];
    }
    case 'block':
      return [operation.forMs];
    default:
      return [];
  }
}

/** The ban that an operation involves, if any. */
export function banOf(operation: Operation): Rule['ban'] {
  const { ban } = operation.rule;
  return ban && involvesBan(operation, ban) ? ban : undefined;
}

function sameShape(a: Operation, b: Operation): boolean {
  if (a.rule !== b.rule || a.kind !== b.kind) return false;
  if (a.kind === 'take' && b.kind === 'take')
    return a.cost === b.cost && a.aheadMs === b.aheadMs && a.linked === b.linked && a.mayBan === b.mayBan;
  const theirs = fieldsOf(b);
  return fieldsOf(a).every((field, i) => field === theirs[i]);
}

function windowOf({ calendar, windowMs }: Rule, time: number): Window {
  return calendar ? periodsAround(calendar, time) : windowMs;
}

function amountOf(operation: Operation): number {
  if (operation.kind === 'take') return operation.count;
  return operation.kind === 'charge' || operation.kind === 'refund' ? operation.permits : 1;
}

/** For each operation, whether an earlier one is on the same count of the same key. */
export function repeatsOf(operations: readonly Operation[]): boolean[] {
  if (operations.length === 1) return [false];
  const latest = new Map<string, number>();
  const before: (number | undefined)[] = [];
  return operations.map(({ rule, key }, i) => {
    let earlier = latest.get(key);
    before.push(earlier);
    latest.set(key, i);
    while (earlier !== undefined && operations[earlier].rule.count.id !== rule.count.id)
      earlier = before[earlier];
    return earlier !== undefined;
  });
}

/** The script's arguments. They hold no text of the user's: keys go as keys. `time` is a guess at Redis's. */
export function writeArguments(
  { operations, serial, isProbe }: Batch,
  time: number,
  deadline: number,
): string[] {
  const request: Request = [serial, deadline];
  const distinct: { operation: Operation; index: number }[] = [];
  const repeats = repeatsOf(operations);
  const shapes: number[] = [];
  const amounts: number[] = [];
  let keepMs = MARKER_KEEP_MS;
  let hasBan = false;
  for (let i = 0; i < operations.length; i++) {
    const operation = operations[i];
    const earliest = Math.max(0, distinct.length - SHAPES_COMPARED);
    let found = distinct.length - 1;
    while (found >= earliest && !sameShape(distinct[found].operation, operation)) found--;
    if (found < earliest) {
      const { kind, rule } = operation;
      found = distinct.push({ operation, index: request.length }) - 1;
      const ban = banOf(operation);
      hasBan ||= ban !== undefined;
      const shape: Shape = [
        ban ? [kind, ban.after, ban.durationsMs, ban.rememberMs, ban.forgive] : kind,
        rule.algorithm,
        rule.limit,
        rule.capacity,
        windowOf(rule, time),
        ...fieldsOf(operation),
      ];
      request.push(...shape);
      // The marker is kept for as long as a repeated refund or charge could change the count.
      if (kind !== 'take') keepMs = Math.max(keepMs, rule.windowMs);
    }
    shapes.push(repeats[i] ? -distinct[found].index : distinct[found].index);
    amounts.push(amountOf(operation));
  }
  if (request.at(-1) === false && request.at(-2) === 0) request.length -= 2;
  while (shapes.at(-1) === FIRST_SHAPE) shapes.pop();
  while (amounts.at(-1) === 1) amounts.pop();
  if (shapes.length + amounts.length === 0 && keepMs === MARKER_KEEP_MS && !isProbe && !hasBan)
    return [JSON.stringify(request)];
  return [
    JSON.stringify(request),
    JSON.stringify([shapes, amounts, keepMs, isProbe, operations.length] satisfies BatchOptions),
  ];
}

function askedOffsetOf(operation: Operation): number {
  if (operation.kind === 'take') return operation.aheadMs;
  return operation.kind === 'charge' ? 0 - operation.agoMs : 0;
}

export function readOutcomes(reply: readonly number[], operations: readonly Operation[]): Outcome[] {
  const at = reply[0] - reply[1];
  let position = FIRST_OUTCOME;
  let details = NO_DETAILS;
  let resetMs = 0;
  const outcomes = operations.map((operation): Outcome => {
    if (reply[position] === DETAILS) {
      details = reply.slice(position + 1, position + 1 + NO_DETAILS.length);
      position += 1 + NO_DETAILS.length;
    }
    if (reply[position] <= RESET) resetMs = RESET - reply[position++];
    const { kind, rule } = operation;
    const used = reply[position++];
    return {
      granted: (kind === 'take' ? operation.count : 0) - details[0],
      used,
      remaining:
        kind === 'take' || kind === 'charge' || kind === 'refund' ? Math.max(0, rule.capacity - used) : 0,
      resetMs,
      retryAfterMs: details[1] === NEVER ? Infinity : details[1],
      blockedMs: details[2],
      at,
      offsetMs: askedOffsetOf(operation) - details[3],
      resetAt: details[4],
      banChange: details[5],
    };
  });
  if (position !== reply.length) throw new Error('the reply from Redis does not fit the batch');
  return outcomes;
}
