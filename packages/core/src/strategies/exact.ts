import type { Operation, Outcome } from '../algorithms/types';
import { listOf, refundOf, takeOf } from '../store/contract';
import type { Job } from '../store/lane';
import type { Link } from '../store/link';
import { checkOptions } from '../support/checks';
import type { Host } from '../support/host';
import { type Claim, combine, type Grantor, type Ruling, rulingOf } from './decision';
import { allAlike, Refusals } from './refusals';
import { type Answer, asItIs, type Counter, type Finish, type Strategy, sharedStrategy } from './strategy';

type Waiter = (ruling: Ruling | undefined) => void;

/** Identical requests that are waiting to be sent. They become one take, and are granted in order. */
class Merged implements Job {
  operations: readonly Operation[];
  readonly #claims: readonly Claim[];
  readonly #counter: ExactCounter;
  readonly #finish: Finish;
  readonly #waiters: Waiter[];
  #sentAt = 0;

  constructor(counter: ExactCounter, claims: readonly Claim[], finish: Finish, waiter: Waiter) {
    this.operations = claims;
    this.#claims = claims;
    this.#counter = counter;
    this.#finish = finish;
    this.#waiters = listOf(waiter);
  }

  /** Takes in a request if it is identical. */
  add(claims: readonly Claim[], finish: Finish, waiter: Waiter): boolean {
    return finish === this.#finish && allAlike(claims, this.#claims) && this.#waiters.push(waiter) > 0;
  }

  seal(now: number): void {
    const claims = this.#claims;
    this.#sentAt = now;
    this.#counter.stopMerging();
    if (this.#waiters.length === 1 && claims.length === 1) return;
    this.operations = claims.map((claim, i) => {
      const take = takeOf(claim, this.#waiters.length * claim.count);
      take.linked = i < claims.length - 1;
      return take;
    });
  }

  settle(outcomes: readonly Outcome[] | undefined, first: number): void {
    const claims = this.#claims;
    const waiters = this.#waiters;
    if (!outcomes) {
      this.#counter.stopMerging();
    } else if (outcomes[first].granted < waiters.length && claims[0].count > 0) {
      this.#counter.refusals.remember(claims, outcomes.slice(first, first + claims.length), this.#sentAt);
    } else if (outcomes[first].granted > 0) {
      for (const claim of claims) this.#counter.refusals.forget(claim);
    }
    for (let i = 0; i < waiters.length; i++)
      waiters[i](this.#finish(outcomes && this.#ruling(outcomes, first, i), claims[0]));
  }

  #ruling(outcomes: readonly Outcome[], first: number, index: number): Ruling {
    const claims = this.#claims;
    if (claims.length === 1) return rulingOf(claims[0], outcomes[first], index, this.#counter);
    return combine(
      claims.map((claim, part) => rulingOf(claim, outcomes[first + part], index, this.#counter)),
    );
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

  take(claim: Claim, finish: Finish): Answer {
    return this.refusals.repeat(claim) ?? this.#ask(listOf(claim), finish);
  }

  peek(claim: Claim): Answer {
    return this.#ask(listOf(claim), asItIs);
  }

  canTakeTogether(claims: readonly Claim[]): boolean {
    return this.#link.sharePartition(claims);
  }

  takeTogether(claims: readonly Claim[]): Answer {
    return this.refusals.repeatTogether(claims) ?? this.#ask(claims, asItIs);
  }

  standingRefusal(claim: Claim): Ruling | undefined {
    return this.refusals.standing(claim);
  }

  async refund(claim: Claim, outcome: Outcome, permits: number): Promise<void> {
    await this.overrule(refundOf(claim, outcome, permits));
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

  #ask(claims: readonly Claim[], finish: Finish): Answer {
    const { key } = claims[0];
    if (this.#link.isDown(key)) return undefined;
    return new Promise((resolve) => {
      if (this.#unsent.get(key)?.add(claims, finish, resolve)) return;
      const merged = new Merged(this, claims, finish, resolve);
      this.#unsent.set(key, merged);
      this.#link.submit(merged);
    });
  }
}

/** Every decision is the store's. The decisions of one event-loop turn share a round trip. */
export function exact(options: Record<string, never> = {}): Strategy {
  checkOptions('exact', options, []);
  return sharedStrategy('exact', false, ({ link, host }) => new ExactCounter(link, host));
}
