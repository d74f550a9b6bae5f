import { fixedWindow } from './fixed-window';
import { EMPTY } from './queue';
import { slidingLog } from './sliding-log';
import { slidingWindow } from './sliding-window';
import { tokenBucket } from './token-bucket';
import type { Operation, Outcome, Receipt, Rule, Usage } from './types';

const ALGORITHMS = [slidingLog, slidingWindow, tokenBucket, fixedWindow];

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
    blockedUntil: 0,
    resetAt: 0,
    expiresAt: 0,
  };
}

function clearCounts(usage: Usage): void {
  usage.used = 0;
  usage.current = 0;
  usage.carry = 0;
  usage.oldestAt = 0;
  usage.newestAt = 0;
  usage.older = EMPTY;
}

function renew(usage: Usage, rule: Rule, now: number): void {
  clearCounts(usage);
  usage.algorithm = rule.algorithm;
  usage.at = now;
  usage.blockedUntil = 0;
  usage.resetAt = 0;
}

/** Brings a usage up to `now`, and returns the permits that are free. */
function advance(usage: Usage, rule: Rule, now: number): number {
  const algorithm = ALGORITHMS[rule.algorithm];
  if (usage.expiresAt <= now) {
    renew(usage, rule, now);
  } else if (usage.algorithm !== rule.algorithm) {
    // The count carries over, so a fleet that is halfway through changing algorithm still limits.
    const used = usage.used;
    clearCounts(usage);
    usage.algorithm = rule.algorithm;
    if (used > 0) algorithm.charge(usage, used, 0, rule);
  }
  if (now > usage.at) {
    algorithm.advance(usage, now, rule);
    usage.at = now;
  }
  return usage.blockedUntil > now || usage.used > rule.capacity ? 0 : rule.capacity - usage.used;
}

function lotsThatFit(usage: Usage, operation: Operation, free: number, now: number): number {
  if (free === 0 && (usage.blockedUntil > now || operation.rule.capacity === 0)) return 0;
  return operation.count * operation.cost <= free ? operation.count : Math.floor(free / operation.cost);
}

/** Milliseconds from `now` until the key is unblocked and at most `target` permits are in use. */
function timeUntil(usage: Usage, target: number, rule: Rule, now: number): number {
  const blockedMs = usage.blockedUntil > now ? usage.blockedUntil - now : 0;
  if (usage.used <= target) return blockedMs;
  const waitMs = ALGORITHMS[rule.algorithm].timeUntil(usage, target, rule) + usage.at - now;
  return waitMs > blockedMs ? waitMs : blockedMs;
}

/** Blocks and resets leave the counts unadvanced: their caller may not know the key's true rule. */
function overrule(usage: Usage, operation: Operation, now: number): Outcome {
  if (usage.expiresAt <= now) renew(usage, operation.rule, now);
  if (operation.kind === 'reset') {
    clearCounts(usage);
    usage.resetAt = Math.max(now, usage.resetAt + 1);
    usage.expiresAt = Math.max(usage.expiresAt, now + operation.rule.windowMs);
  }
  usage.blockedUntil = operation.offsetMs > 0 ? now + operation.offsetMs : 0;
  usage.expiresAt = Math.max(usage.expiresAt, usage.blockedUntil);
  return {
    granted: 0,
    remaining: 0,
    resetMs: 0,
    retryAfterMs: 0,
    at: now,
    offsetMs: 0,
    resetAt: usage.resetAt,
  };
}

/** How many lots of a take would be granted. A store asks each of some linked takes, then applies the least. */
export function grantable(usage: Usage, operation: Operation, now: number): number {
  return lotsThatFit(usage, operation, advance(usage, operation.rule, now), now);
}

/** Applies one operation to one key's usage, granting `most` lots at most. */
export function apply(usage: Usage, operation: Operation, now: number, most: number): Outcome {
  const { kind, rule, cost, count } = operation;
  if (kind === 'block' || kind === 'reset') return overrule(usage, operation, now);

  const algorithm = ALGORITHMS[rule.algorithm];
  const free = advance(usage, rule, now);
  let granted = 0;
  let permits = 0;
  let offsetMs = operation.offsetMs;
  if (kind === 'take') {
    granted = lotsThatFit(usage, operation, free, now);
    if (granted > most) granted = most;
    permits = granted * cost;
  } else if (kind === 'refund') {
    const receipt = operation.receipt as Receipt;
    const stamp = receipt.at + receipt.offsetMs;
    // A late report from before a reset was never charged, though its receipt is from after.
    const isSinceReset =
      receipt.resetAt === usage.resetAt && (receipt.offsetMs >= 0 || stamp >= usage.resetAt);
    if (isSinceReset && stamp + rule.windowMs > usage.at) algorithm.refund(usage, count, receipt, rule);
  } else if (-offsetMs < rule.windowMs && usage.at + offsetMs >= usage.resetAt) {
    permits = count;
  }
  if (permits > 0) offsetMs = algorithm.charge(usage, permits, offsetMs, rule);

  const resetMs = timeUntil(usage, 0, rule, now);
  if (resetMs > 0 && now + resetMs > usage.expiresAt) {
    // With some slack, so that most hits leave the expiry alone: in Redis it costs as much as the write.
    usage.expiresAt = now + resetMs + Math.floor(rule.windowMs / 4);
  }
  let retryAfterMs = 0;
  if (granted < count || granted === 0) {
    if (cost > rule.capacity || rule.capacity === 0) retryAfterMs = Infinity;
    else retryAfterMs = timeUntil(usage, cost > 0 ? rule.capacity - cost : Infinity, rule, now);
  }
  const remaining = rule.capacity - usage.used;
  return {
    granted,
    remaining: remaining < 0 || usage.blockedUntil > now ? 0 : remaining,
    resetMs,
    retryAfterMs,
    at: usage.at,
    offsetMs,
    resetAt: usage.resetAt,
  };
}

/** Whether the store must keep what `apply` did. A look changes nothing and creates nothing. */
export function mustSave(usage: Usage, operation: Operation, now: number): boolean {
  return (
    usage.expiresAt > now && (operation.count > 0 || operation.kind === 'block' || operation.kind === 'reset')
  );
}
