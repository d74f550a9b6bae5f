import type { Rule } from '../algorithms/types';
import { checkOptions, numberBetween } from '../support/checks';
import type { Claim } from './decision';
import {
  type Answer,
  type Finish,
  periodOf,
  type SharedContext,
  type Strategy,
  sharedStrategy,
} from './strategy';
import { type Tally, TallyCounter } from './tallies';

interface TieredOptions {
  /** The part of its limit, from 0 to 1, past which a key asks the store. Default 0.5. */
  threshold?: number;
}

class TieredCounter extends TallyCounter {
  readonly #threshold: number;

  constructor(context: SharedContext, threshold: number) {
    super(context);
    this.#threshold = threshold;
  }

  protected periodMs(rule: Rule): number {
    return periodOf(rule);
  }

  protected allowance({ claim, free }: Tally, instances: number): number {
    return Math.floor((free - claim.rule.capacity * (1 - this.#threshold)) / instances);
  }

  protected fits({ unheard }: Tally, cost: number, allowance: number): boolean {
    return allowance > 0 && unheard + cost <= allowance;
  }

  protected beyondAllowance(claim: Claim, _tally: Tally, _now: number, finish: Finish): Answer {
    return this.exact.take(claim, finish);
  }
}

/** Passes keys far under their limit locally; only those near it ask the store. Overshoots by a stated bound. */
export function tiered(options: TieredOptions = {}): Strategy {
  checkOptions('tiered', options, ['threshold']);
  const threshold = numberBetween('threshold', options.threshold ?? 0.5, 0, 1);
  return sharedStrategy('tiered', true, (context) => new TieredCounter(context, threshold));
}
