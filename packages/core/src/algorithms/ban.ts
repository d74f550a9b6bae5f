// A limit with a ban keeps two more usages beside a key's count.
//
// `bans` describes the key's last ban:
//   at            when a take last found the count to be a history
//   used          the number of past bans
//   blockedUntil  when it ends, or 0 once it has been lifted
//   oldestAt      when it began or, once it is over, the time before which no ban begins
//   current       1 if it forgave the count
//   carry         the permits that must still be refunded to undo it, or 0 if it cannot be undone
//   resetAt       the count's `resetAt` when it began
//   newestAt      for how long the count that brought it lasts or, if that was forgiven, the permits refunded since
// `strikes` is a log of recent refusals, and its `resetAt` is the permits by which the last one missed. During a ban
// that forgives, it holds the count that was forgiven instead.

import { resetCounts, setBlock } from './apply';
import { windowStart } from './fixed-window';
import { SLACK } from './history';
import { slidingLog } from './sliding-log';
import { refillMsOf } from './token-bucket';
import type { Action, Outcome, Quota, Refund, Take, Usage } from './types';
import { FIXED_WINDOW, SLIDING_WINDOW, TOKEN_BUCKET } from './usage';

export interface Ban {
  /** How many refusals in a window bring a ban. Zero for a limit that has none. */
  readonly after: number;
  readonly durationsMs: readonly number[];
  readonly rememberMs: number;
  readonly forgive: boolean;
  /** Whether a refund can undo a ban. The release of a slot cannot. */
  readonly undoes: boolean;
}

/** Whether an action may need the two usages. */
export function involvesBan(action: Action, ban: Ban): boolean {
  if (ban.after === 0 || action.kind === 'charge' || action.kind === 'clear') return false;
  if (action.kind === 'take') return action.mayBan;
  return action.kind !== 'refund' || ban.undoes;
}

export function needsStrikes(ban: Ban): boolean {
  return ban.after > 1 || ban.forgive;
}

function copyCount(from: Usage, to: Usage): void {
  to.algorithm = from.algorithm;
  to.at = from.at;
  to.used = from.used;
  to.current = from.current;
  to.carry = from.carry;
  to.oldestAt = from.oldestAt;
  to.newestAt = from.newestAt;
  to.older = from.older;
  to.quotaId = from.quotaId;
  to.resetAt = from.resetAt;
}

/** When the count that brought the last ban has aged out. */
function countEndOf(bans: Usage): number {
  return bans.current === 1 ? 0 : bans.oldestAt + bans.newestAt;
}

/** Logs some refusals, and returns whether they are enough for a ban. */
function strike(strikes: Usage, refusals: number, ban: Ban, windowMs: number, now: number): boolean {
  const quota = { algorithm: 0, limit: ban.after - 1, capacity: ban.after - 1, windowMs, originMs: 0 };
  slidingLog.advance(strikes, now, quota);
  strikes.at = now;
  if (strikes.used + refusals >= ban.after) return true;
  slidingLog.charge(strikes, refusals, 0, quota);
  strikes.expiresAt = now + windowMs + Math.floor(windowMs * SLACK);
  return false;
}

/**
 * For a take on a history. Unless the last such take was within a window, another quota may have written at
 * `writtenAt`, and no ban begins while what it allowed may be what refuses the key.
 */
export function spareHistory(bans: Usage, writtenAt: number, quota: Quota, now: number): void {
  if (bans.blockedUntil > now) return;
  let countsForMs = quota.algorithm === SLIDING_WINDOW ? 2 * quota.windowMs : quota.windowMs;
  if (quota.algorithm === TOKEN_BUCKET) countsForMs += refillMsOf(quota);
  if (bans.expiresAt <= now || bans.at + quota.windowMs <= now)
    bans.oldestAt = Math.max(bans.oldestAt, writtenAt + countsForMs);
  bans.at = now;
  bans.expiresAt = Math.max(bans.expiresAt, now + countsForMs);
}

/** Counts a take that its limit has refused, and bans the key if that is due. The outcome then tells of the ban. */
export function afterRefusal(
  usage: Usage,
  bans: Usage,
  strikes: Usage,
  take: Take,
  outcome: Outcome,
  quota: Quota,
  ban: Ban,
): void {
  const now = outcome.at;
  // The key is not blocked, so a ban that has not ended was lifted late, or is being made by release 0.2.
  const isSpared = bans.blockedUntil > now && (bans.oldestAt === 0 || countEndOf(bans) > now);
  if (isSpared || bans.oldestAt > now) return;
  const missedBy = Math.max(1, usage.used + take.cost - quota.capacity);
  strikes.resetAt = missedBy;
  if (!strike(strikes, Math.max(1, take.count - outcome.granted), ban, quota.windowMs, now)) return;
  const banMs = ban.durationsMs[Math.min(bans.used, ban.durationsMs.length - 1)];
  bans.used++;
  bans.blockedUntil = now + banMs;
  bans.expiresAt = bans.blockedUntil + ban.rememberMs;
  bans.carry = outcome.retryAfterMs < Infinity ? missedBy : 0;
  bans.current = ban.forgive ? 1 : 0;
  bans.oldestAt = now;
  bans.resetAt = usage.resetAt;
  bans.newestAt = ban.forgive ? 0 : outcome.resetMs;
  setBlock(usage, bans.blockedUntil, quota);
  usage.expiresAt = Math.max(usage.expiresAt, usage.blockedUntil);
  strikes.expiresAt = 0;
  if (ban.forgive) {
    copyCount(usage, strikes);
    strikes.expiresAt = bans.blockedUntil;
    resetCounts(usage, quota, now);
  }
  const isForgiven = ban.forgive && outcome.retryAfterMs < Infinity;
  outcome.retryAfterMs = isForgiven ? banMs : Math.max(banMs, outcome.retryAfterMs);
  outcome.resetMs = isForgiven ? banMs : Math.max(banMs, outcome.resetMs);
  outcome.blockedMs = banMs;
  outcome.banChange = 1;
}

/** Whether a refund's charge was part of the count at a time. */
function wasCounted({ receipt }: Refund, time: number, quota: Quota): boolean {
  const from = quota.algorithm === FIXED_WINDOW ? windowStart(time, quota) : time - quota.windowMs + 1;
  return receipt.at <= time && receipt.at + receipt.offsetMs >= from;
}

/** Takes back the strikes or the ban once refunds have made room for the refused request. Returns whether it undid a ban. */
function undo(usage: Usage, bans: Usage, strikes: Usage, refund: Refund, quota: Quota, now: number): boolean {
  if (bans.blockedUntil <= now) {
    if (strikes.used === 0 || !wasCounted(refund, strikes.oldestAt, quota)) return false;
    strikes.resetAt = Math.max(0, strikes.resetAt - refund.permits);
    if (strikes.resetAt === 0) strikes.expiresAt = 0;
    return false;
  }
  const hasForgiven = bans.current === 1;
  // The forgiven count cannot come back without losing what has been charged since.
  if (bans.carry === 0 || (hasForgiven && usage.used > 0)) return false;
  if (refund.receipt.resetAt !== bans.resetAt || !wasCounted(refund, bans.oldestAt, quota)) return false;
  bans.carry = Math.max(0, bans.carry - refund.permits);
  if (hasForgiven) bans.newestAt += refund.permits;
  if (bans.carry > 0) return false;
  if (hasForgiven && strikes.expiresAt > now) {
    copyCount(strikes, usage);
    // The earlier refunds found no count to take from, so this one makes up for them.
    refund.permits = bans.newestAt;
  }
  if (usage.blockedUntil === bans.blockedUntil) setBlock(usage, 0, quota);
  strikes.expiresAt = 0;
  bans.used--;
  bans.current = 0;
  bans.blockedUntil = 0;
  if (bans.used === 0) bans.expiresAt = 0;
  return true;
}

/** Does to the two usages what a refund, a block, an unblock or a reset calls for. Returns whether it lifts the ban. */
export function beforeAction(
  usage: Usage,
  bans: Usage,
  strikes: Usage,
  action: Action,
  quota: Quota,
  now: number,
): boolean {
  if (action.kind === 'refund') return undo(usage, bans, strikes, action, quota, now);
  // From here on the operator decides.
  bans.carry = 0;
  if (action.kind === 'block') return false;
  if (action.kind === 'reset' || bans.blockedUntil > now) strikes.expiresAt = 0;
  if (action.kind === 'reset') {
    bans.expiresAt = 0;
  } else if (usage.blockedUntil > now) {
    // The key is still refused while its count lasts, and that must not bring the next ban.
    bans.oldestAt = usage.used > 0 ? Math.max(now + quota.windowMs, countEndOf(bans)) : 0;
    bans.blockedUntil = 0;
    bans.newestAt = 0;
    bans.expiresAt = Math.max(bans.expiresAt, bans.oldestAt);
  }
  return true;
}
