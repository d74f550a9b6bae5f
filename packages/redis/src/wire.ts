import type { Batch, Operation, Outcome } from '@spillway/core/internal';
import { DETAILS, NEVER, type Request, type Shape } from './protocol';

/** How far back an operation looks for one like it. The limits of a group come round in turn. */
const SHAPES_COMPARED = 16;
const NO_DETAILS: readonly number[] = [0, 0, 0, 0, 0, 0];

function sameShape(a: Operation, b: Operation): boolean {
  return (
    a.rule === b.rule &&
    a.cost === b.cost &&
    a.kind === b.kind &&
    a.offsetMs === b.offsetMs &&
    a.receipt === b.receipt &&
    a.linked === b.linked
  );
}

function shapeOf({ kind, rule, cost, offsetMs, receipt, linked }: Operation): Shape {
  const shape: Shape = [
    kind,
    cost,
    offsetMs,
    linked,
    rule.algorithm,
    rule.limit,
    rule.capacity,
    rule.windowMs,
  ];
  if (receipt) shape.push(receipt.at, receipt.offsetMs, receipt.resetAt, receipt.remaining);
  return shape;
}

/** It holds no text of the user's: keys go as keys. */
export function writeRequest({ operations, serial, repeatableMs }: Batch, deadline: number): string {
  const distinct: Operation[] = [];
  const indexes: number[] = [];
  const counts: number[] = [];
  const keys = new Set<string>();
  for (const operation of operations) {
    const earliest = Math.max(0, distinct.length - SHAPES_COMPARED);
    let index = distinct.length - 1;
    while (index >= earliest && !sameShape(distinct[index], operation)) index--;
    indexes.push(index < earliest ? distinct.push(operation) - 1 : index);
    counts.push(operation.count);
    keys.add(operation.key);
  }
  while (indexes.at(-1) === 0) indexes.pop();
  while (counts.at(-1) === 1) counts.pop();
  const mayRepeatKeys = keys.size < operations.length;
  return JSON.stringify([
    serial,
    deadline,
    repeatableMs,
    mayRepeatKeys,
    distinct.map(shapeOf),
    indexes,
    counts,
  ] satisfies Request);
}

export function readOutcomes(reply: readonly number[], operations: readonly Operation[]): Outcome[] {
  const appliedAt = reply[0] - reply[1];
  let position = 2;
  let details = NO_DETAILS;
  const outcomes = operations.map(({ count, rule, offsetMs }) => {
    if (reply[position] === DETAILS) {
      details = reply.slice(position + 1, position + 1 + NO_DETAILS.length);
      position += 1 + NO_DETAILS.length;
    }
    return {
      granted: count - details[0],
      remaining: reply[position++],
      resetMs: rule.windowMs - details[1],
      retryAfterMs: details[2] === NEVER ? Infinity : details[2],
      at: appliedAt + details[3],
      offsetMs: offsetMs - details[4],
      resetAt: details[5],
    };
  });
  if (position !== reply.length) throw new Error('the reply from Redis does not fit the batch');
  return outcomes;
}
