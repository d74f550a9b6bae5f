// What the store and its script agree on. This file is also compiled to Lua.

import type { Operation } from '../../core/src/algorithms/types';

/** An operation without its key and count. A refund's has its receipt's four numbers too. */
export type Shape = [
  kind: Operation['kind'],
  cost: number,
  offsetMs: number,
  linked: boolean,
  algorithm: number,
  limit: number,
  capacity: number,
  windowMs: number,
  ...receipt: number[],
];

/**
 * The script's one argument, as JSON. The deadline is on Redis's clock; past it, nothing is applied.
 * Each key has an index into `shapes`, and a count; the lists leave out the 0s and 1s that would end them.
 */
export type Request = [
  serial: number,
  deadline: number,
  repeatableMs: number,
  mayRepeatKeys: boolean,
  shapes: Shape[],
  shapeIndexes: number[],
  counts: number[],
];

// A reply is whole numbers: Redis's time, then LATE or else how long ago the batch was applied, then the
// outcomes. An outcome is its `remaining`. Before that come DETAILS and six numbers, unless they are the
// same as the last ones, which start as 0: the count less `granted`, the window less `resetMs`,
// `retryAfterMs`, `at` less the batch's time, the shape's offset less `offsetMs`, and `resetAt`.
export const LATE = -1;
export const DETAILS = -1;
/** A `retryAfterMs` of Infinity. */
export const NEVER = -1;
