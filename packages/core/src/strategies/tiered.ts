import { checkOptions, numberBetween } from '../support/checks';
import type { Maybe } from '../support/maybe';
import type { LimiterDecision, OnDecided, PermitRequest, Requests } from './model';
import { Reporter } from './reporter';
import { type LocalStrategy, type SharedCounter, sharedStrategy } from './shared';
import { periodOf, SMALLEST_SHARED_CAPACITY, type Strategy } from './strategy';

export interface TieredOptions {
  /** The part of its limit, from 0 to 1, past which a key asks the store. Default 0.5. */
  threshold?: number;
}

class Tiered implements LocalStrategy {
  readonly #counter: SharedCounter;
  readonly #reporter: Reporter;
  readonly #threshold: number;
  /** An instance learns who is blocked with the store's first answer, so it passes nobody before that. */
  #hasReply = false;

  constructor(counter: SharedCounter, threshold: number) {
    this.#counter = counter;
    this.#reporter = new Reporter(counter, periodOf);
    this.#threshold = threshold;
  }

  take(requests: Requests, onDecided: OnDecided): Maybe<LimiterDecision> | undefined {
    const request = requests[0];
    const { rule, key, cost } = request;
    const reporter = this.#reporter;
    if (rule.capacity < SMALLEST_SHARED_CAPACITY || !this.#hasReply || this.#counter.route.isDown(key))
      return undefined;
    const now = this.#counter.host.now();
    const record = reporter.touch(request, now);
    const allowance = Math.floor(
      (record.free(rule, now) - rule.capacity * (1 - this.#threshold)) / reporter.instances,
    );
    const isLocal =
      allowance > 0 &&
      record.unreported + cost <= allowance &&
      !reporter.refuseIfBlocked(request, record, now);
    return isLocal
      ? onDecided(reporter.grant(request, record, allowance, now), requests)
      : reporter.flush(request);
  }

  peek(request: PermitRequest): undefined {
    return this.#reporter.flush(request);
  }

  onReply(): void {
    this.#hasReply = true;
  }

  close(): void {
    this.#reporter.close();
  }
}

/** Passes keys far under their limit locally; only those near it ask the store. Overshoots by a stated bound. */
export function tiered(options: TieredOptions = {}): Strategy {
  checkOptions('tiered', options, ['threshold']);
  const threshold = numberBetween('threshold', options.threshold ?? 0.5, 0, 1);
  return sharedStrategy('tiered', {
    dividesLimit: true,
    create: (counter) => new Tiered(counter, threshold),
  });
}
