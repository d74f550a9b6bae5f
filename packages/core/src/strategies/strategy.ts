import type { Operation, Rule } from '../algorithms/types';
import type { Store } from '../store/contract';
import type { Fleet } from '../store/fleet';
import type { Link } from '../store/link';
import type { Host } from '../support/host';
import type { Maybe } from '../support/maybe';
import type { Claim, Ruling } from './decision';
import { LocalCounter } from './local';

/** No ruling means that the store was needed and has failed: the failure policy decides. */
export type Answer = Maybe<Ruling | undefined>;

/** An answer that has to wait goes through this before its promise resolves, which saves a second promise. */
export type Finish = (ruling: Ruling | undefined, claim: Claim) => Ruling | undefined;

export const asItIs: Finish = (ruling) => ruling;

/** A strategy at work for one limiter. */
export interface Counter {
  take(claim: Claim, finish: Finish): Answer;
  /** Looks at the best count that there is, waiting for the store if need be. */
  peek(claim: Claim): Answer;
  /** Applies a block or a reset. False if the store did not take it. */
  overrule(operation: Operation): Maybe<boolean>;
  canTakeTogether?(claims: readonly Claim[]): boolean;
  /** Charges all or none in one atomic step. */
  takeTogether?(claims: readonly Claim[]): Answer;
  /** A refusal from the store whose time has not run out, to be upheld through an outage. */
  standingRefusal?(claim: Claim): Ruling | undefined;
  /** Throws if the strategy cannot keep its promise under this rule. */
  checkRule?(rule: Rule): void;
  /** Hands the store whatever is owed to it, and stops its timers. */
  close?(): void;
}

/** `link` is there with a shared store, and `fleet` too if the strategy needs it. */
interface StrategyContext {
  readonly store: Store;
  readonly host: Host;
  readonly link: Link | undefined;
  readonly fleet: Fleet | undefined;
}

export interface SharedContext extends StrategyContext {
  readonly link: Link;
  readonly fleet: Fleet;
}

/** How a limiter uses a shared store. One strategy can serve many limiters. */
export interface Strategy {
  readonly name: string;
  readonly needsFleet: boolean;
  /** It leaves a shared store alone, even if given one. */
  readonly isStoreless?: boolean;
  start(context: StrategyContext): Counter;
}

/** A strategy for a shared store. A memory store has no round trip to save, so it just counts. */
export function sharedStrategy(
  name: string,
  needsFleet: boolean,
  start: (context: SharedContext) => Counter,
): Strategy {
  return {
    name,
    needsFleet,
    start: (context) =>
      context.store.shared ? start(context as SharedContext) : new LocalCounter(context.store),
  };
}

/** The longest that an instance acts on what it last heard from the store about a key in use. */
export const LONGEST_PERIOD_MS = 1000;

/** A twentieth of the window, and a second at most: how long loans last and reports wait. */
export function periodOf(rule: Rule): number {
  return Math.min(LONGEST_PERIOD_MS, Math.ceil(rule.windowMs / 20));
}
