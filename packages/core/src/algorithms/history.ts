// A key may be asked about under another quota than it was charged under, as during a deploy. Its usage is then kept
// as a history: a list of stamp, permits, stamp, permits…, which any algorithm can replay. A history is stored as a
// log. It lasts while its margin, the time from its newest slice or the end of its block to its expiry, is more than
// a plain log's. The margin shrinks for as long as only one quota writes.

import { product } from './drain';
import { knowsWindow, straddlesWindow, windowStart } from './fixed-window';
import { readLog, slidingLog, writeLog } from './sliding-log';
import { tokenBucket } from './token-bucket';
import type { Action, Quota, Usage } from './types';
import {
  ALGORITHMS,
  clearCounts,
  FIXED_WINDOW,
  makeRoom,
  SLIDING_LOG,
  SLIDING_WINDOW,
  TOKEN_BUCKET,
} from './usage';

/** An expiry runs ahead by this part of a window at most. It also covers the difference between months. */
export const SLACK = 0.25;
/** In windows: enough for every caller to keep a new history for a while. */
const FIRST_MARGIN = 2;
/** A history's expiry moves on by this part of the time between charges, so its margin shrinks slowly. */
const MARGIN_KEPT = 0.75;
const MOST_SLICES = 64;
/** Every quota's id is less than this, and every time is more. */
export const QUOTA_IDS = 2 ** 37;

/** Tells apart quotas that age a count differently. A calendar's periods differ in length, so that is left out. */
export function quotaIdOf({ algorithm, limit, windowMs, originMs }: Quota): number {
  if (algorithm === TOKEN_BUCKET) return (4 * (windowMs + limit) + algorithm) % QUOTA_IDS;
  return originMs === 0 ? 4 * windowMs + algorithm : algorithm;
}

/** The time that a log's margin is measured from. */
function lastEventOf(usage: Usage): number {
  return usage.newestAt > usage.blockedUntil ? usage.newestAt : usage.blockedUntil;
}

export function marginOf(usage: Usage): number {
  return usage.expiresAt - lastEventOf(usage);
}

/** Whether another quota wrote a log last. A plain log holds all that one with a longer window needs. */
function isForeignLog(usage: Usage, quota: Quota, quotaId: number): boolean {
  return (
    usage.quotaId !== quotaId &&
    (quota.algorithm !== SLIDING_LOG || usage.quotaId % 4 !== SLIDING_LOG || usage.quotaId > quotaId)
  );
}

/** Whether a usage may hold permits that another quota counts in another way. */
export function servesAnother(usage: Usage, quota: Quota, quotaId: number, now: number): boolean {
  if (usage.used === 0) return false;
  const longestMs = quota.windowMs * (1 + SLACK);
  if (usage.algorithm === SLIDING_LOG) {
    if (isForeignLog(usage, quota, quotaId)) return true;
    // A bucket takes longer than a window to refill if its burst is more than its limit.
    const marginMs = marginOf(usage);
    if (marginMs <= longestMs) return false;
    return quota.algorithm !== TOKEN_BUCKET || product(marginMs, quota.limit) >= longestMs * quota.capacity;
  }
  if (usage.algorithm !== quota.algorithm) return true;
  if (usage.algorithm === FIXED_WINDOW && knowsWindow(usage)) return straddlesWindow(usage, quota, now);
  const storedMs = usage.newestAt;
  if (storedMs > 0 && storedMs !== quota.windowMs)
    return quota.originMs === 0 || storedMs > longestMs || storedMs * (1 + SLACK) < quota.windowMs;
  if (usage.algorithm !== TOKEN_BUCKET || usage.used <= quota.capacity) return false;
  // A bucket is kept until it is full. So one that would not be full by then was drawn on at a higher rate.
  return usage.at + tokenBucket.timeUntil(usage, 0, quota) > usage.expiresAt;
}

/** Records the quota in a usage that is no history. */
export function markQuota(usage: Usage, quota: Quota, quotaId: number): void {
  if (usage.algorithm !== SLIDING_LOG) {
    if (usage.algorithm !== FIXED_WINDOW || !knowsWindow(usage)) usage.newestAt = quota.windowMs;
  } else if (usage.used > 0) {
    usage.quotaId = quotaId;
    // A refund or a lifted block may have left a longer margin.
    const latest = lastEventOf(usage) + quota.windowMs * (1 + SLACK);
    if (usage.expiresAt > latest) usage.expiresAt = Math.floor(latest);
  }
}

/** Where an algorithm keeps no times, its permits get the latest that they can have. */
export function historyOf(usage: Usage, quota: Quota): number[] {
  if (usage.used === 0) return [];
  if (usage.algorithm === SLIDING_LOG) {
    if (isForeignLog(usage, quota, quotaIdOf(quota)))
      usage.expiresAt = Math.max(usage.expiresAt, lastEventOf(usage) + FIRST_MARGIN * quota.windowMs);
    return readLog(usage);
  }
  const { at, used, current } = usage;
  const windowMs = usage.newestAt > 0 ? usage.newestAt : quota.windowMs;
  const margin = FIRST_MARGIN * Math.max(windowMs, quota.windowMs);
  usage.expiresAt = Math.max(usage.expiresAt, Math.max(at, usage.blockedUntil) + margin);
  if (usage.algorithm !== SLIDING_WINDOW) return [at, used];
  // A sliding window fades the previous window's count by itself.
  const previous = quota.algorithm === SLIDING_WINDOW ? usage.carry : used - current;
  return [Math.floor(at / windowMs) * windowMs - 1, previous, at, current];
}

/** What another quota allowed could take a bucket days to pay off. With this much in use, a key waits one window. */
export function mostDebtOf(quota: Quota): number {
  return Math.max(0, quota.capacity + quota.limit - 1);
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
    if (quota.algorithm === TOKEN_BUCKET) usage.used = Math.min(usage.used, mostDebtOf(quota));
  }
}

/** Stores a history as a log. Past a size, the two slices that are closest for their age become one. */
export function keepHistory(usage: Usage, history: number[], quota: Quota): void {
  if (history.length > 2 * MOST_SLICES) {
    let closest = 0;
    let least = Infinity;
    // A permit that moved across this would count in the wrong window.
    const edge = quota.algorithm === FIXED_WINDOW ? windowStart(usage.at, quota) : 0;
    for (let i = 0; i + 2 < history.length; i += 2) {
      const gap = (history[i + 2] - history[i]) / (usage.at - history[i] + quota.windowMs);
      if (gap < least && (history[i] >= edge || history[i + 2] < edge)) {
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
  else slidingLog.charge(usage, makeRoom(usage, permits), offsetMs, quota);
  usage.expiresAt += Math.floor(lastEventOf(usage) * MARGIN_KEPT) - Math.floor(before * MARGIN_KEPT);
}
