// The script for plain takes, which reads and writes bytes. Only clients that can carry those bring it into a bundle.

import { type Batch, type Operation, quotaAt, type Take } from '@spillway/core/internal';
import { DOUBLE_BYTES, MARKER_HEAD_BYTES } from './protocol';
import { type Connection, runScript, type Send } from './scripts';
import { TAKE } from './scripts.generated';
import { banOf, repeatsOf } from './wire';

/** After `take` has turned a batch down, this many go straight to `decide`. The cause often lasts, as in a deploy. */
const BATCHES_SKIPPED = 16;

function isPlain(operation: Operation): operation is Operation<Take> {
  return operation.kind === 'take' && operation.count > 0 && operation.aheadMs === 0;
}

function areAlike(a: Operation<Take>, b: Operation<Take>): boolean {
  return a.rule === b.rule && a.cost === b.cost && a.count === b.count && a.mayBan === b.mayBan;
}

/** The script's argument, as protocol.ts lays it out. */
function writeRuns(
  takes: readonly Operation<Take>[],
  serial: number,
  time: number,
  deadline: number,
): Buffer {
  const numbers = [serial, deadline];
  const repeats = repeatsOf(takes);
  const isLinked = (i: number): boolean => takes[i].linked || (i > 0 && takes[i - 1].linked);
  for (let start = 0, end = 1; start < takes.length; start = end++) {
    const take = takes[start];
    while (
      end < takes.length &&
      areAlike(takes[end], take) &&
      isLinked(end) === isLinked(start) &&
      repeats[end] === repeats[start]
    )
      end++;
    const { algorithm, limit, capacity, windowMs, originMs } = quotaAt(take.rule, time);
    const mustFit = isLinked(start) || banOf(take) !== undefined;
    numbers.push(
      end - start,
      algorithm,
      limit,
      capacity,
      windowMs,
      originMs,
      take.cost,
      take.count,
      +mustFit,
      +repeats[start],
    );
  }
  const bytes = Buffer.allocUnsafe(numbers.length * DOUBLE_BYTES);
  for (let i = 0; i < numbers.length; i++) bytes.writeDoubleLE(numbers[i], i * DOUBLE_BYTES);
  return bytes;
}

function readNumbers(bytes: Buffer): number[] {
  const numbers: number[] = [];
  for (let at = MARKER_HEAD_BYTES; at < bytes.length; at += DOUBLE_BYTES)
    numbers.push(bytes.readDoubleLE(at));
  return numbers;
}

/** `sendBytes` must give a reply of text as a Buffer. */
export function plainTakesOver(sendBytes: Send<Buffer>): Connection['takePlain'] {
  let toSkip = 0;
  const read = (reply: unknown): number[] | undefined => {
    if (reply) return readNumbers(reply as Buffer);
    toSkip = BATCHES_SKIPPED;
    return undefined;
  };
  return (batch: Batch, keys, time, deadline) => {
    const { operations, serial, isProbe } = batch;
    if (isProbe || !operations.every(isPlain) || toSkip-- > 0) return undefined;
    return runScript(sendBytes, TAKE, keys, [writeRuns(operations, serial, time, deadline)], batch, read);
  };
}
