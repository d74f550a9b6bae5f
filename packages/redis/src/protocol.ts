// What the store and its scripts `decide` and `take` agree on. This file is also compiled to Lua.

/**
 * Where the operations' keys start, after the version of the controls and the sender's marker. After them come the
 * keys of `bans` and, if it needs one, of `strikes`, for each operation that involves a ban.
 */
export const FIRST_KEY = 2;

/** A window's length or, for a calendar, the start and end of one period and the end of the next. */
export type Window = number | [start: number, end: number, nextEnd: number];

/** An operation without its key and its amount, which is a take's `count` or another's `permits`. */
export type Shape = [
  kind: string | WithBan,
  algorithm: number,
  limit: number,
  capacity: number,
  window: Window,
  ...Fields,
];
/** The kind of an operation that involves a ban. */
export type WithBan = [
  kind: string,
  after: number,
  durationsMs: readonly number[],
  rememberMs: number,
  forgive: boolean,
];
export type Fields =
  | [cost: number, aheadMs: number, linked: boolean]
  | [cost: number, agoMs: number]
  | [at: number, offsetMs: number, resetAt: number, remaining: number]
  | [forMs: number]
  | [];

/**
 * The first argument, as JSON: the serial, the deadline on Redis's clock, and then each distinct shape, end to
 * end. A take that ends the list leaves out an `aheadMs` of 0 and a `linked` of false.
 */
export type Request = unknown[];
export const FIRST_SHAPE = 2;
/** In place of a deadline: only say what came of this batch, and see that it is never applied if it was not. */
export const RECALL = 0;

/**
 * The second argument, as JSON, unless every operation has the first shape, an amount of 1, a key of its own and no ban.
 * Each key has the index of its shape, negative if an earlier operation has the same key, and an amount.
 */
export type BatchOptions = [
  shapes: number[],
  amounts: number[],
  keepMs: number,
  isProbe: boolean,
  operations: number,
];
/** How long a marker is kept at least, and so for how long a batch can be recalled. */
export const MARKER_KEEP_MS = 600_000;

// The one argument of `take` is doubles: the serial, the deadline, and then a run for each stretch of like takes. A run
// is how many keys it has, the five numbers of a quota, `cost`, `count`, and two flags: whether the takes are linked or
// may bring a ban, and whether each is on the usage of an earlier one.
export const DOUBLE_BYTES = 8;
/** The reply of `take` is the marker that it wrote: these bytes, and then the numbers below as doubles. */
export const MARKER_HEAD_BYTES = 32;

// A reply is whole numbers: Redis's time, LATE or else how long ago the batch was applied, the version, and then the
// outcomes. An outcome has up to three parts, of which the first two are left out if they are as in the one before:
// - DETAILS and six numbers, which start as 0: a take's count less `granted`, `retryAfterMs`, `blockedMs`, the offset
//   that was asked for less `offsetMs`, `resetAt` and `banChange`;
// - RESET less `resetMs`;
// - `used`.
export const FIRST_OUTCOME = 3;
export const LATE = -1;
export const DETAILS = -1;
export const RESET = -2;
/** A `retryAfterMs` of Infinity. */
export const NEVER = -1;

/** In place of the text that the `swap` script is to replace: any. */
export const WHATEVER = '*';
