import type { Outcome } from '../algorithms/types';
import { TOKEN_BUCKET } from '../algorithms/usage';
import type { Job } from '../remote/job';
import type { Operation } from '../store/contract';
import { deferred, type Maybe } from '../support/maybe';
import type { Grantor, PermitRequest } from './model';
import { type KeyRecord, LONGEST_PERIOD_MS, type Report } from './records';

/** A key's reports each span this part of the window at most, and less while there are fewer than this. */
const SLICES = 32;

interface ReportsContext extends Grantor<Outcome> {
  submit(job: Job): boolean;
  recordReply(request: PermitRequest, outcome: Outcome, askedAt: number, kept: KeyRecord): unknown;
}

/** Marks a record's unsent reports as sent, and gives them in the order in which to charge them. */
function takeUnsent(record: KeyRecord, { rule }: PermitRequest): Report[] {
  const reports = record.reports?.filter(({ isSent }) => !isSent) ?? [];
  for (const report of reports) report.isSent = true;
  record.queued = record.latest = undefined;
  // A bucket gives a late charge the refill that it has missed, from the newest backward.
  return rule.algorithm === TOKEN_BUCKET ? reports.reverse() : reports;
}

function forget(record: KeyRecord, reports: readonly Report[]): void {
  record.keepReports((report) => !reports.includes(report));
  record.jobs--;
}

/** Counts permits that were granted without the store, and charges them there afterwards. */
export class Reports implements Grantor<Report> {
  readonly #context: ReportsContext;

  constructor(context: ReportsContext) {
    this.#context = context;
  }

  spend(record: KeyRecord, { cost, rule }: PermitRequest, at: number): Report {
    record.unreported += cost;
    record.isOnlyForOutage = false;
    record.keepUntil = at + rule.windowMs;
    record.reports ??= [];
    const { reports } = record;
    const spanMs = Math.min(rule.windowMs / SLICES, reports.length < SLICES ? LONGEST_PERIOD_MS : Infinity);
    let report = reports.at(-1);
    if (!report || report.isSent || at - report.firstAt >= spanMs) {
      if (report && at - reports[0].lastAt >= rule.windowMs) reports.shift();
      report = { record, permits: 0, firstAt: at, lastAt: at, isSent: false, pendingRefund: 0 };
      reports.push(report);
    }
    report.permits += cost;
    report.lastAt = at;
    return report;
  }

  /**
   * Charges what is unsent, once, each part at the time that it was spent. With nothing unsent, it only looks.
   * Resolves when the store has answered or has failed.
   */
  send(record: KeyRecord, request: PermitRequest): Promise<void> {
    if (record.queued) return record.queued;
    const { rule, key, cost } = request;
    const charge = (permits: number, agoMs: number): Operation => ({
      kind: 'charge',
      rule,
      key,
      permits,
      agoMs,
      cost,
    });
    const { promise, resolve } = deferred();
    let reports: Report[] | undefined;
    record.queued = promise;
    record.jobs++;
    const isTaken = this.#context.submit({
      key,
      isDurable: true,
      seal: (now) => {
        reports ??= record.queued === promise ? takeUnsent(record, request) : [];
        const charges = reports.map(({ permits, lastAt }) => charge(permits, Math.floor(now - lastAt)));
        return charges.length > 0 ? charges : [charge(0, 0)];
      },
      settle: (outcomes, first, sentAt) => {
        const sent = reports as Report[];
        forget(record, sent);
        this.#context.recordReply(request, outcomes[first + Math.max(0, sent.length - 1)], sentAt, record);
        for (const [i, report] of sent.entries()) {
          report.outcome = outcomes[first + i];
          if (report.pendingRefund > 0) void this.refund(request, report, report.pendingRefund);
        }
        resolve();
      },
      fail: resolve,
    });
    if (isTaken) return promise;
    // Too much is kept already, so the store will never hear of these permits.
    forget(record, takeUnsent(record, request));
    record.isOnlyForOutage = !record.answer;
    return promise;
  }

  refund(request: PermitRequest, report: Report, permits: number): Maybe<void> {
    if (report.outcome) return this.#context.refund(request, report.outcome, permits);
    const pending = Math.min(permits, report.permits - report.pendingRefund);
    report.record.unreported -= pending;
    if (report.isSent) report.pendingRefund += pending;
    else report.permits -= pending;
  }
}
