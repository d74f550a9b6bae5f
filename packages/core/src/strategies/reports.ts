import type { Outcome } from '../algorithms/types';
import { TOKEN_BUCKET } from '../algorithms/usage';
import type { CallRecorder, Job } from '../remote/job';
import type { Route } from '../remote/route';
import type { Operation } from '../store/contract';
import type { Maybe } from '../support/maybe';
import type { Grantor, PermitRequest } from './model';
import type { KeyRecord, Report } from './records';
import { LONGEST_PERIOD_MS } from './strategy';

/** A key's reports each span this part of the window at most, and less while there are fewer than this. */
const SLICES = 32;

/** Permits spent here, and the record that counts them. */
export interface Spending {
  readonly record: KeyRecord;
  readonly report: Report;
}

interface ReportsContext extends Grantor<Outcome> {
  readonly route: Route;
  readonly recorder: CallRecorder | undefined;
  recordReply(request: PermitRequest, outcome: Outcome, askedAt: number, kept: KeyRecord): unknown;
}

/** Charges a record's unsent reports, once, each at the time that it was spent. With none, it only looks. */
class ReportJob implements Job {
  readonly key: string;
  readonly recorder: CallRecorder | undefined;
  readonly isDurable = true;
  readonly #context: ReportsContext;
  readonly #record: KeyRecord;
  readonly #request: PermitRequest;
  readonly #onAnswer: (() => void) | undefined;
  #reports: Report[] | undefined;
  #sentAt = 0;

  constructor(context: ReportsContext, record: KeyRecord, request: PermitRequest, onAnswer?: () => void) {
    this.key = request.key;
    this.recorder = context.recorder;
    this.#context = context;
    this.#record = record;
    this.#request = request;
    this.#onAnswer = onAnswer;
  }

  seal(now: number): Operation[] {
    const record = this.#record;
    const { rule, key, cost } = this.#request;
    this.#sentAt = now;
    if (!this.#reports) {
      this.#reports = record.unsent ?? [];
      // A bucket gives a late charge the refill that it has missed, from the newest backward.
      if (rule.algorithm === TOKEN_BUCKET) this.#reports.reverse();
      record.unsent = undefined;
      record.isQueued = record.isTouched = false;
      for (const report of this.#reports) {
        report.isSent = true;
        record.reporting += report.permits;
      }
    }
    const charge = (permits: number, agoMs: number): Operation => ({
      kind: 'charge',
      rule,
      key,
      permits,
      agoMs,
      cost,
    });
    if (this.#reports.length === 0) return [charge(0, 0)];
    return this.#reports.map(({ permits, lastAt }) => charge(permits, Math.floor(now - lastAt)));
  }

  settle(outcomes: readonly Outcome[], first: number): void {
    const reports = this.#reports as Report[];
    this.#record.jobs--;
    for (const [i, report] of reports.entries()) {
      this.#record.reporting -= report.permits;
      report.outcome = outcomes[first + i];
    }
    const last = outcomes[first + Math.max(0, reports.length - 1)];
    this.#context.recordReply(this.#request, last, this.#sentAt, this.#record);
    for (const { outcome, owed } of reports)
      if (owed > 0) void this.#context.refund(this.#request, outcome as Outcome, owed);
    this.#onAnswer?.();
  }

  fail(): void {
    this.#onAnswer?.();
  }
}

/** Counts permits that were granted without the store, and charges them there afterwards. */
export class Reports implements Grantor<Spending> {
  readonly #context: ReportsContext;

  constructor(context: ReportsContext) {
    this.#context = context;
  }

  spend(record: KeyRecord, { cost, rule }: PermitRequest, at: number): Spending {
    record.unreported += cost;
    record.isSpare = false;
    record.keepUntil = at + rule.windowMs;
    record.unsent ??= [];
    const { unsent } = record;
    let report = unsent[unsent.length - 1];
    const spanMs = rule.windowMs / SLICES;
    if (
      !report ||
      at - report.firstAt >= (unsent.length < SLICES ? Math.min(spanMs, LONGEST_PERIOD_MS) : spanMs)
    ) {
      if (unsent.length > 0 && at - unsent[0].lastAt >= rule.windowMs) unsent.shift();
      report = { permits: 0, firstAt: at, lastAt: at, isSent: false, owed: 0 };
      unsent.push(report);
    }
    report.permits += cost;
    report.lastAt = at;
    return { record, report };
  }

  /** Sends what is unsent, as soon as the store can take it. `onAnswer` hears when it has, or has failed. */
  send(record: KeyRecord, request: PermitRequest, onAnswer?: () => void): void {
    if (record.isQueued && !onAnswer) return;
    record.isQueued = true;
    record.jobs++;
    if (this.#context.route.submit(new ReportJob(this.#context, record, request, onAnswer))) return;
    // Too much is kept already, so the store will never hear of these permits.
    record.isSpare = !record.answer;
    record.jobs--;
    record.isQueued = record.isTouched = false;
    record.unsent = undefined;
  }

  refund(request: PermitRequest, { record, report }: Spending, permits: number): Maybe<void> {
    if (report.outcome) return this.#context.refund(request, report.outcome, permits);
    const pending = Math.min(permits, report.permits - report.owed);
    record.unreported -= pending;
    if (report.isSent) report.owed += pending;
    else report.permits -= pending;
  }
}
