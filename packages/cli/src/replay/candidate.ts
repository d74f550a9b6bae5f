import type { Decision } from '@spillway/core';
import { decide, type LimiterInput, RateLimiter, readSettings, requestsFor } from '@spillway/core/internal';
import type { LogClock } from './clock';
import { Tally } from './tally';

export interface CandidateLimit {
  readonly name: string;
  readonly limit: number;
  readonly windowMs: number;
}

/** A limit on trial. It sees every request, as if there were no other limit. */
export class Candidate {
  readonly tally: Tally;
  readonly #limiter: RateLimiter;

  constructor({ name, limit, windowMs }: CandidateLimit, algorithm: string | undefined, clock: LogClock) {
    const { host, memory } = clock;
    const input: LimiterInput = { limit, window: `${windowMs}ms`, algorithm, store: memory, stats: false };
    this.tally = new Tally(name);
    this.#limiter = new RateLimiter(readSettings(input, host), host);
  }

  /** `time` is the clock's. */
  consume(key: string, time: number): void {
    // The memory store answers at once.
    const { allowed } = decide(requestsFor(this.#limiter.settings, key, undefined)) as Decision;
    this.tally.add(key, time, !allowed);
  }
}
