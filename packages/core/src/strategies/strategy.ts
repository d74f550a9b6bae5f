import type { MemberOptions } from '../remote/member';
import type { Rule, Store } from '../store/contract';
import type { Counter } from './model';

export const FAILURE_POLICIES = ['estimate', 'local', 'split', 'allow', 'deny'] as const;
export type FailurePolicy = (typeof FAILURE_POLICIES)[number];

export interface StrategyContext extends Omit<MemberOptions, 'needsRank' | 'onLifted' | 'sweep'> {
  /** The scope of the limiter's blocks. */
  readonly id: string;
  readonly store: Store;
  readonly policy: FailurePolicy;
}

/** How a limiter uses a shared store. One strategy can serve many limiters. */
export interface Strategy {
  readonly name: string;
  /** It leaves a shared store alone, even if given one. */
  readonly isStoreless?: boolean;
  start(context: StrategyContext): Counter;
}

/** The longest that an instance acts on what it last heard from the store about a key in use. */
export const LONGEST_PERIOD_MS = 1000;
/** Under this, a share or an idle loan would be a noticeable part of the limit, so the store decides. */
export const SMALLEST_SHARED_CAPACITY = 100;

/** A twentieth of the window, and a second at most: how long loans last and reports wait. */
export function periodOf(rule: Rule): number {
  return Math.min(LONGEST_PERIOD_MS, Math.ceil(rule.windowMs / 20));
}
