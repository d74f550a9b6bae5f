import type { Ruling } from '../strategies/decision';
import { andThen, type Maybe } from '../support/maybe';

/** One of several charges that cannot share an atomic step. */
interface Step {
  /** The permits that the step's limit allows. */
  readonly limit: number;
  /** Whether it refused the same claim a moment ago. */
  readonly isRefusing: boolean;
  /** Charges if told to, and otherwise only looks. */
  decide(charge: boolean): Maybe<Ruling>;
}

/**
 * Charges each step in turn, and gives back what was taken if one refuses. A step that is refusing goes
 * first, and then the smallest limit, so that a client over its own limit holds no permits of a site-wide one.
 */
export function allOrNone(steps: readonly Step[]): Maybe<Ruling[]> {
  const precedence = steps.map(({ isRefusing, limit }) => (isRefusing ? -1 : limit));
  const order = steps.map((_, index) => index).sort((a, b) => precedence[a] - precedence[b]);
  const rulings: Ruling[] = new Array(steps.length);

  const giveBack = (ruling: Ruling): void => {
    if (!ruling.allowed) return;
    void ruling.refund(Infinity);
    for (const part of ruling.parts) {
      if (!part.wouldRefuse)
        part.remaining = Math.min(part.remaining + part.claim.cost, part.claim.rule.capacity);
    }
  };

  const from = (position: number, charge: boolean): Maybe<Ruling[]> => {
    if (position === order.length) return rulings;
    return andThen(steps[order[position]].decide(charge), (ruling) => {
      if (charge && !ruling.allowed) for (const index of order.slice(0, position)) giveBack(rulings[index]);
      rulings[order[position]] = ruling;
      return from(position + 1, charge && ruling.allowed);
    });
  };
  return from(0, true);
}
