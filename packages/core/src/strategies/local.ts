import type { Operation, Outcome, Rule } from '../algorithms/types';
import { type LocalStore, type Place, refundOf, takeOf } from '../store/contract';
import { type Claim, combine, type Grantor, type Ruling, rulingOf } from './decision';
import type { Counter } from './strategy';

/** Counts in this process's memory. */
export class LocalCounter implements Counter, Grantor<Outcome> {
  readonly #store: LocalStore;

  constructor(store: LocalStore) {
    this.#store = store;
  }

  take(claim: Claim): Ruling {
    return rulingOf(claim, this.#store.apply(this.enforced(claim)), 0, this);
  }

  peek(claim: Claim): Ruling {
    return this.take(claim);
  }

  canTakeTogether(): boolean {
    return true;
  }

  takeTogether(claims: readonly Claim[]): Ruling {
    const outcomes = this.#store.applyTogether(claims.map((claim) => this.enforced(claim)));
    return combine(claims.map((claim, i) => rulingOf(claim, outcomes[i], 0, this)));
  }

  refund(claim: Claim, outcome: Outcome, permits: number): void {
    this.#store.apply(refundOf(this.enforced(claim), outcome, permits));
  }

  overrule(operation: Operation): boolean {
    this.#store.apply(operation);
    return true;
  }

  /** The claim as this process enforces it. */
  protected enforced(claim: Claim): Claim {
    return claim;
  }
}

/** One instance's part of `total`. The lowest ranks share the remainder, so that the parts add up. */
export function shareOf(total: number, headroom: number, { rank, size }: Place): number {
  // The nudge keeps 100 × 1.15 from being 114.
  const whole = Math.floor(total * headroom + 1e-6);
  return Math.floor(whole / size) + (rank < whole % size ? 1 : 0);
}

const ALONE: Place = { rank: 0, size: 1 };

/** Enforces this instance's share of each limit. */
export class ShareCounter extends LocalCounter {
  readonly #place: () => Place | undefined;
  readonly #headroom: number;
  readonly #shares = new WeakMap<Rule, { place: Place; rule: Rule }>();

  constructor(store: LocalStore, place: () => Place | undefined, headroom: number) {
    super(store);
    this.#place = place;
    this.#headroom = headroom;
  }

  protected override enforced(claim: Claim): Claim {
    const place = this.#place() ?? ALONE;
    let share = this.#shares.get(claim.rule);
    if (share?.place !== place) {
      const limit = shareOf(claim.rule.limit, this.#headroom, place);
      const capacity = limit === 0 ? 0 : shareOf(claim.rule.capacity, this.#headroom, place);
      share = { place, rule: { ...claim.rule, limit, capacity } };
      this.#shares.set(claim.rule, share);
    }
    return takeOf(claim, claim.count, share.rule);
  }
}
