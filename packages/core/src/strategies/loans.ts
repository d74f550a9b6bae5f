import type { Outcome } from '../algorithms/types';
import type { Rule } from '../store/contract';
import type { PermitRequest } from './model';
import { type KeyRecord, LONGEST_PERIOD_MS } from './records';

export interface Loan {
  left: number;
  /** On this process's clock, and no later than the time at which the store recorded the loan. */
  expiresAt: number;
  readonly receipt: Outcome;
}

/** Requests within one term that make a key worth a loan. */
const HOT_REQUESTS = 4;
/** No instance holds more than this part of a limit on the chance of needing it. */
const LARGEST_LOAN = 1 / 8;
/** The next loan is asked for when this part of the newest one's permits or time is left. */
const LOW_WATER = 1 / 4;

/** Most keys are cold, and share this. */
const NO_LOANS: readonly Loan[] = [];

/** One key's loans under `lease()`, and the recent demand that sizes them. */
export class Loans {
  readonly request: PermitRequest;
  readonly rule: Rule;
  readonly termMs: number;
  /** Has the answer to the last borrowing. */
  record!: KeyRecord;
  /** Pending while a loan is asked for. Requests with a cost of `awaited` in all wait for it. */
  borrowing: Promise<void> | undefined;
  awaited = 0;
  /** After the store ran out at `borrowedCost`, it is not asked again before this time. */
  exhaustedUntil = -Infinity;
  borrowedCost = 0;
  #loans: readonly Loan[] = NO_LOANS;
  #termStart: number;
  #requests = 0;
  #demand = 0;
  #lastRequests = 0;
  #lastDemand = 0;

  constructor(request: PermitRequest, termMs: number, now: number) {
    this.request = request;
    this.rule = request.rule;
    this.termMs = termMs;
    this.#termStart = now;
  }

  get isHot(): boolean {
    return Math.max(this.#requests, this.#lastRequests) >= HOT_REQUESTS;
  }

  get isEmpty(): boolean {
    return this.#loans.length === 0;
  }

  /** The permits to borrow: a term's demand, and at least enough for those who are waiting. */
  get wanted(): number {
    const { capacity } = this.rule;
    const expected = Math.min(Math.max(this.#demand, this.#lastDemand), capacity * LARGEST_LOAN);
    return Math.min(Math.max(expected, this.awaited, 1), capacity);
  }

  /** The permits that this instance holds. */
  get left(): number {
    let left = 0;
    for (const loan of this.#loans) left += loan.left;
    return left;
  }

  isIdle(now: number): boolean {
    return (
      this.isEmpty &&
      !this.borrowing &&
      now >= Math.max(this.exhaustedUntil, this.#termStart + 2 * this.termMs)
    );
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

  loanFor(cost: number, askedAt: number): Loan | undefined {
    for (const loan of this.#loans) if (loan.left >= cost && askedAt < loan.expiresAt) return loan;
    return undefined;
  }

  isRunningLow(now: number): boolean {
    const { left, expiresAt, receipt } = this.#loans[this.#loans.length - 1];
    const isLow =
      expiresAt - now <= this.termMs * LOW_WATER || left <= receipt.granted * this.borrowedCost * LOW_WATER;
    return isLow && !this.borrowing && now >= this.exhaustedUntil && this.isHot;
  }

  /** Handles the store's answer to a borrowing. */
  receive({ cost, count }: PermitRequest, receipt: Outcome, sentAt: number, now: number): void {
    const pauseMs = Math.min(LONGEST_PERIOD_MS, Math.max(receipt.retryAfterMs, this.termMs / 2));
    this.borrowedCost = cost;
    this.exhaustedUntil = receipt.granted < count && receipt.blockedMs === 0 ? now + pauseMs : -Infinity;
    // The store's clock drops a part of a millisecond.
    if (receipt.granted > 0)
      this.#loans = [
        ...this.#loans,
        { left: receipt.granted * cost, expiresAt: sentAt + receipt.offsetMs - 1, receipt },
      ];
  }

  /** Removes and returns the loans that had expired by `time`. */
  close(time: number): readonly Loan[] {
    if (this.isEmpty) return NO_LOANS;
    const closed = this.#loans.filter((loan) => loan.expiresAt <= time);
    this.#loans = this.#loans.filter((loan) => loan.expiresAt > time);
    for (const loan of closed) loan.expiresAt = -Infinity;
    return closed;
  }
}
