import { fixedWindow } from './fixed-window';
import { EMPTY } from './queue';
import { slidingLog } from './sliding-log';
import { slidingWindow } from './sliding-window';
import { tokenBucket } from './token-bucket';
import type { Usage } from './types';

export const ALGORITHMS = [slidingLog, slidingWindow, tokenBucket, fixedWindow];
export const SLIDING_LOG = 0;
export const SLIDING_WINDOW = 1;
export const TOKEN_BUCKET = 2;
export const FIXED_WINDOW = 3;
/** A stored number has 48 bits. */
const MOST_USED = 2 ** 47;

export function newUsage(): Usage {
  return {
    algorithm: 0,
    at: 0,
    used: 0,
    current: 0,
    carry: 0,
    oldestAt: 0,
    newestAt: 0,
    older: EMPTY,
    quotaId: 0,
    blockedUntil: 0,
    resetAt: 0,
    expiresAt: 0,
  };
}

export function clearCounts(usage: Usage): void {
  usage.used = 0;
  usage.current = 0;
  usage.carry = 0;
  usage.oldestAt = 0;
  usage.newestAt = 0;
  usage.older = EMPTY;
  usage.quotaId = 0;
}

export function startAfresh(usage: Usage, algorithm: number, now: number): void {
  clearCounts(usage);
  usage.algorithm = algorithm;
  usage.at = now;
  usage.blockedUntil = 0;
  usage.resetAt = 0;
}

/** The permits to charge. A count that would outgrow its field starts again, as one charge far past any limit. */
export function makeRoom(usage: Usage, permits: number): number {
  if (usage.used + permits <= MOST_USED) return permits;
  clearCounts(usage);
  return MOST_USED / 2;
}

function earlier(time: number, byMs: number): number {
  return time > byMs ? time - byMs : 0;
}

/** After the clock has stepped back, moves every time in a usage back with it, so that nothing lasts longer. */
export function rewind(usage: Usage, now: number): void {
  const stepMs = usage.at - now;
  // A sliding window's weights depend on its place in the window, so it goes back by whole ones if it can.
  const unitMs = usage.algorithm === SLIDING_WINDOW && usage.newestAt > 0 ? usage.newestAt : 1;
  usage.at = Math.min(now, earlier(usage.at, Math.floor(stepMs / unitMs + 0.5) * unitMs));
  usage.oldestAt = earlier(usage.oldestAt, stepMs);
  usage.blockedUntil = earlier(usage.blockedUntil, stepMs);
  usage.expiresAt = earlier(usage.expiresAt, stepMs);
  if (usage.resetAt > now) usage.resetAt = earlier(usage.resetAt, stepMs);
  if (usage.algorithm === SLIDING_LOG) {
    usage.newestAt = earlier(usage.newestAt, stepMs);
    usage.carry = earlier(usage.carry, stepMs);
  }
}
