// What follows an admission: `countIf` and `resetIf` at the status, and the release of slots and places at the end.

import { holdsSlots, refund, release } from '../limiter/charges';
import { clearCount } from '../limiter/controls';
import type { RateLimiter } from '../limiter/limiter';
import type { LimiterDecision } from '../strategies/model';
import { onAbort, type Signal } from '../support/abort';
import { OptionError } from '../support/checks';
import { systemHost } from '../support/host';
import { messageOf } from '../support/logger';
import { all, andThen, type Maybe } from '../support/maybe';
import { INTERRUPTED } from './endings';
import type { Callback } from './request-reader';

/** Calls a user's callback with the request and its response. */
type Ask = (callback: Callback) => Maybe<unknown>;

/**
 * Applies the callbacks that judge a response. It gives a promise only if it must wait, and never fails. A request that
 * a later middleware refused has proved nothing, so only one that `wasHandled` can clear a count.
 */
export type StatusCheck = (
  decision: LimiterDecision,
  ask: Ask,
  wasHandled: boolean,
) => Promise<void> | undefined;

/** Gives nothing if there is neither a `countIf` nor a `resetIf`. */
export function readStatusCheck(
  limiter: RateLimiter,
  { countIf, resetIf }: { countIf?: Callback; resetIf?: Callback },
): StatusCheck | undefined {
  const resets = limiter.limits.map(({ input, holdMs }) =>
    holdMs ? undefined : ((input.resetIf as Callback | undefined) ?? resetIf),
  );
  const resetIfs = [...new Set(resets)].filter((callback) => callback !== undefined);
  if (resetIf && limiter.limits.every(({ holdMs }) => holdMs))
    throw new OptionError('resetIf', 'cannot stand beside concurrent');
  if (!countIf && resetIfs.length === 0) return undefined;

  function attempt(option: string, step: () => Maybe<unknown>): Maybe<unknown> {
    const log = (error: unknown): void =>
      limiter.settings.logger.error(`${option} failed, so the charge is kept: ${messageOf(error)}`);
    try {
      const done = step();
      return done instanceof Promise ? done.catch(log) : undefined;
    } catch (error) {
      return log(error);
    }
  }

  const clear = ({ parts }: LimiterDecision, callback: Callback): Maybe<unknown> =>
    all(parts.map((part, i) => resets[i] === callback && clearCount(part)));

  return (decision, ask, wasHandled) => {
    // Had a limit on trial been live, the handler would not have run.
    if (decision.wouldRefuse) return undefined;
    const done = all([
      countIf && attempt('countIf', () => andThen(ask(countIf), (yes) => yes || refund(decision))),
      ...resetIfs.map(
        (callback) =>
          wasHandled &&
          attempt('resetIf', () => andThen(ask(callback), (yes) => yes && clear(decision, callback))),
      ),
    ]);
    return done instanceof Promise ? done.then(() => {}) : undefined;
  };
}

/**
 * Calls `free` once: when the returned function is called or, failing that, `holdMs` after `signal` aborts. So a
 * client gains nothing by leaving, and a handler that never answers it holds nothing for good.
 */
export function freeAtEnd(signal: Signal, holdMs: number, free: () => void): () => void {
  let isFree = false;
  let stopWaiting: (() => void) | undefined;
  const end = (): void => {
    if (isFree) return;
    isFree = true;
    stopWaiting?.();
    free();
  };
  const startHold = (): void => {
    stopWaiting?.();
    if (signal.reason === INTERRUPTED) end();
    else stopWaiting = systemHost.after(holdMs, end, true);
  };
  if (signal.aborted) startHold();
  else stopWaiting = onAbort(signal, startHold);
  return end;
}

/** Keeps a decision's slots until its request ends. Adds to `ends` what to call then, and resolves once the store knows. */
export function holdSlots(
  { parts }: LimiterDecision,
  signal: Signal,
  ends: (() => void)[],
): Promise<unknown> {
  const hold = (part: LimiterDecision): Promise<unknown> =>
    new Promise((resolve) => {
      ends.push(freeAtEnd(signal, part.request.limit.holdMs as number, () => resolve(release(part))));
    });
  return Promise.all(parts.filter(holdsSlots).map(hold));
}
