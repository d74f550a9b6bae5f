import { drained, leftOver, timeToDrain } from './drain';
import type { Algorithm, Quota, Usage } from './types';

function refill(usage: Usage, tokens: number, now: number): void {
  usage.used -= tokens;
  if (usage.used > 0) return;
  usage.used = 0;
  usage.carry = 0;
  usage.oldestAt = now;
}

/** How long an empty bucket takes to fill, or a window if that is longer. */
export function refillMsOf(quota: Quota): number {
  if (quota.capacity <= quota.limit) return quota.windowMs;
  return timeToDrain(quota.capacity, quota.limit, quota.windowMs, 0);
}

/** At most the burst at once, then the average rate. `used` counts the tokens that are missing. */
export const tokenBucket: Algorithm = {
  advance: (usage, now, quota) => {
    const elapsed = now - usage.at;
    // A fraction saved under a longer window must stay a fraction.
    const carry = usage.carry % quota.windowMs;
    usage.carry = leftOver(elapsed, quota.limit, quota.windowMs, carry);
    refill(usage, drained(elapsed, quota.limit, quota.windowMs, carry), now);
  },

  charge: (usage, permits, offsetMs, quota) => {
    const stamp = usage.at + offsetMs;
    if (usage.used === 0 && usage.oldestAt === 0) usage.oldestAt = usage.at;
    usage.used += permits;
    if (stamp < usage.oldestAt) {
      // The bucket has stood full since these tokens were spent, and that time would have refilled them.
      // What they use of it is not there for the next late charge.
      const spareMs = usage.oldestAt - stamp;
      const tokens = drained(spareMs, quota.limit, quota.windowMs, usage.carry);
      if (tokens >= permits) {
        usage.used -= permits;
        usage.oldestAt -= Math.min(spareMs, timeToDrain(permits, quota.limit, quota.windowMs, 0));
      } else {
        usage.used -= tokens;
        usage.carry = leftOver(spareMs, quota.limit, quota.windowMs, usage.carry);
        usage.oldestAt = stamp;
      }
    }
    return offsetMs;
  },

  // Tokens that time has already given back must not come back twice.
  refund: (usage, permits, receipt, quota) => {
    if (receipt.at < usage.oldestAt) return;
    const refilled = drained(Math.max(0, usage.at - receipt.at), quota.limit, quota.windowMs, 0);
    const stillMissing = Math.max(quota.capacity - receipt.remaining, permits) - refilled;
    refill(usage, Math.max(0, Math.min(permits, stillMissing)), usage.oldestAt);
  },

  timeUntil: (usage, target, quota) =>
    quota.limit === 0
      ? quota.windowMs
      : timeToDrain(usage.used - target, quota.limit, quota.windowMs, usage.carry),
};
