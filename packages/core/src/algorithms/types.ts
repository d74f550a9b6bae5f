// Everything in this folder is also compiled to Lua for Redis. So: no library calls but Math, no
// truthiness tests (0 is true in Lua), no `%` of a negative number, and whole numbers only.

import type { Queue } from './queue';

/** What an algorithm needs to know of a limit. */
export interface Quota {
  /** An index into `ALGORITHM_NAMES`. */
  readonly algorithm: number;
  readonly limit: number;
  /** The most that can be in use at once: the limit, or a token bucket's burst. */
  readonly capacity: number;
  readonly windowMs: number;
  /** A time at which a fixed window starts. Zero, but for a calendar period. */
  readonly originMs: number;
}

/** All that a store keeps for one key. Times are milliseconds on the store's clock. */
export interface Usage {
  algorithm: number;
  /** The time that the other fields are true for. */
  at: number;
  /** Permits in use. */
  used: number;
  /** Permits in the log's newest slice, or in the sliding window's current window. */
  current: number;
  /**
   * The stamp of the log's last `older` slice, the previous window's count, or a token's fraction in 1/windowMs. In a
   * fixed window it equals `at` if `oldestAt` is known.
   */
  carry: number;
  /** The stamp of the log's oldest slice, when the bucket was last full, or when the fixed window began. */
  oldestAt: number;
  /** The stamp of the log's newest slice, or another algorithm's window, which is 0 if unknown. */
  newestAt: number;
  /** The log's other slices, oldest first, each as the time since the one before it and its permits. */
  older: Queue;
  /** The `quotaIdOf` the quota that wrote a log last, or 0 if that is not known. */
  quotaId: number;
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
  /** The permits that are not in use, whether or not the key is blocked. */
  readonly remaining: number;
}

export interface Outcome extends Receipt {
  /** How many of a take's `count` were granted. */
  readonly granted: number;
  /** The permits in use, which may be more than the capacity. */
  readonly used: number;
  /** Until the whole allowance is back. */
  resetMs: number;
  /** Until one more `cost` fits. Zero when the whole request was granted. */
  retryAfterMs: number;
  /** What is left of the key's block. */
  blockedMs: number;
  /** 1 if the action began a ban, -1 if it lifted or undid one, and otherwise 0. */
  banChange: number;
}

/** Grants up to `count` requests of `cost` permits each. With a count of zero it only looks. */
export interface Take {
  readonly kind: 'take';
  readonly cost: number;
  readonly count: number;
  /** A loan is recorded this far ahead, at the time that it expires. */
  readonly aheadMs: number;
  /** Whether this take and the next are granted alike: both or neither. */
  readonly linked: boolean;
  /** Whether a refusal counts toward a ban. A look that finds no room is then one refusal. */
  readonly mayBan: boolean;
}

/** Records permits that were spent `agoMs` ago, even past the limit, and tells when a `cost` will fit. */
export interface Charge {
  readonly kind: 'charge';
  readonly permits: number;
  readonly agoMs: number;
  readonly cost: number;
}

export interface Refund {
  readonly kind: 'refund';
  permits: number;
  readonly receipt: Receipt;
}

/** Refuses the key for at least `forMs`. */
export interface Block {
  readonly kind: 'block';
  readonly forMs: number;
}

/** `clear` forgets the key's count, `unblock` lifts its block, and `reset` does both. */
export interface Lift {
  readonly kind: 'clear' | 'unblock' | 'reset';
}

export type Action = Take | Charge | Refund | Block | Lift;

/** An algorithm reads and edits a `Usage` and nothing else. All but `advance` act at `usage.at`. */
export interface Algorithm {
  /** Releases what has aged out between `usage.at` and `now`. */
  advance: (usage: Usage, now: number, quota: Quota) => void;
  /** Records permits as spent `offsetMs` from now, or as near as it can. Returns the offset used. */
  charge: (usage: Usage, permits: number, offsetMs: number, quota: Quota) => number;
  /** Takes back as much of a charge as still counts. */
  refund: (usage: Usage, permits: number, receipt: Receipt, quota: Quota) => void;
  /** Milliseconds until only `target` permits are in use, given that more are now. */
  timeUntil: (usage: Usage, target: number, quota: Quota) => number;
}
