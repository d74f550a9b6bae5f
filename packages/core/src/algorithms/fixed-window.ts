import type { Algorithm, Rule } from './types';

/** Windows are aligned to the clock, so a day's starts at 00:00 UTC. */
export function windowStart(time: number, rule: Rule): number {
  return Math.floor(time / rule.windowMs) * rule.windowMs;
}

/** Shortens an offset so that it stays inside the window that holds `time`. */
export function withinWindow(time: number, offsetMs: number, rule: Rule): number {
  return Math.min(offsetMs, windowStart(time, rule) + rule.windowMs - 1 - time);
}

/** One count a window. Up to twice the limit can pass across a window's edge. */
export const fixedWindow: Algorithm = {
  advance: (usage, now, rule) => {
    if (usage.at < windowStart(now, rule)) usage.used = 0;
  },

  charge: (usage, permits, offsetMs, rule) => {
    if (usage.at + offsetMs >= windowStart(usage.at, rule)) usage.used += permits;
    return withinWindow(usage.at, offsetMs, rule);
  },

  refund: (usage, permits, receipt, rule) => {
    if (receipt.at + receipt.offsetMs < windowStart(usage.at, rule)) return;
    usage.used = Math.max(0, usage.used - permits);
  },

  timeUntil: (usage, _target, rule) => windowStart(usage.at, rule) + rule.windowMs - usage.at,
};
