import type { Fleet } from '../store/fleet';
import { DEFAULT_MAX_KEYS, MemoryStore } from '../store/memory';
import { LocalCounter, ShareCounter } from '../strategies/local';
import type { Counter } from '../strategies/strategy';
import type { Host } from '../support/host';
import { type Claim, Ruling } from './decision';

export const FAILURE_POLICIES = ['local', 'split', 'allow', 'deny'] as const;
export type FailurePolicy = (typeof FAILURE_POLICIES)[number];

/** About how long it takes to notice that the store is back. */
const DENIED_RETRY_MS = 1000;

/** Decides while the store does not. */
export class Fallback {
  /** Holds the counts of an outage. */
  readonly local: LocalCounter;
  readonly #policy: FailurePolicy;
  readonly #counter: Counter;

  constructor(policy: FailurePolicy, counter: Counter, host: Host, fleet: Fleet | undefined) {
    const memory = new MemoryStore(DEFAULT_MAX_KEYS, host.wallTime);
    this.local =
      policy === 'split' ? new ShareCounter(memory, () => fleet?.place, 1) : new LocalCounter(memory);
    this.#policy = policy;
    this.#counter = counter;
  }

  take(claim: Claim): Ruling {
    const ruling = this.#decide(claim);
    ruling.degraded = true;
    return ruling;
  }

  #decide(claim: Claim): Ruling {
    if (this.#policy === 'allow') return new Ruling(claim, claim.rule.capacity, 0, 0);
    if (this.#policy === 'deny') return new Ruling(claim, 0, DENIED_RETRY_MS, DENIED_RETRY_MS);
    const ruling = this.#counter.standingRefusal?.(claim) ?? this.local.take(claim);
    // A cost too large for this instance's share can still pass once the store is back.
    if (ruling.retryAfterMs === Infinity && Math.max(1, claim.cost) <= claim.rule.capacity) {
      ruling.retryAfterMs = DENIED_RETRY_MS;
      ruling.resetMs = Math.max(ruling.resetMs, DENIED_RETRY_MS);
    }
    return ruling;
  }
}
