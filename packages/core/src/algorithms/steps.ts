// The steps of a take that every algorithm shares. `apply` uses them, and so does Redis's script for plain takes.

import { product } from './drain';
import { SLACK } from './history';
import type { Algorithm, Quota, Usage } from './types';
import { SLIDING_LOG } from './usage';

/** Brings a usage up to `now`. */
export function age(usage: Usage, algorithm: Algorithm, quota: Quota, now: number): void {
  // A log that was a history a moment ago still holds slices that have aged out.
  if (now > usage.at || usage.algorithm === SLIDING_LOG) {
    algorithm.advance(usage, now, quota);
    usage.at = now;
  }
}

export function blockedMsOf(usage: Usage, now: number): number {
  return usage.blockedUntil > now ? usage.blockedUntil - now : 0;
}

/** How many of `count` requests fit. A key in debt has no room even for a cost of 0, and nor has a limit of 0. */
export function fitting(usage: Usage, count: number, cost: number, quota: Quota): number {
  const free = quota.capacity - usage.used;
  if (product(count, cost) <= free && quota.capacity > 0) return count;
  return free > 0 ? Math.floor(free / cost) : 0;
}

export function remainingOf(usage: Usage, quota: Quota): number {
  return usage.used > quota.capacity ? 0 : quota.capacity - usage.used;
}

/** Milliseconds until the key is unblocked and at most `target` permits are in use. */
export function timeUntil(
  usage: Usage,
  algorithm: Algorithm,
  target: number,
  quota: Quota,
  blockedMs: number,
): number {
  if (usage.used <= target) return blockedMs;
  const waitMs = algorithm.timeUntil(usage, target, quota);
  return waitMs > blockedMs ? waitMs : blockedMs;
}

export function timeUntilFits(
  usage: Usage,
  algorithm: Algorithm,
  cost: number,
  quota: Quota,
  blockedMs: number,
): number {
  if (cost > quota.capacity || quota.capacity === 0) return Infinity;
  return timeUntil(usage, algorithm, quota.capacity - cost, quota, blockedMs);
}

/** With some slack, so that most hits leave the expiry alone: in Redis it costs as much as the write. */
export function keepFor(usage: Usage, keepMs: number, quota: Quota, now: number): void {
  if (now + keepMs > usage.expiresAt && keepMs > 0)
    usage.expiresAt = now + keepMs + Math.floor(quota.windowMs * SLACK);
}
