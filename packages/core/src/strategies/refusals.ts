import type { Outcome } from '../algorithms/types';
import type { Host } from '../support/host';
import { type Claim, combine, Ruling } from './decision';
import { PerKey } from './per-key';
import { LONGEST_PERIOD_MS } from './strategy';

/** What the store said of some claims. `outcome` is for the one that this is kept under. */
interface Refusal {
  readonly claims: readonly Claim[];
  readonly outcomes: readonly Outcome[];
  readonly outcome: Outcome;
  readonly cost: number;
  // The store decided between these two times.
  readonly sentAt: number;
  readonly heardAt: number;
}

function alike(a: Claim, b: Claim): boolean {
  return a.rule === b.rule && a.cost === b.cost && a.count === b.count && a.key === b.key;
}

export function allAlike(a: readonly Claim[], b: readonly Claim[]): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (!alike(a[i], b[i])) return false;
  return true;
}

/** The store's answer of `ageMs` ago, as it stands now. */
function aged(claim: Claim, { remaining, resetMs, retryAfterMs }: Outcome, ageMs: number): Ruling {
  const elapsed = Math.floor(ageMs);
  const waitMs = retryAfterMs === 0 ? 0 : Math.max(1, retryAfterMs - elapsed);
  return new Ruling(claim, remaining, Math.max(0, resetMs - elapsed), waitMs);
}

/**
 * Remembers the store's refusals, so that a flood is turned away without it. One is repeated until its
 * retry time and for a second at most, since another instance may have reset or refunded the key.
 */
export class Refusals {
  readonly #host: Host;
  readonly #refusals: PerKey<Refusal>;

  constructor(host: Host) {
    this.#host = host;
    this.#refusals = new PerKey(host, ({ heardAt, outcome }, now) => now >= heardAt + outcome.retryAfterMs);
  }

  remember(claims: readonly Claim[], outcomes: readonly Outcome[], sentAt: number): void {
    const heardAt = this.#host.now();
    outcomes.forEach((outcome, i) => {
      if (outcome.retryAfterMs === 0) return;
      this.#refusals.set(claims[i], { claims, outcomes, outcome, cost: claims[i].cost, sentAt, heardAt });
    });
  }

  forget(claim: Claim): void {
    this.#refusals.delete(claim);
  }

  repeat(claim: Claim): Ruling | undefined {
    const refusal = this.#refusals.get(claim);
    if (!refusal || refusal.claims.length > 1 || !alike(refusal.claims[0], claim)) return undefined;
    const ageMs = this.#age(refusal, LONGEST_PERIOD_MS);
    return ageMs === undefined ? undefined : aged(claim, refusal.outcome, ageMs);
  }

  repeatTogether(claims: readonly Claim[]): Ruling | undefined {
    for (const claim of claims) {
      const refusal = this.#refusals.get(claim);
      if (!refusal || !allAlike(refusal.claims, claims)) continue;
      const ageMs = this.#age(refusal, LONGEST_PERIOD_MS);
      if (ageMs !== undefined)
        return combine(claims.map((part, i) => aged(part, refusal.outcomes[i], ageMs)));
    }
    return undefined;
  }

  /** Without the store, a refusal stands for its whole time. */
  standing(claim: Claim): Ruling | undefined {
    const refusal = this.#refusals.get(claim);
    if (!refusal || claim.cost < refusal.cost) return undefined;
    const ageMs = this.#age(refusal, Infinity);
    return ageMs === undefined ? undefined : aged(claim, refusal.outcome, ageMs);
  }

  /** The time since it was heard, unless it may have run out. The store's clock drops a part of a millisecond. */
  #age({ outcome, sentAt, heardAt }: Refusal, longestMs: number): number | undefined {
    const now = this.#host.now();
    return now - sentAt < Math.min(outcome.retryAfterMs - 1, longestMs) ? now - heardAt : undefined;
  }
}
