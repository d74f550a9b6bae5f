// Everything in this folder is also compiled to Lua for Redis. So: no library calls but Math, no
// truthiness tests (0 is true in Lua), no `%` of a negative number, and whole numbers only.

import type { Queue } from './queue';

/** One limit. It travels with each operation: a store holds usage, never configuration. */
export interface Rule {
  /** Names the count in the store. */
  readonly id: string;
  /** Names the policy in headers. */
  readonly name: string;
  /** An index into `ALGORITHM_NAMES`. */
  readonly algorithm: number;
  readonly limit: number;
  /** The most that can be in use at once: the limit, or a token bucket's burst. */
  readonly capacity: number;
  readonly windowMs: number;
}

/** All that a store keeps for one key. Times are milliseconds on the store's clock. */
export interface Usage {
  algorithm: number;
  /** The time that the other fields are true for. It never runs backwards. */
  at: number;
  /** Permits in use. */
  used: number;
  /** Permits in the log's newest slice, or in the sliding window's current window. */
  current: number;
  /** The stamp of the log's last `older` slice, the previous window's count, or a token's fraction in 1/windowMs. */
  carry: number;
  /** The stamp of the log's oldest slice, or when the bucket was last full. */
  oldestAt: number;
  /** The stamp of the log's newest slice. */
  newestAt: number;
  /** The log's other slices, oldest first, each as the time since the one before it and its permits. */
  older: Queue;
  blockedUntil: number;
  /** When the key was last reset, or 0. Charges from before a reset cannot be refunded. */
  resetAt: number;
  /** From this time on, the key is as good as new and the store may forget it. */
  expiresAt: number;
}

/** What identifies a charge to the store that made it. */
export interface Receipt {
  readonly at: number;
  /** The charge is recorded this long after `at`. */
  readonly offsetMs: number;
  readonly resetAt: number;
  readonly remaining: number;
}

export interface Outcome extends Receipt {
  /** How many of a take's `count` were granted. */
  readonly granted: number;
  readonly resetMs: number;
  /** Until one more `cost` fits. It is 0, unworked, after a take that got all it asked for. */
  readonly retryAfterMs: number;
}

/**
 * - `take` grants up to `count` lots of `cost` permits. With a count of 0 it only looks.
 * - `charge` records `count` permits that are already spent, even past the limit.
 * - `refund` gives back `count` permits of the charge in `receipt`.
 * - `block` refuses the key for `offsetMs`.
 * - `reset` forgets the key's usage and lifts its block.
 */
export interface Operation {
  readonly kind: 'take' | 'charge' | 'refund' | 'block' | 'reset';
  readonly rule: Rule;
  readonly key: string;
  readonly cost: number;
  count: number;
  /** Records a take this far ahead (a loan), or a charge this far back (negative: a late report). */
  offsetMs: number;
  receipt?: Receipt;
  /** This take and the next are granted alike: both or neither. */
  linked: boolean;
}

/** An algorithm reads and edits a `Usage` and nothing else. All but `advance` act at `usage.at`. */
export interface Algorithm {
  /** Releases what has aged out between `usage.at` and `now`. */
  advance: (usage: Usage, now: number, rule: Rule) => void;
  /** Records permits as spent `offsetMs` from now, or as near as it can. Returns the offset used. */
  charge: (usage: Usage, permits: number, offsetMs: number, rule: Rule) => number;
  /** Takes back as much of a charge as still counts. */
  refund: (usage: Usage, permits: number, receipt: Receipt, rule: Rule) => void;
  /** Milliseconds until only `target` permits are in use, given that more are now. */
  timeUntil: (usage: Usage, target: number, rule: Rule) => number;
}
