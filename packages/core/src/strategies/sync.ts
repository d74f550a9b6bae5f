import type { Rule } from '../store/contract';
import { checkOptions, type Duration, durationMs, OptionError } from '../support/checks';
import { LimiterDecision, type PermitRequest } from './model';
import { periodOf } from './poller';
import { refuseIfBlocked } from './records';
import { Reporter } from './reporter';
import type { LocalStrategy, SharedCounter, Strategy } from './shared';

export interface SyncOptions {
  /** How often counts are reconciled. Default: a twentieth of the window, and a second at most. */
  every?: Duration;
}

function startSync(counter: SharedCounter, everyOf: (rule: Rule) => number): LocalStrategy {
  const reporter = new Reporter(counter, everyOf);

  function take(request: PermitRequest): LimiterDecision | undefined {
    const { rule, key, cost } = request;
    if (request.isPeek || counter.member.outageOf(key)) return reporter.flush(request);
    const now = counter.host.now();
    const record = reporter.touch(request, now);
    const refusal = refuseIfBlocked(request, record, now);
    if (refusal) return refusal;
    const free = record.free(rule, now);
    const allowance = Math.ceil(free / reporter.instances);
    // The last request may run over the allowance, or a cost larger than a share would never pass.
    if (record.unreported < allowance && record.unreported + cost <= free)
      return reporter.grant(request, record, allowance, now);

    if (record.hasUnsent) reporter.report(record);
    const resetMs = reporter.resetMs(record, rule, now);
    const remaining = Math.max(0, free - record.unreported);
    let roomMs = 0;
    if (cost > rule.capacity || rule.capacity === 0) roomMs = Infinity;
    else if (cost > remaining) {
      // The store's retry time is no promise for a larger cost than it was asked about.
      const { answer, repliedAt } = record;
      const retryMs =
        answer?.retryAfterMs && cost <= record.request.cost
          ? repliedAt + answer.retryAfterMs - now
          : Infinity;
      roomMs = Math.min(resetMs, Math.max(0, Math.ceil(retryMs)));
    }
    // Room is seen only at a sync, so the wait runs to the one after there is room.
    return new LimiterDecision(request, record.used(now), remaining, resetMs, roomMs + 2 * everyOf(rule));
  }

  return { take, close: () => reporter.close() };
}

/** Counts locally and reconciles each period, so no request waits for the store. Overshoots by a stated bound. */
export function sync(options: SyncOptions = {}): Strategy {
  checkOptions('sync', options, ['every']);
  const everyMs = options.every === undefined ? undefined : durationMs('every', options.every);
  return {
    name: 'sync',
    dividesLimit: true,
    checkRule({ windowMs }) {
      if (everyMs === undefined || everyMs <= windowMs / 2) return;
      throw new OptionError(
        'every',
        `must be at most half the window (${windowMs} ms), or counts arrive too late to matter`,
      );
    },
    start: (counter) => startSync(counter, (rule) => everyMs ?? periodOf(rule)),
  };
}
