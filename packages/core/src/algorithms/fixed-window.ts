import type { Algorithm, Quota, Usage } from './types';

/** Instances with different time zone data may place one midnight this far apart. */
const ZONE_ERROR_MS = 3 * 3_600_000;

/** Windows are aligned to the clock, so a day's starts at 00:00 UTC. */
export function windowStart(time: number, quota: Quota): number {
  return quota.originMs + Math.floor((time - quota.originMs) / quota.windowMs) * quota.windowMs;
}

/** Shortens an offset so that it stays inside the window that holds `time`. */
export function withinWindow(time: number, offsetMs: number, quota: Quota): number {
  return offsetMs <= 0 ? offsetMs : Math.min(offsetMs, windowStart(time, quota) + quota.windowMs - 1 - time);
}

/** Whether a usage knows which window it counts. Release 0.2 moves `at` alone, and so voids that. */
export function knowsWindow(usage: Usage): boolean {
  return usage.carry === usage.at && usage.newestAt > 0;
}

/** How far the bounds of the usage's window may lie from the quota's, and still be the same bounds. */
function toleranceOf(usage: Usage, quota: Quota): number {
  if (quota.originMs === 0) return 0;
  const partMs = (usage.newestAt < quota.windowMs ? usage.newestAt : quota.windowMs) / 8;
  return partMs < ZONE_ERROR_MS ? partMs : ZONE_ERROR_MS;
}

/** Whether the window that a usage knows overlaps the quota's present one, and is not the same. */
export function straddlesWindow(usage: Usage, quota: Quota, now: number): boolean {
  const startsLaterMs = windowStart(now, quota) - usage.oldestAt;
  const endsLaterMs = startsLaterMs + quota.windowMs - usage.newestAt;
  if (startsLaterMs === 0 && endsLaterMs === 0) return false;
  const toleranceMs = toleranceOf(usage, quota);
  if (Math.abs(startsLaterMs) <= toleranceMs && Math.abs(endsLaterMs) <= toleranceMs) return false;
  return startsLaterMs + toleranceMs < usage.newestAt && startsLaterMs + quota.windowMs > toleranceMs;
}

/** One count a window. Up to twice the limit can pass across a window's edge. */
export const fixedWindow: Algorithm = {
  advance: (usage, now, quota) => {
    const start = windowStart(now, quota);
    if (knowsWindow(usage)) {
      // The first instance to reach its midnight starts the period, and the others do not start it again.
      if (start + toleranceOf(usage, quota) >= usage.oldestAt + usage.newestAt) usage.used = 0;
      usage.carry = now;
    } else if (usage.at < start) {
      usage.used = 0;
    }
  },

  charge: (usage, permits, offsetMs, quota) => {
    const start = windowStart(usage.at, quota);
    if (usage.used === 0 || !knowsWindow(usage)) {
      usage.oldestAt = start;
      usage.newestAt = quota.windowMs;
      usage.carry = usage.at;
    }
    if (usage.at + offsetMs >= start) usage.used += permits;
    return withinWindow(usage.at, offsetMs, quota);
  },

  refund: (usage, permits, receipt, quota) => {
    if (receipt.at + receipt.offsetMs < windowStart(usage.at, quota)) return;
    usage.used = Math.max(0, usage.used - permits);
  },

  timeUntil: (usage, _target, quota) => windowStart(usage.at, quota) + quota.windowMs - usage.at,
};
