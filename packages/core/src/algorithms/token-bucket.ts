import { drained, leftOver, timeToDrain } from './drain';
import type { Algorithm, Usage } from './types';

function refill(usage: Usage, tokens: number, now: number): void {
  usage.used -= tokens;
  if (usage.used > 0) return;
  usage.used = 0;
  usage.carry = 0;
  usage.oldestAt = now;
}

/** At most the burst at once, then the average rate. `used` counts the tokens that are missing. */
export const tokenBucket: Algorithm = {
  advance: (usage, now, rule) => {
    const elapsed = now - usage.at;
    // A fraction saved under a longer window must stay a fraction.
    const carry = usage.carry % rule.windowMs;
    usage.carry = leftOver(elapsed, rule.limit, rule.windowMs, carry);
    refill(usage, drained(elapsed, rule.limit, rule.windowMs, carry), now);
  },

  charge: (usage, permits, offsetMs) => {
    usage.used += permits;
    return offsetMs;
  },

  // Tokens that time has already given back must not come back twice.
  refund: (usage, permits, receipt, rule) => {
    if (receipt.at < usage.oldestAt) return;
    const refilled = drained(Math.max(0, usage.at - receipt.at), rule.limit, rule.windowMs, 0);
    const stillMissing = rule.capacity - receipt.remaining - refilled;
    refill(usage, Math.max(0, Math.min(permits, stillMissing)), usage.oldestAt);
  },

  timeUntil: (usage, target, rule) =>
    rule.limit === 0
      ? rule.windowMs
      : timeToDrain(usage.used - target, rule.limit, rule.windowMs, usage.carry),
};
