import type { Operation, Outcome } from '../algorithms/types';
import { type Claim, type Grantor, type Ruling, rulingOf } from '../limiter/decision';
import { refundOperation } from '../store/contract';
import type { Job } from '../store/lane';
import type { Link } from '../store/link';
import type { Host } from '../support/host';
import type { Maybe } from '../support/maybe';
import { allAlike, Refusals } from './refusals';
import { type Answer, type Counter, type Strategy, sharedStrategy } from './strategy';

/** Hears one ruling, or one for each claim if there are several, or none if the store failed. */
type Waiter = (answer: Ruling | Ruling[] | undefined) => void;

/** Identical requests that are waiting to be sent. They become one take, and are granted in order. */
class Merged implements Job {
  readonly claims: readonly Claim[];
  operations: readonly Operation[];
  readonly #counter: ExactCounter;
  readonly #waiters: Waiter[];
  #sentAt = 0;

  constructor(counter: ExactCounter, claims: readonly Claim[], waiter: Waiter) {
    this.claims = claims;
    this.operations = claims;
    this.#counter = counter;
    this.#waiters = [waiter];
  }

  add(waiter: Waiter): void {
    this.#waiters.push(waiter);
  }

  seal(now: number): void {
    const { claims } = this;
    this.#sentAt = now;
    this.#counter.stopMerging();
    if (this.#waiters.length === 1 && claims.length === 1) return;
    const count = this.#waiters.length * claims[0].count;
    this.operations = claims.map((claim, i) => ({ ...claim, count, linked: i < claims.length - 1 }));
  }

  settle(outcomes: readonly Outcome[] | undefined, first: number): void {
    const { claims } = this;
    const counter = this.#counter;
    const waiters = this.#waiters;
    if (!outcomes) {
      counter.stopMerging();
      for (const waiter of waiters) waiter(undefined);
      return;
    }
    if (outcomes[first].granted < waiters.length && claims[0].count > 0) {
      counter.refusals.remember(claims, outcomes.slice(first, first + claims.length), this.#sentAt);
    }
    for (let i = 0; i < waiters.length; i++) {
      if (claims.length === 1) waiters[i](rulingOf(claims[0], outcomes[first], i, counter));
      else waiters[i](claims.map((claim, part) => rulingOf(claim, outcomes[first + part], i, counter)));
    }
  }
}

/** Asks the store for every decision, but for those that it has just refused. */
export class ExactCounter implements Counter, Grantor<Outcome> {
  readonly refusals: Refusals;
  readonly #link: Link;
  #unsent = new Map<string, Merged>();

  constructor(link: Link, host: Host) {
    this.#link = link;
    this.refusals = new Refusals(host);
  }

  take(claim: Claim): Answer {
    return this.refusals.repeat(claim) ?? (this.#ask([claim]) as Answer);
  }

  peek(claim: Claim): Answer {
    return this.#ask([claim]) as Answer;
  }

  canTakeTogether(claims: readonly Claim[]): boolean {
    return this.#link.sharePartition(claims);
  }

  takeTogether(claims: readonly Claim[]): Maybe<Ruling[] | undefined> {
    return this.refusals.repeatTogether(claims) ?? (this.#ask(claims) as Maybe<Ruling[] | undefined>);
  }

  standingRefusal(claim: Claim): Ruling | undefined {
    return this.refusals.standing(claim);
  }

  async refund(claim: Claim, outcome: Outcome, permits: number): Promise<void> {
    await this.overrule(refundOperation(claim, outcome, permits));
  }

  /** Later requests neither overtake the operation by merging, nor repeat a refusal from before it. */
  async overrule(operation: Operation): Promise<boolean> {
    this.#unsent.delete(operation.key);
    this.refusals.forget(operation);
    const outcome = await this.#link.ask(operation);
    if (outcome) this.refusals.forget(operation);
    return outcome !== undefined;
  }

  /** A new map, since deleting from a long-lived one keeps the garbage collector busier than all else here. */
  stopMerging(): void {
    if (this.#unsent.size > 0) this.#unsent = new Map();
  }

  #ask(claims: readonly Claim[]): Promise<unknown> | undefined {
    const { key } = claims[0];
    if (this.#link.isDown(key)) return undefined;
    return new Promise((resolve) => {
      const unsent = this.#unsent.get(key);
      if (unsent && allAlike(unsent.claims, claims)) return unsent.add(resolve);
      const merged = new Merged(this, claims, resolve);
      this.#unsent.set(key, merged);
      this.#link.submit(merged);
    });
  }
}

/** Every decision is the store's. The decisions of one event-loop turn share a round trip. */
export function exact(): Strategy {
  return sharedStrategy('exact', false, ({ link, host }) => new ExactCounter(link, host));
}
