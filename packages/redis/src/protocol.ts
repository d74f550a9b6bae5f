// What the store and its scripts agree on. This file is also compiled to Lua.

import type { Operation } from '../../core/src/algorithms/types';

/** The script's one argument, as JSON. */
export interface Request {
  readonly serial: number;
  /** On Redis's clock. Past it, nothing is applied. */
  readonly deadline: number;
  readonly repeatableMs: number;
  /** Each distinct operation once, without its key and count. */
  readonly operations: Operation[];
  /** For each key: an index into `operations`, and a count. */
  readonly shapes: number[];
  readonly counts: number[];
}

// A reply is whole numbers: Redis's time, then LATE, or else the serial, the time at which the batch was
// applied, and its outcomes. An outcome is its `remaining`, after FULL_OUTCOME and six more fields
// unless it got its whole count and is otherwise like the one before.
export const LATE = -1;
export const FULL_OUTCOME = -1;
/** A `retryAfterMs` of Infinity. */
export const NEVER = -1;
