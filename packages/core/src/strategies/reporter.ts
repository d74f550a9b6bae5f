import type { Rule } from '../store/contract';
import { blocked } from './decision';
import { LimiterDecision, type PermitRequest } from './model';
import { Poller } from './poller';
import { type KeyRecord, MOST_RECORDS } from './records';
import type { SharedCounter } from './shared';

/** A report leaves before its period is over once this part of the allowance is spent. */
const EARLY_REPORT = 1 / 4;

/** For the strategies that decide without waiting: it talks to the store about each key in use once a period. */
export class Reporter {
  readonly #counter: SharedCounter;
  readonly #periodOf: (rule: Rule) => number;
  readonly #inUse: Poller<KeyRecord>;
  /** The latest request on each key that waits for its report, since its rule may not be the record's. */
  readonly #latest = new WeakMap<KeyRecord, PermitRequest>();

  constructor(counter: SharedCounter, periodOf: (rule: Rule) => number) {
    this.#counter = counter;
    this.#periodOf = periodOf;
    this.#inUse = new Poller(counter.host, (record, now) => {
      // A key without room is looked at again when room is due, so that a client that waits gets in.
      const retryAt = record.answer?.retryAfterMs ? record.repliedAt + record.answer.retryAfterMs : Infinity;
      if (record.isTouched || record.unsent || now >= retryAt) this.report(record);
      return record.isTouched || record.jobs > 0 || (retryAt < Infinity && this.#inUse.size < MOST_RECORDS);
    });
  }

  /** The instances that run this limiter. */
  get instances(): number {
    return this.#counter.remote.member.membership?.size ?? 1;
  }

  /** Sends what the key has spent here, so that the store's next answer counts it. */
  flush(request: PermitRequest): undefined {
    const record = this.#counter.records.get(request);
    if (record?.unsent) this.#counter.reports.send(record, request);
  }

  close(): void {
    for (const record of this.#inUse.stop())
      if (record.unsent) this.#counter.reports.send(record, this.#requestOn(record));
  }

  /** Gives the key's record, and sees that the store is asked about it within a period. */
  touch(request: PermitRequest, now: number): KeyRecord {
    const record = this.#counter.records.obtain(request, now);
    if (!record.isTouched) {
      record.isTouched = true;
      this.#inUse.add(record, this.#periodOf(request.rule));
    }
    if (request.rule !== record.request.rule || request.cost !== record.request.cost)
      this.#latest.set(record, request);
    return record;
  }

  refuseIfBlocked(request: PermitRequest, record: KeyRecord, now: number): LimiterDecision | undefined {
    if (this.#counter.controls.isEmpty && !record.answer?.blockedMs) return undefined;
    const blockedMs = Math.max(this.#counter.blockedMs(request), record.blockedMs(now));
    return blockedMs > 0 ? blocked(request, blockedMs) : undefined;
  }

  /** Grants a request that is known to fit in the allowance. */
  grant(request: PermitRequest, record: KeyRecord, allowance: number, now: number): LimiterDecision {
    const { rule, count } = request;
    const spending = count > 0 ? this.#counter.reports.spend(record, request, now) : undefined;
    const remaining = Math.min(rule.capacity, record.free(rule, now) - record.unreported);
    if (spending && record.unreported >= allowance * EARLY_REPORT) this.report(record);
    return new LimiterDecision(
      request,
      remaining,
      this.resetMs(record, rule, now),
      0,
      spending && this.#counter.reports,
      spending,
    );
  }

  resetMs(record: KeyRecord, rule: Rule, now: number): number {
    return Math.max(record.resetMs(now), record.unreported > 0 ? rule.windowMs : 0);
  }

  /** One report a key is on its way at a time. */
  report(record: KeyRecord): void {
    if (record.jobs === 0) this.#counter.reports.send(record, this.#requestOn(record));
  }

  #requestOn(record: KeyRecord): PermitRequest {
    const latest = this.#latest.get(record);
    if (latest) this.#latest.delete(record);
    return latest ?? record.request;
  }
}
