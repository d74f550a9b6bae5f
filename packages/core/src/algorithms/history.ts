// A key may be asked about under another algorithm or a shorter window than it was charged under. Its usage
// is then kept as a history, a list of stamp, permits, stamp, permits…, which any algorithm can replay.
// A history is stored as a log. A log does not store its window. That is inferred from its margin: the time
// from its newest slice, or the end of its block, to its expiry.

import { readLog, slidingLog, writeLog } from './sliding-log';
import type { Action, Quota, Usage } from './types';
import { ALGORITHMS, clearCounts, SLIDING_LOG, SLIDING_WINDOW } from './usage';

/** An expiry runs ahead by this part of a window at most. It also covers the difference between months. */
export const SLACK = 0.25;
/** In windows: enough for every caller to keep a new history for a while. */
const FIRST_MARGIN = 2;
/** A history's expiry moves on by this part of the time between charges, so its margin shrinks slowly. */
const MARGIN_KEPT = 0.75;
const MOST_SLICES = 64;

/** The time that a log's margin is measured from. */
function lastEventOf(usage: Usage): number {
  return usage.newestAt > usage.blockedUntil ? usage.newestAt : usage.blockedUntil;
}

export function marginOf(usage: Usage): number {
  return usage.expiresAt - lastEventOf(usage);
}

/** Whether a usage may hold permits that another quota counts in another way. */
export function servesAnother(usage: Usage, quota: Quota): boolean {
  if (usage.used === 0) return false;
  const longestMs = quota.windowMs * (1 + SLACK);
  if (usage.algorithm === SLIDING_LOG) {
    // A bucket takes longer than a window to refill if its burst is more than its limit.
    const marginMs = marginOf(usage);
    return marginMs > longestMs && marginMs * quota.limit >= longestMs * quota.capacity;
  }
  const storedMs = usage.newestAt;
  if (usage.algorithm !== quota.algorithm || storedMs > longestMs) return true;
  return storedMs > 0 && storedMs * (1 + SLACK) < quota.windowMs;
}

/** Records the window's length in a usage that is no history. */
export function markWindow(usage: Usage, quota: Quota): void {
  if (usage.algorithm !== SLIDING_LOG) {
    usage.newestAt = quota.windowMs;
  } else if (usage.used > 0) {
    // A refund or a lifted block may have left a longer margin.
    const latest = lastEventOf(usage) + Math.floor(quota.windowMs * (1 + SLACK));
    if (usage.expiresAt > latest) usage.expiresAt = latest;
  }
}

/** Where an algorithm keeps no times, its permits get the latest that they can have. */
export function historyOf(usage: Usage, quota: Quota): number[] {
  if (usage.used === 0) return [];
  if (usage.algorithm === SLIDING_LOG) return readLog(usage);
  const { at, used, current } = usage;
  const windowMs = usage.newestAt > 0 ? usage.newestAt : quota.windowMs;
  const margin = FIRST_MARGIN * Math.max(windowMs, quota.windowMs);
  usage.expiresAt = Math.max(usage.expiresAt, Math.max(at, usage.blockedUntil) + margin);
  if (usage.algorithm !== SLIDING_WINDOW) return [at, used];
  // A sliding window fades the previous window's count by itself.
  const previous = quota.algorithm === SLIDING_WINDOW ? usage.carry : used - current;
  return [Math.floor(at / windowMs) * windowMs - 1, previous, at, current];
}

/** Makes the usage what it would be if all of the history had been charged under this quota. */
export function replay(usage: Usage, history: number[], quota: Quota): void {
  const algorithm = ALGORITHMS[quota.algorithm];
  const until = usage.at;
  clearCounts(usage);
  usage.algorithm = quota.algorithm;
  if (history.length > 0 && history[0] < until) usage.at = history[0];
  for (let i = 0; i < history.length; i += 2) {
    const time = Math.min(history[i], until);
    algorithm.advance(usage, time, quota);
    usage.at = time;
    if (history[i + 1] > 0) algorithm.charge(usage, history[i + 1], history[i] - time, quota);
  }
}

/** Stores a history as a log. Past a size, the two slices that are closest for their age become one. */
export function keepHistory(usage: Usage, history: number[], quota: Quota): void {
  if (history.length > 2 * MOST_SLICES) {
    let closest = 0;
    let least = Infinity;
    for (let i = 0; i + 2 < history.length; i += 2) {
      const gap = (history[i + 2] - history[i]) / (usage.at - history[i] + quota.windowMs);
      if (gap < least) {
        least = gap;
        closest = i;
      }
    }
    history[closest + 3] += history[closest + 1];
    history[closest + 1] = 0;
  }
  clearCounts(usage);
  usage.algorithm = SLIDING_LOG;
  writeLog(usage, history);
}

/** Makes a charge or a refund in a history that has been stored. */
export function editHistory(
  usage: Usage,
  action: Action,
  permits: number,
  offsetMs: number,
  quota: Quota,
): void {
  const before = lastEventOf(usage);
  if (action.kind === 'refund') slidingLog.refund(usage, permits, action.receipt, quota);
  else slidingLog.charge(usage, permits, offsetMs, quota);
  usage.expiresAt += Math.floor(lastEventOf(usage) * MARGIN_KEPT) - Math.floor(before * MARGIN_KEPT);
}
