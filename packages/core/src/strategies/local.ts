import type { Outcome } from '../algorithms/types';
import type { FleetRank, LocalStore, Operation, Rule } from '../store/contract';
import { ControlCache } from '../store/controls';
import type { Host } from '../support/host';
import type { Maybe } from '../support/maybe';
import { banControlOf, combine, decisionOf } from './decision';
import {
  type Charged,
  type Counter,
  type Grantor,
  LimiterDecision,
  type OnDecided,
  type PermitRequest,
  type Requests,
} from './model';

const controlsByStore = /* @__PURE__ */ new WeakMap<LocalStore, ControlCache>();

/** Turns each rule into this instance's share of it. */
export interface Shares {
  of(rule: Rule): Rule;
  /** Throws if a rule cannot be shared out. */
  check(rule: Rule): void;
}

/** The wall clock that a memory store goes by, without its steps back. */
function forwardClock(host: Host): () => number {
  let offset = 0;
  let lastWallTime = 0;
  let lastNow = 0;
  return () => {
    const wallTime = host.wallTime();
    const now = host.now();
    if (wallTime < lastWallTime) offset += lastWallTime - wallTime + Math.max(0, Math.floor(now - lastNow));
    lastWallTime = wallTime;
    lastNow = now;
    return wallTime + offset;
  };
}

/** Counts in this process's memory. */
export class MemoryCounter implements Counter, Grantor<Outcome> {
  readonly controls: ControlCache;
  readonly remote = undefined;
  readonly #store: LocalStore;
  readonly #shares: Shares | undefined;

  constructor(store: LocalStore, host: Host, shares?: Shares) {
    this.#store = store;
    this.#shares = shares;
    this.controls = controlsByStore.get(store) ?? new ControlCache(forwardClock(host), false);
    controlsByStore.set(store, this.controls);
  }

  /** Another limiter on the same memory may enforce other shares. */
  groupOf(): object {
    return this.#shares ?? this.#store;
  }

  take(requests: Requests, onDecided: OnDecided): Maybe<LimiterDecision> {
    if (requests.length === 1) return onDecided(this.peek(requests[0]), requests);
    const takes = requests.map((request, i) => {
      const take = request.copy(request.count, this.#ruleOf(request));
      take.linked = i < requests.length - 1;
      return take;
    });
    const outcomes = this.#store.applyBatch(takes);
    const parts = requests.map((request, i) =>
      decisionOf(request, this.#noteBan(request, outcomes[i]), 0, this),
    );
    return onDecided(combine(parts), requests);
  }

  peek(request: PermitRequest): LimiterDecision {
    const take = this.#shares ? request.copy(request.count, this.#ruleOf(request)) : request;
    return decisionOf(request, this.apply(take), 0, this);
  }

  charge(request: PermitRequest): Charged {
    const { key, cost } = request;
    const outcome = this.apply({
      kind: 'charge',
      rule: this.#ruleOf(request),
      key,
      permits: cost,
      agoMs: 0,
      cost: 0,
    });
    return { decision: new LimiterDecision(request, outcome.remaining, outcome.resetMs, 0, this, outcome) };
  }

  refund(request: PermitRequest, receipt: Outcome, permits: number): void {
    this.apply({ kind: 'refund', rule: this.#ruleOf(request), key: request.key, permits, receipt });
  }

  apply(operation: Operation): Outcome {
    return this.#noteBan(operation, this.#store.apply(operation));
  }

  checkRule(rule: Rule): void {
    this.#shares?.check(rule);
  }

  clear(id: string): void {
    this.#store.clear(id);
  }

  #ruleOf({ rule }: PermitRequest): Rule {
    return this.#shares ? this.#shares.of(rule) : rule;
  }

  #noteBan(operation: Operation, outcome: Outcome): Outcome {
    if (outcome.banChange !== 0) this.controls.set(banControlOf(operation, outcome));
    return outcome;
  }
}

/** One instance's part of `total`. The lowest ranks share the remainder, so that the parts add up. */
export function shareOf(total: number, headroom: number, { rank, size }: FleetRank): number {
  // The nudge keeps 100 × 1.15 from being 114.
  const whole = Math.floor(total * headroom + 1e-6);
  return Math.floor(whole / size) + (rank < whole % size ? 1 : 0);
}

/** The rule that one instance enforces. */
export function shareRule(rule: Rule, headroom: number, place: FleetRank): Rule {
  const limit = shareOf(rule.limit, headroom, place);
  return { ...rule, limit, capacity: limit === 0 ? 0 : shareOf(rule.capacity, headroom, place) };
}

export const ALONE: FleetRank = { rank: 0, size: 1 };
