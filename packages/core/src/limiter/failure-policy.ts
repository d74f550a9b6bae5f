import type { Operation } from '../algorithms/types';
import { operation } from '../store/contract';
import type { Fleet } from '../store/fleet';
import { MemoryStore } from '../store/memory';
import { type Claim, Ruling } from '../strategies/decision';
import { LocalCounter, ShareCounter } from '../strategies/local';
import { PerKey } from '../strategies/per-key';
import type { Counter } from '../strategies/strategy';
import type { Host } from '../support/host';

export const FAILURE_POLICIES = ['local', 'split', 'allow', 'deny'] as const;
export type FailurePolicy = (typeof FAILURE_POLICIES)[number];

/** About how long it takes to notice that the store is back. */
const DENIED_RETRY_MS = 1000;

/** Decides while the store does not. */
export class Fallback {
  /** Holds the counts of an outage. */
  readonly #local: LocalCounter;
  readonly #host: Host;
  readonly #policy: FailurePolicy;
  readonly #counter: Counter;
  /** When each block in `#local` ends. */
  #blocks: PerKey<number> | undefined;

  constructor(policy: FailurePolicy, counter: Counter, host: Host, fleet: Fleet | undefined) {
    const memory = new MemoryStore(host.wallTime);
    this.#host = host;
    this.#local =
      policy === 'split' ? new ShareCounter(memory, () => fleet?.place, 1) : new LocalCounter(memory);
    this.#policy = policy;
    this.#counter = counter;
  }

  take(claim: Claim): Ruling {
    const ruling = this.#decide(claim);
    ruling.degraded = true;
    return ruling;
  }

  /** Keeps a block or a reset, so that it holds through an outage. */
  overrule(overruling: Operation): void {
    this.#local.overrule(overruling);
  }

  /** From now on, a block ends if the store lets its key through. */
  watchForLifting(overruling: Operation): void {
    if (overruling.offsetMs === 0) return;
    this.#blocks ??= new PerKey(this.#host, (endsAt, now) => now >= endsAt);
    this.#blocks.set(overruling, this.#host.now() + overruling.offsetMs);
  }

  /** A key that the store lets through is not blocked: another instance has lifted that. */
  noteAdmission(ruling: Ruling): void {
    if (!this.#blocks) return;
    for (const { claim } of ruling.parts) {
      if (this.#blocks.get(claim) === undefined) continue;
      this.#blocks.delete(claim);
      this.#local.overrule(operation('block', claim.rule, claim.key, 0, 0));
    }
  }

  #decide(claim: Claim): Ruling {
    if (this.#policy === 'allow') return new Ruling(claim, claim.rule.capacity, 0, 0);
    if (this.#policy === 'deny') return new Ruling(claim, 0, DENIED_RETRY_MS, DENIED_RETRY_MS);
    const ruling = this.#counter.standingRefusal?.(claim) ?? this.#local.take(claim);
    // A cost too large for this instance's share can still pass once the store is back.
    if (ruling.retryAfterMs === Infinity && Math.max(1, claim.cost) <= claim.rule.capacity) {
      ruling.retryAfterMs = DENIED_RETRY_MS;
      ruling.resetMs = Math.max(ruling.resetMs, DENIED_RETRY_MS);
    }
    return ruling;
  }
}
