import type { Batch, Operation, Outcome } from '@spillway/core/internal';
import { FULL_OUTCOME, NEVER } from './protocol';

/** How far back an operation looks for one like it. The limits of a group come round in turn. */
const SHAPES_COMPARED = 16;

function sameShape(a: Operation, b: Operation): boolean {
  return (
    a.rule === b.rule &&
    a.cost === b.cost &&
    a.kind === b.kind &&
    a.offsetMs === b.offsetMs &&
    a.receipt === b.receipt &&
    !a.linked === !b.linked
  );
}

function shapeJson({ kind, rule, cost, offsetMs, receipt, linked }: Operation): string {
  const { algorithm, limit, capacity, windowMs } = rule;
  const json = `{"kind":"${kind}","cost":${cost},"offsetMs":${offsetMs},"rule":{"algorithm":${algorithm},"limit":${limit},"capacity":${capacity},"windowMs":${windowMs}}`;
  if (!receipt) return linked ? `${json},"linked":true}` : `${json}}`;
  return `${json},"receipt":${JSON.stringify(receipt, ['at', 'offsetMs', 'resetAt', 'remaining'])}}`;
}

/** A `Request`, as JSON. It holds no text of the user's: keys go as keys. */
export function writeRequest({ operations, serial, repeatableMs }: Batch, deadline: number): string {
  const distinct: Operation[] = [];
  const shapes: number[] = [];
  const counts: number[] = [];
  for (const operation of operations) {
    const earliest = Math.max(0, distinct.length - SHAPES_COMPARED);
    let shape = distinct.length - 1;
    while (shape >= earliest && !sameShape(distinct[shape], operation)) shape--;
    shapes.push(shape < earliest ? distinct.push(operation) - 1 : shape);
    counts.push(operation.count);
  }
  const head = `{"serial":${serial},"deadline":${deadline},"repeatableMs":${repeatableMs}`;
  return `${head},"operations":[${distinct.map(shapeJson)}],"shapes":[${shapes}],"counts":[${counts}]}`;
}

export function readOutcomes(reply: readonly number[], operations: readonly Operation[]): Outcome[] {
  const appliedAt = reply[2];
  let position = 3;
  let full = 0;
  const outcomes = operations.map(({ count }) => {
    const isFull = reply[position] === FULL_OUTCOME;
    if (isFull) {
      full = position;
      position += 7;
    }
    return {
      granted: isFull ? reply[full + 1] : count,
      remaining: reply[position++],
      resetMs: reply[full + 2],
      retryAfterMs: reply[full + 3] === NEVER ? Infinity : reply[full + 3],
      at: appliedAt + reply[full + 4],
      offsetMs: reply[full + 5],
      resetAt: reply[full + 6],
    };
  });
  if (position !== reply.length) throw new Error('the reply from Redis does not fit the batch');
  return outcomes;
}
