import type { Rule } from '../store/contract';
import { checkOptions, type Duration, durationMs, OptionError } from '../support/checks';
import type { Maybe } from '../support/maybe';
import { LimiterDecision, type OnDecided, type PermitRequest, type Requests } from './model';
import type { KeyRecord } from './records';
import { Reporter } from './reporter';
import { type LocalStrategy, type SharedCounter, sharedStrategy } from './shared';
import { periodOf, type Strategy } from './strategy';

export interface SyncOptions {
  /** How often counts are reconciled. Default: a twentieth of the window, and a second at most. */
  every?: Duration;
}

class Sync implements LocalStrategy {
  readonly #counter: SharedCounter;
  readonly #reporter: Reporter;
  readonly #everyMs: number | undefined;

  constructor(counter: SharedCounter, everyMs: number | undefined) {
    this.#counter = counter;
    this.#reporter = new Reporter(counter, (rule) => everyMs ?? periodOf(rule));
    this.#everyMs = everyMs;
  }

  checkRule({ windowMs }: Rule): void {
    if (this.#everyMs === undefined || this.#everyMs <= windowMs / 2) return;
    throw new OptionError(
      'every',
      `must be at most half the window (${windowMs} ms), or counts arrive too late to matter`,
    );
  }

  take(requests: Requests, onDecided: OnDecided): Maybe<LimiterDecision> | undefined {
    const request = requests[0];
    if (this.#counter.route.isDown(request.key)) return undefined;
    const now = this.#counter.host.now();
    const record = this.#reporter.touch(request, now);
    return onDecided(
      this.#reporter.refuseIfBlocked(request, record, now) ?? this.#decide(request, record, now),
      requests,
    );
  }

  peek(request: PermitRequest): undefined {
    return this.#reporter.flush(request);
  }

  close(): void {
    this.#reporter.close();
  }

  #decide(request: PermitRequest, record: KeyRecord, now: number): LimiterDecision {
    const { rule, cost } = request;
    const free = record.free(rule, now);
    const allowance = Math.ceil(free / this.#reporter.instances);
    // The last request may run over the allowance, or a cost larger than a share would never pass.
    if (record.unreported < allowance && record.unreported + cost <= free)
      return this.#reporter.grant(request, record, allowance, now);

    if (record.unsent) this.#reporter.report(record);
    const resetMs = this.#reporter.resetMs(record, rule, now);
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
    return new LimiterDecision(request, remaining, resetMs, roomMs + 2 * (this.#everyMs ?? periodOf(rule)));
  }
}

/** Counts locally and reconciles each period, so no request waits for the store. Overshoots by a stated bound. */
export function sync(options: SyncOptions = {}): Strategy {
  checkOptions('sync', options, ['every']);
  const everyMs = options.every === undefined ? undefined : durationMs('every', options.every);
  return sharedStrategy('sync', { dividesLimit: true, create: (counter) => new Sync(counter, everyMs) });
}
