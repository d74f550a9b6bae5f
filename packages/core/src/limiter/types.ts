import type { Stats } from '../stats/recorder';
import type { Decision, DecisionOf } from '../strategies/model';
import type { Period, ResetsOn } from '../support/calendar';
import type { Duration } from '../support/checks';
import type { Block } from './controls';
import type { Key } from './keys';

/** One value or, with several limits, a value for some of them by name. */
export type PerLimit<Value, Name extends string = string> =
  Value | ([Name] extends [never] ? never : { readonly [Each in Name]?: Value | undefined });

/** What replaces the limiter's own settings for one call. With the names in `limits`, a value may be given by name. */
export interface RuleOptions<Name extends string = never> {
  limit?: PerLimit<number, Name> | undefined;
  window?: PerLimit<Duration, Name> | undefined;
  period?: PerLimit<Period, Name> | undefined;
  timeZone?: PerLimit<string, Name> | undefined;
  resetsOn?: PerLimit<ResetsOn, Name> | undefined;
}

export interface ConsumeOptions<Name extends string = never> extends RuleOptions<Name> {
  /** A whole number of permits. Default 1. */
  cost?: PerLimit<number, Name> | undefined;
}

export interface WaitOptions<Name extends string = never> extends ConsumeOptions<Name> {
  /** Give up rather than wait longer than this. */
  maxWait?: Duration | undefined;
  signal?: AbortSignal | undefined;
  /** Among the calls that wait in this process, higher ones go first. Default 0. */
  priority?: number | undefined;
}

export interface CloseOptions {
  /** The longest wait for work that holds a slot or is inside `run`. Default `'10s'`. */
  maxWait?: Duration | undefined;
}

export interface OverrideOptions<Name extends string = string> {
  limit: PerLimit<number, Name>;
  /** How long it lasts. Default `'366d'`, which is the longest. */
  for?: Duration | undefined;
}

/** `Name` is the names in its `limits`. */
export interface Limiter<Name extends string = string> {
  /** Charges the key if it has room. */
  consume(key: Key, options?: ConsumeOptions<Name>): Promise<DecisionOf<Name>>;
  /** Tells whether `consume` would pass, and charges nothing. */
  peek(key: Key, options?: ConsumeOptions<Name>): Promise<DecisionOf<Name>>;
  /** Waits until the key has room, then charges it. */
  wait(key: Key, options?: WaitOptions<Name>): Promise<DecisionOf<Name>>;
  /** Waits, runs `work`, and releases its slots whatever happens. Rejects with a `RateLimitError` if it gave up. */
  run<T>(
    key: Key,
    work: (decision: DecisionOf<Name>) => T | PromiseLike<T>,
    options?: WaitOptions<Name>,
  ): Promise<T>;
  /** Gives back all or part of a charge, unless its window is over. */
  refund(decision: Decision, amount?: PerLimit<number, Name>): Promise<void>;
  /** Replaces what a decision reserved by the true cost. Going up always succeeds. It ignores `undefined`. */
  settle(decision: Decision | undefined, cost: PerLimit<number, Name>): Promise<void>;
  /** Records permits that are already spent, even past the limit. */
  charge(key: Key, cost: PerLimit<number, Name>, options?: RuleOptions<Name>): Promise<void>;
  /** Frees the slots that a decision holds. */
  release(decision: Decision): Promise<void>;
  /** Forgets the key's usage and its past bans, and lifts its block. */
  reset(key: Key): Promise<void>;
  /** Refuses the key for a time, which may outlast the window. It never shortens a block, but `'0s'` lifts one. */
  block(key: Key, duration: Duration): Promise<void>;
  /** Lifts the key's block or ban, and keeps its usage. */
  unblock(key: Key): Promise<void>;
  /** The blocks and bans in force. */
  blocks(): Promise<Block[]>;
  /** Sets the key's limit on every instance. `null` removes the override. */
  override(key: Key, options: OverrideOptions<Name> | null): Promise<void>;
  /** The same for every key without an override of its own. */
  overrideAll(options: OverrideOptions<Name> | null): Promise<void>;
  /** Forgets every count, block and override of a limiter in memory, as between tests. */
  clear(): Promise<void>;
  stats(): Stats;
  /** Turns new calls away, waits for work in progress, and hands the store what is owed to it. The store's client stays open. */
  close(options?: CloseOptions): Promise<void>;
}

/** `run` gave up waiting. */
export class RateLimitError extends Error {
  override readonly name = 'RateLimitError';
  readonly decision: Decision;

  constructor(limiter: string, decision: Decision) {
    const why =
      decision.retryAfterMs === Infinity ? 'will never have room for this cost' : 'has no room in time';
    super(`spillway: limiter "${limiter}" ${why}`);
    this.decision = decision;
  }
}
