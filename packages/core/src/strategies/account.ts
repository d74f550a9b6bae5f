import type { Operation, Outcome, Rule } from '../algorithms/types';
import { type Claim, Ruling } from './decision';
import { LONGEST_PERIOD_MS } from './strategy';

export interface Loan {
  left: number;
  /** On this process's clock, and no later than the time at which the store recorded the loan. */
  expiresAt: number;
  readonly outcome: Outcome;
}

/** Requests within one term that make a key worth a loan. */
const HOT_REQUESTS = 4;
/** No instance holds more than this part of a limit on the chance of needing it. */
const LARGEST_LOAN = 1 / 8;
/** The next loan is asked for when this part of the newest one's permits or time is left. */
const LOW_WATER = 1 / 4;

/** One key's loans under `lease()`, and the recent demand that sizes them. */
export class Account {
  /** The rule that claims come with, and the one that the store enforces. */
  readonly asked: Rule;
  readonly rule: Rule;
  readonly key: string;
  readonly termMs: number;
  readonly waiting: { claim: Claim; resolve(ruling: Ruling | undefined): void }[] = [];
  isBorrowing = false;
  #loans: Loan[] = [];
  #termStart: number;
  #requests = 0;
  #demand = 0;
  #lastRequests = 0;
  #lastDemand = 0;
  #heard: Outcome | undefined;
  #heardAt = 0;
  #lowWater = 0;
  #renewAt = 0;
  /** After the store ran dry for `#dryCost`, it is not asked again before this time. */
  #dryUntil = -Infinity;
  #dryCost = 0;

  constructor(claim: Claim, rule: Rule, termMs: number, now: number) {
    this.asked = claim.rule;
    this.rule = rule;
    this.key = claim.key;
    this.termMs = termMs;
    this.#termStart = now;
  }

  get isHot(): boolean {
    return Math.max(this.#requests, this.#lastRequests) >= HOT_REQUESTS;
  }

  get hasLoans(): boolean {
    return this.#loans.length > 0;
  }

  /** The permits to borrow: a term's demand, and at least enough for those who are waiting. */
  get wanted(): number {
    const expected = Math.min(Math.max(this.#demand, this.#lastDemand), this.rule.capacity * LARGEST_LOAN);
    const waiting = this.waiting.reduce((sum, { claim }) => sum + claim.cost, 0);
    return Math.min(Math.max(expected, waiting, 1), this.rule.capacity);
  }

  /** What the store last had, and what this instance holds. */
  get remaining(): number {
    let remaining = this.#heard?.remaining ?? 0;
    for (const loan of this.#loans) remaining += loan.left;
    return Math.min(remaining, this.rule.capacity);
  }

  isDormant(now: number): boolean {
    const isRefused = now < this.#heardAt + (this.#heard?.retryAfterMs ?? 0) || now < this.#dryUntil;
    return !this.hasLoans && !this.isBorrowing && !isRefused && now - this.#termStart >= 2 * this.termMs;
  }

  resetMs(now: number): number {
    return Math.max(0, Math.ceil(this.#heardAt + (this.#heard?.resetMs ?? 0) - now));
  }

  noteDemand(cost: number, now: number): void {
    const elapsed = now - this.#termStart;
    if (elapsed >= this.termMs) {
      const isRecent = elapsed < 2 * this.termMs;
      this.#lastRequests = isRecent ? this.#requests : 0;
      this.#lastDemand = isRecent ? this.#demand : 0;
      this.#requests = 0;
      this.#demand = 0;
      this.#termStart = now;
    }
    this.#requests++;
    this.#demand += cost;
  }

  loanFor(cost: number, now: number): Loan | undefined {
    for (const loan of this.#loans) if (loan.left >= cost && now < loan.expiresAt) return loan;
    return undefined;
  }

  isRunningLow(now: number): boolean {
    const isLow = now >= this.#renewAt || this.#loans[this.#loans.length - 1].left <= this.#lowWater;
    return isLow && !this.isBorrowing && now >= this.#dryUntil && this.isHot;
  }

  /** Refuses while the store is known to be dry. A `standing` refusal lasts until the store's own retry time. */
  refusal(claim: Claim, now: number, standing: boolean): Ruling | undefined {
    if (!this.#heard || claim.cost < this.#dryCost) return undefined;
    const retryAt = this.#heardAt + this.#heard.retryAfterMs;
    if (now >= (standing ? retryAt : this.#dryUntil)) return undefined;
    const resetMs = this.resetMs(now);
    // The store's retry time was for a smaller cost; by the reset there is room for any.
    const waitMs = Math.max(retryAt - now, this.#dryUntil - now, claim.cost > this.#dryCost ? resetMs : 0);
    return new Ruling(claim, this.#heard.remaining, resetMs, Math.ceil(waitMs));
  }

  /** Takes in the store's answer to a borrowing, and returns the loan if there is one. */
  receive({ cost, count }: Operation, outcome: Outcome, sentAt: number, now: number): Loan | undefined {
    const pauseMs = Math.min(LONGEST_PERIOD_MS, Math.max(outcome.retryAfterMs, this.termMs / 2));
    this.#heard = outcome;
    this.#heardAt = now;
    this.#dryCost = cost;
    this.#dryUntil = outcome.granted < count ? now + pauseMs : -Infinity;
    if (outcome.granted === 0) return undefined;
    // The store's clock drops a part of a millisecond.
    const loan = { left: outcome.granted * cost, expiresAt: sentAt + outcome.offsetMs - 1, outcome };
    this.#lowWater = loan.left * LOW_WATER;
    this.#renewAt = loan.expiresAt - this.termMs * LOW_WATER;
    this.#loans.push(loan);
    return loan;
  }

  /** Removes and returns the loans that had expired by `time`. */
  closeLoans(time: number): Loan[] {
    const closed = this.#loans.filter((loan) => loan.expiresAt <= time);
    this.#loans = this.#loans.filter((loan) => loan.expiresAt > time);
    for (const loan of closed) loan.expiresAt = -Infinity;
    return closed;
  }
}
