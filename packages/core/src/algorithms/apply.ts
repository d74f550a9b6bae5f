import {
  editHistory,
  historyOf,
  keepHistory,
  marginOf,
  markQuota,
  mostDebtOf,
  quotaIdOf,
  replay,
  servesAnother,
} from './history';
import { age, blockedMsOf, fitting, keepFor, remainingOf, timeUntil, timeUntilFits } from './steps';
import { refillMsOf } from './token-bucket';
import type { Action, Block, Charge, Lift, Outcome, Quota, Refund, Take, Usage } from './types';
import {
  ALGORITHMS,
  clearCounts,
  makeRoom,
  rewind,
  SLIDING_LOG,
  SLIDING_WINDOW,
  startAfresh,
  TOKEN_BUCKET,
} from './usage';

/** Whether the charge on a receipt is still part of the count. */
function isRefundable(usage: Usage, refund: Refund, quota: Quota): boolean {
  const { receipt } = refund;
  const stamp = receipt.at + receipt.offsetMs;
  // A late charge from before a reset was never made, though its receipt is from after.
  const isSinceReset = receipt.resetAt === usage.resetAt && (receipt.offsetMs >= 0 || stamp >= usage.resetAt);
  return isSinceReset && stamp + quota.windowMs > usage.at;
}

function count(
  usage: Usage,
  action: Take | Charge | Refund,
  quota: Quota,
  now: number,
  most: number,
): Outcome {
  const algorithm = ALGORITHMS[quota.algorithm];
  const quotaId = quotaIdOf(quota);
  let keepsHistory = servesAnother(usage, quota, quotaId, now);
  let history: number[] | undefined;
  if (keepsHistory || usage.algorithm !== quota.algorithm) {
    history = historyOf(usage, quota);
    replay(usage, history, quota);
  }
  age(usage, algorithm, quota, now);

  const blockedMs = blockedMsOf(usage, now);
  let granted = 0;
  let charged = 0;
  let refunded = 0;
  let offsetMs = 0;
  /** The cost to find the wait for, or -1 if there is no need. */
  let cost = -1;
  if (action.kind === 'take') {
    if (blockedMs === 0)
      granted = fitting(usage, action.count < most ? action.count : most, action.cost, quota);
    charged = granted * action.cost;
    offsetMs = action.aheadMs;
    if (granted < action.count || granted === 0) cost = action.cost;
  } else if (action.kind === 'charge') {
    if (action.agoMs < quota.windowMs && now - action.agoMs >= usage.resetAt)
      charged = makeRoom(usage, action.permits);
    offsetMs = 0 - action.agoMs;
    cost = action.cost;
  } else if (isRefundable(usage, action, quota)) {
    const before = usage.used;
    algorithm.refund(usage, action.permits, action.receipt, quota);
    refunded = before - usage.used;
  }
  if (charged > 0) offsetMs = algorithm.charge(usage, charged, offsetMs, quota);

  const { used } = usage;
  const remaining = remainingOf(usage, quota);
  const resetMs = timeUntil(usage, algorithm, 0, quota, blockedMs);
  const retryAfterMs = cost >= 0 ? timeUntilFits(usage, algorithm, cost, quota, blockedMs) : 0;
  let keepMs = resetMs;
  // A replay would forgive this debt, though a charge so large is the bucket's own.
  if (keepsHistory && quota.algorithm === TOKEN_BUCKET)
    keepsHistory = charged < quota.limit || usage.used <= mostDebtOf(quota);
  if (keepsHistory) {
    keepHistory(usage, history as number[], quota);
    if (charged + refunded > 0) editHistory(usage, action, charged + refunded, offsetMs, quota);
    usage.quotaId = quotaId;
    // A second window, or a bucket's debt, would pass for a longer window's margin, and the history would never end.
    if (quota.algorithm === SLIDING_WINDOW) keepMs = Math.min(resetMs, quota.windowMs);
    if (quota.algorithm === TOKEN_BUCKET) keepMs = Math.min(resetMs, refillMsOf(quota));
  } else {
    markQuota(usage, quota, quotaId);
  }
  keepFor(usage, keepMs, quota, now);
  return {
    granted,
    used,
    remaining,
    resetMs,
    retryAfterMs,
    blockedMs,
    at: now,
    offsetMs,
    resetAt: usage.resetAt,
    banChange: 0,
  };
}

/** Moves the end of a key's block. A log's expiry moves with it, so as to keep its margin. */
export function setBlock(usage: Usage, until: number, quota: Quota): void {
  const margin = marginOf(usage);
  if (usage.algorithm === SLIDING_LOG && usage.used > 0 && margin > 0 && until !== usage.blockedUntil)
    usage.expiresAt = Math.max(usage.newestAt, until) + Math.max(margin, quota.windowMs);
  usage.blockedUntil = until;
}

/** Forgets the key's count, and makes the charges in it unrefundable. */
export function resetCounts(usage: Usage, quota: Quota, now: number): void {
  clearCounts(usage);
  usage.resetAt = Math.max(now, usage.resetAt + 1);
  usage.expiresAt = Math.max(usage.expiresAt, now + quota.windowMs);
}

/** Blocks and resets do not age the count, since their caller may not know the key's true quota. */
function control(usage: Usage, action: Block | Lift, quota: Quota, now: number): Outcome {
  // A step back of the clock is measured from `at`. It stays short of now, so that release 0.2 still ages the log.
  if (usage.algorithm === SLIDING_LOG || usage.used === 0) usage.at = Math.max(usage.at, now - 1);
  if (action.kind !== 'clear')
    setBlock(usage, action.kind === 'block' ? Math.max(usage.blockedUntil, now + action.forMs) : 0, quota);
  if (action.kind === 'clear' || action.kind === 'reset') resetCounts(usage, quota, now);
  usage.expiresAt = Math.max(usage.expiresAt, usage.blockedUntil);
  const blockedMs = blockedMsOf(usage, now);
  return {
    granted: 0,
    used: 0,
    remaining: 0,
    resetMs: 0,
    retryAfterMs: 0,
    blockedMs,
    at: now,
    offsetMs: 0,
    resetAt: usage.resetAt,
    banChange: 0,
  };
}

/** Readies a usage that has just been read: it may have expired, or the clock may have stepped back. */
export function refresh(usage: Usage, algorithm: number, now: number): void {
  if (usage.expiresAt > now && usage.at > now) rewind(usage, now);
  if (usage.expiresAt <= now) startAfresh(usage, algorithm, now);
}

/** Applies one action to one key's usage. A take is granted `most` requests at most. */
export function apply(usage: Usage, action: Action, quota: Quota, now: number, most: number): Outcome {
  refresh(usage, quota.algorithm, now);
  if (action.kind === 'take' || action.kind === 'charge' || action.kind === 'refund')
    return count(usage, action, quota, now, most);
  return control(usage, action, quota, now);
}

/** Whether the store is to keep what `apply` is about to do. A look is kept only if the clock has stepped back. */
export function mustSave(usage: Usage, action: Action, now: number): boolean {
  return action.kind !== 'take' || action.count > 0 || usage.at > now;
}
