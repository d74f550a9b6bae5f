import type { Operation, Outcome } from '../algorithms/types';
import { listOf } from '../store/contract';
import type { Maybe } from '../support/maybe';

/** A limiter's answer. A refusal is a value, never an exception. */
export interface Decision {
  allowed: boolean;
  limit: number;
  /** Never negative. */
  remaining: number;
  /** Until the whole allowance is back. */
  resetMs: number;
  /** 0 when allowed; Infinity when this cost can never pass. */
  retryAfterMs: number;
  /** Decided by the failure policy, without the store. */
  degraded: boolean;
  /** Set by a limiter in shadow mode on a request that it would have refused. */
  wouldRefuse?: true;
  /** With `limits`, each limit's own answer. The fields above are then the tightest's. */
  limits?: Record<string, Decision>;
}

/** A request for `cost` permits under one limit. It is a take with a count of 1, or of 0 to only look. */
export type Claim = Operation;

/** Whoever granted a claim, and so can take it back. `grant` is that grantor's own record of it. */
export interface Grantor<Grant = unknown> {
  refund(claim: Claim, grant: Grant, permits: number): Maybe<void>;
}

/** A decision that knows where it came from. That stays private, so logging one shows no key. */
export class Ruling implements Decision {
  declare allowed: boolean;
  declare limit: number;
  declare remaining: number;
  declare resetMs: number;
  declare retryAfterMs: number;
  declare degraded: boolean;
  declare wouldRefuse?: true;
  declare limits?: Record<string, Ruling>;
  readonly #claim: Claim;
  readonly #grantor: Grantor | undefined;
  readonly #grant: unknown;
  #refunded = 0;

  /** It is allowed if `retryAfterMs` is 0, and refundable if it has a grantor. */
  constructor(
    claim: Claim,
    remaining: number,
    resetMs: number,
    retryAfterMs: number,
    grantor?: Grantor,
    grant?: unknown,
  ) {
    this.allowed = retryAfterMs === 0;
    this.limit = claim.rule.limit;
    this.remaining = remaining;
    this.resetMs = resetMs;
    this.retryAfterMs = retryAfterMs;
    this.degraded = false;
    this.#claim = claim;
    this.#grantor = grantor;
    this.#grant = grant;
  }

  get claim(): Claim {
    return this.#claim;
  }

  /** The answer under each limit. */
  get parts(): readonly Ruling[] {
    return this.limits ? (this.#grant as Ruling[]) : listOf(this);
  }

  /** Gives back at most what was charged and has not yet come back. */
  refund(amount: number): Maybe<void> {
    const permits = Math.min(amount, this.#claim.cost - this.#refunded);
    if (!this.#grantor || permits === 0) return;
    this.#refunded += permits;
    return this.#grantor.refund(this.#claim, this.#grant, permits);
  }
}

/** The answer to the `index`th of the requests that were merged into one take. */
export function rulingOf(claim: Claim, outcome: Outcome, index: number, grantor: Grantor<Outcome>): Ruling {
  const { granted, remaining, resetMs } = outcome;
  if (index >= granted) return new Ruling(claim, remaining, resetMs, outcome.retryAfterMs);
  return new Ruling(claim, remaining + (granted - 1 - index) * claim.cost, resetMs, 0, grantor, outcome);
}

/** The refusal with the longest wait or, if all allow, the one with the least remaining. */
export function tightest(rulings: readonly Ruling[]): Ruling {
  return rulings.reduce((a, b) =>
    (b.retryAfterMs - a.retryAfterMs || a.remaining - b.remaining) > 0 ? b : a,
  );
}

const EACH_PART: Grantor<readonly Ruling[]> = {
  async refund(_claim, parts, permits) {
    await Promise.all(parts.map((part) => part.refund(permits)));
  },
};

/** One answer from the answers under several limits. */
export function combine(parts: readonly Ruling[]): Ruling {
  const { claim, remaining, resetMs, retryAfterMs } = tightest(parts);
  const ruling = new Ruling(claim, remaining, resetMs, retryAfterMs, EACH_PART, parts);
  ruling.limits = {};
  for (const part of parts) {
    ruling.degraded ||= part.degraded;
    ruling.limits[part.claim.rule.name] = part;
  }
  return ruling;
}
