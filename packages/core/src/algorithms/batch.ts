import { apply, mustSave, refresh } from './apply';
import { afterRefusal, type Ban, beforeAction, involvesBan, needsStrikes, spareHistory } from './ban';
import { quotaIdOf, servesAnother } from './history';
import type { Action, Outcome, Quota, Take, Usage } from './types';
import { FIXED_WINDOW, newUsage, SLIDING_LOG } from './usage';

/** The usages of one key under one limit. The last two are for a ban. */
export const COUNT = 0;
export const BANS = 1;
export const STRIKES = 2;

/** A store's side of one batch. All but the first member are about the operation that was selected last. */
export interface Ledger {
  select: (index: number) => Action;
  quota: () => Quota;
  ban: () => Ban;
  read: (usage: Usage, which: number) => void;
  /** What is written must not take effect before `commit`, if the operation is a linked take. */
  write: (usage: Usage, which: number) => void;
  answer: (outcome: Outcome) => void;
  /** Keeps the writes and the answers since the last commit. */
  commit: () => void;
  /** Drops them. */
  rollBack: () => void;
}

function readBan(ledger: Ledger, bans: Usage, strikes: Usage, ban: Ban, now: number): void {
  ledger.read(bans, BANS);
  if (needsStrikes(ban)) ledger.read(strikes, STRIKES);
  refresh(bans, FIXED_WINDOW, now);
  refresh(strikes, SLIDING_LOG, now);
}

function writeBan(ledger: Ledger, bans: Usage, strikes: Usage, ban: Ban): void {
  ledger.write(bans, BANS);
  if (needsStrikes(ban)) ledger.write(strikes, STRIKES);
}

/**
 * Applies operations in order. Linked takes are a group, and each of them is granted as much as the tightest. Each
 * count is read into `usage`.
 */
export function applyBatch(ledger: Ledger, size: number, now: number, usage: Usage): void {
  let groupStart = 0;
  let most = Infinity;
  for (let index = 0; index < size; index++) {
    const action = ledger.select(index);
    const quota = ledger.quota();
    const ban = ledger.ban();
    const hasBan = involvesBan(action, ban);
    ledger.read(usage, COUNT);
    let saves = mustSave(usage, action, now);
    let liftsBan = false;
    if (hasBan && action.kind !== 'take') {
      const bans = newUsage();
      const strikes = newUsage();
      refresh(usage, quota.algorithm, now);
      readBan(ledger, bans, strikes, ban, now);
      liftsBan = beforeAction(usage, bans, strikes, action, quota, now);
      writeBan(ledger, bans, strikes, ban);
    }
    const writtenAt = usage.at;
    const hasHistory =
      hasBan &&
      action.kind === 'take' &&
      usage.expiresAt > now &&
      servesAnother(usage, quota, quotaIdOf(quota), now);
    const outcome = apply(usage, action, quota, now, most);
    if (liftsBan) outcome.banChange = -1;
    const mustRestart = index > groupStart && outcome.granted < most;
    most = outcome.granted;
    if (mustRestart) {
      // The group starts again, with this take's smaller grant for all.
      ledger.rollBack();
      index = groupStart - 1;
    } else {
      if (hasBan && (hasHistory || outcome.retryAfterMs > 0) && outcome.blockedMs === 0) {
        const bans = newUsage();
        const strikes = newUsage();
        readBan(ledger, bans, strikes, ban, now);
        if (hasHistory) spareHistory(bans, writtenAt, quota, now);
        if (outcome.retryAfterMs > 0) afterRefusal(usage, bans, strikes, action as Take, outcome, quota, ban);
        writeBan(ledger, bans, strikes, ban);
        saves = true;
      }
      if (saves) ledger.write(usage, COUNT);
      ledger.answer(outcome);
      if (action.kind !== 'take' || !action.linked) {
        ledger.commit();
        groupStart = index + 1;
        most = Infinity;
      }
    }
  }
}
