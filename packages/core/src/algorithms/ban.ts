// A limit with a ban keeps two more usages beside a key's count.
//
// `bans`: `used` is the number of past bans, and the last one ends at `blockedUntil`. While it can still be undone,
// `carry` is by how many permits its request missed, `oldestAt` is when it began, `resetAt` is the count's at that
// time, and `newestAt` is 1 if it forgave the count. After an unblock, no ban begins before `oldestAt`.
// `strikes`: a log of recent refusals. During a ban that forgives, it holds the count that was forgiven.

import { resetCounts, setBlock } from './apply';
import { SLACK } from './history';
import { slidingLog } from './sliding-log';
import type { Action, Outcome, Quota, Refund, Take, Usage } from './types';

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
  to.resetAt = from.resetAt;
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
  if (Math.max(bans.blockedUntil, bans.oldestAt) > now) return;
  if (!strike(strikes, Math.max(1, take.count - outcome.granted), ban, quota.windowMs, now)) return;
  const banMs = ban.durationsMs[Math.min(bans.used, ban.durationsMs.length - 1)];
  bans.used++;
  bans.blockedUntil = now + banMs;
  bans.expiresAt = bans.blockedUntil + ban.rememberMs;
  bans.carry = outcome.retryAfterMs < Infinity ? Math.max(1, usage.used + take.cost - quota.capacity) : 0;
  bans.oldestAt = now;
  bans.resetAt = usage.resetAt;
  bans.newestAt = ban.forgive ? 1 : 0;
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

/** Takes back the strikes or the ban that a charge brought about. Returns whether it undid a ban. */
function undo(usage: Usage, bans: Usage, strikes: Usage, refund: Refund, quota: Quota, now: number): boolean {
  const { receipt } = refund;
  if (bans.blockedUntil <= now) {
    if (strikes.used > 0 && strikes.oldestAt >= receipt.at) strikes.expiresAt = 0;
    return false;
  }
  const counted =
    receipt.at <= bans.oldestAt && receipt.at + receipt.offsetMs + quota.windowMs > bans.oldestAt;
  if (bans.carry === 0 || !counted || receipt.resetAt !== bans.resetAt) return false;
  bans.carry = Math.max(0, bans.carry - refund.permits);
  if (bans.carry > 0) return false;
  if (bans.newestAt === 1 && strikes.expiresAt > now) copyCount(strikes, usage);
  if (usage.blockedUntil === bans.blockedUntil) setBlock(usage, 0, quota);
  strikes.expiresAt = 0;
  bans.used--;
  bans.blockedUntil = 0;
  if (bans.used === 0) bans.expiresAt = 0;
  return true;
}

/** Does to the two usages what a refund, a block, an unblock or a reset calls for. Returns whether it undid a ban. */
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
    bans.blockedUntil = 0;
    bans.oldestAt = usage.used > 0 ? now + quota.windowMs : 0;
    bans.expiresAt = Math.max(bans.expiresAt, bans.oldestAt);
  }
  return false;
}
