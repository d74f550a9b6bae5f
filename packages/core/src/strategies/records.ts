import type { Outcome } from '../algorithms/types';
import type { Rule } from '../store/contract';
import { Recent } from '../support/recent';
import type { Loans } from './loans';
import type { PermitRequest, Requests } from './model';

/** The most keys with a record, under each limit. */
export const MOST_RECORDS = 200_000;
const SWEEP_EVERY_MS = 5000;
const FEWEST_ADDS_PER_SWEEP = 1024;

/** Permits that were spent here at about one time, and that go to the store as one charge. */
export interface Report {
  permits: number;
  readonly firstAt: number;
  lastAt: number;
  isSent: boolean;
  /** Refunded while the report was on its way. */
  owed: number;
  outcome?: Outcome;
}

/** All that an instance knows of one key: the store's last answer, when it came, and what was spent since. */
export class KeyRecord {
  /** The request that the answer was for or, before there is one, the first. */
  request: PermitRequest;
  answer: Outcome | undefined;
  /** The store answered between these two times. */
  askedAt = 0;
  repliedAt = 0;
  /** The key's last reset, on the store's clock. */
  resetAt = 0;
  /** If the answer was a refusal: all the requests that it was for, and each one's outcome. */
  refusal: { requests: Requests; outcomes: readonly Outcome[] } | undefined;
  /** Permits spent here that the answer does not count. */
  unreported = 0;
  /** Of those, the ones that wait to be reported, and the number on their way. */
  unsent: Report[] | undefined;
  reporting = 0;
  /** Reports that are waiting in the batcher or on their way. */
  jobs = 0;
  isQueued = false;
  /** Whether the key has been used since it was last reported. */
  isTouched = false;
  /** In an outage, since when the key has been earning permits. */
  earningSince: number | undefined;
  /** Until then, something that was spent here still counts. */
  keepUntil = 0;
  /** Whether the record is of no use to a healthy store, which has not said that the key is near its limit. */
  isSpare = false;
  readonly createdAt: number;
  loans: Loans | undefined;

  constructor(request: PermitRequest, now: number) {
    this.request = request;
    this.createdAt = now;
  }

  update(request: PermitRequest, answer: Outcome, askedAt: number, now: number): void {
    this.request = request;
    this.answer = answer;
    this.askedAt = askedAt;
    this.repliedAt = now;
    this.resetAt = answer.resetAt;
    this.refusal = undefined;
    this.earningSince = undefined;
    this.unreported = this.reporting + (this.unsent?.reduce((sum, { permits }) => sum + permits, 0) ?? 0);
  }

  /** The permits that were free under a rule when the store last spoke, or all if that no longer tells. */
  free(rule: Rule, now: number): number {
    if (!this.answer || now >= this.repliedAt + this.answer.resetMs) return rule.capacity;
    return Math.max(0, this.answer.remaining + rule.capacity - this.request.rule.capacity);
  }

  resetMs(now: number): number {
    return this.#left(this.answer?.resetMs, now);
  }

  blockedMs(now: number): number {
    return this.#left(this.answer?.blockedMs, now);
  }

  /** How long the store said that a request like this must wait, or 0 if it did not say so. */
  waitMs({ rule, cost }: PermitRequest, now: number): number {
    const isLike = cost >= this.request.cost && rule.limit === this.request.rule.limit && !rule.isConcurrent;
    return isLike ? this.#left(this.answer?.retryAfterMs, now) : this.blockedMs(now);
  }

  /** Takes in that the key's block has been lifted. */
  unblock(): void {
    this.refusal = undefined;
    if (this.answer?.blockedMs) this.answer = { ...this.answer, blockedMs: 0, retryAfterMs: 0 };
  }

  /** Takes in that the key's count has been cleared. */
  clear(resetAt: number): void {
    this.answer = this.refusal = this.earningSince = undefined;
    this.resetAt = resetAt;
    this.unreported = 0;
  }

  /** Whether the record tells no more than having none would. */
  isStale(now: number, isInOutage: boolean): boolean {
    const isBusy = this.jobs > 0 || this.isTouched || this.unsent || this.loans?.isActive(now);
    return !isBusy && ((this.isSpare && !isInOutage) || (now >= this.keepUntil && this.resetMs(now) === 0));
  }

  #left(durationMs: number | undefined, now: number): number {
    return durationMs ? Math.max(0, Math.ceil(this.repliedAt + durationMs - now)) : 0;
  }
}

type Located = { readonly rule: Rule; readonly key: string };

/** A limiter's records. Keys that are far from their limit have none, which keeps this off the common path. */
export class Records {
  readonly #tables = new Map<string, Recent<KeyRecord>>();
  readonly #isInOutage: () => boolean;
  #lastId = '';
  #lastTable: Recent<KeyRecord> | undefined;
  #sweptAt = -Infinity;
  #addsUntilSweep = FEWEST_ADDS_PER_SWEEP;

  constructor(isInOutage: () => boolean) {
    this.#isInOutage = isInOutage;
  }

  get({ rule, key }: Located): KeyRecord | undefined {
    if (rule.id !== this.#lastId) {
      this.#lastId = rule.id;
      this.#lastTable = this.#tables.get(rule.id);
    }
    return this.#lastTable?.get(key);
  }

  /** A key's records under the count with this id or, given the limiter's id, under every count. */
  find(id: string | undefined, key: string): KeyRecord[] {
    const tables = id === undefined ? [...this.#tables.values()] : [this.#tables.get(id)];
    return tables.flatMap((table) => table?.get(key) ?? []);
  }

  obtain(request: PermitRequest, now: number): KeyRecord {
    const known = this.get(request);
    if (known) return known;
    if (--this.#addsUntilSweep === 0) this.#sweep(now);
    const table = this.#tables.get(request.rule.id) ?? new Recent(MOST_RECORDS);
    this.#tables.set(request.rule.id, table);
    this.#lastId = '';
    return table.set(request.key, new KeyRecord(request, now));
  }

  /** Returns whether any record is left. */
  sweepIfDue(now: number): boolean {
    if (now - this.#sweptAt >= SWEEP_EVERY_MS) this.#sweep(now);
    return this.#tables.size > 0;
  }

  #sweep(now: number): void {
    const isInOutage = this.#isInOutage();
    let left = 0;
    for (const [id, table] of this.#tables) {
      const size = table.deleteIf((record) => record.isStale(now, isInOutage));
      if (size === 0) this.#tables.delete(id);
      left += size;
    }
    this.#lastId = '';
    this.#sweptAt = now;
    this.#addsUntilSweep = Math.max(FEWEST_ADDS_PER_SWEEP, Math.ceil(left / 2));
  }
}
