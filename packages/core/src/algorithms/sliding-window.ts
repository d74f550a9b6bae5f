import { drained, timeToDrain } from './drain';
import { windowStart, withinWindow } from './fixed-window';
import type { Algorithm, Rule, Usage } from './types';

function weigh(usage: Usage, now: number, rule: Rule): void {
  const previous = usage.carry;
  const faded = previous > 0 ? drained(now - windowStart(now, rule), previous, rule.windowMs, 0) : 0;
  usage.used = usage.current + previous - faded;
}

/** This window's count plus the previous one's, weighted by overlap and rounded up. */
export const slidingWindow: Algorithm = {
  advance: (usage, now, rule) => {
    const start = windowStart(now, rule);
    if (usage.at < start) {
      usage.carry = usage.at >= start - rule.windowMs ? usage.current : 0;
      usage.current = 0;
    }
    weigh(usage, now, rule);
  },

  charge: (usage, permits, offsetMs, rule) => {
    if (usage.at + offsetMs >= windowStart(usage.at, rule)) usage.current += permits;
    else usage.carry += permits;
    weigh(usage, usage.at, rule);
    return withinWindow(usage.at, offsetMs, rule);
  },

  refund: (usage, permits, receipt, rule) => {
    if (receipt.at + receipt.offsetMs >= windowStart(usage.at, rule)) {
      usage.current = Math.max(0, usage.current - permits);
    } else {
      usage.carry = Math.max(0, usage.carry - permits);
    }
    weigh(usage, usage.at, rule);
  },

  timeUntil: (usage, target, rule) => {
    const elapsed = usage.at - windowStart(usage.at, rule);
    if (usage.current <= target) {
      return timeToDrain(usage.carry + usage.current - target, usage.carry, rule.windowMs, 0) - elapsed;
    }
    return rule.windowMs + timeToDrain(usage.current - target, usage.current, rule.windowMs, 0) - elapsed;
  },
};
