import type { RateLimiter } from '../limiter/limiter';
import type { LimiterDecision, Requests } from '../strategies/model';
import type { Signal } from '../support/abort';
import { durationMs } from '../support/checks';
import { systemHost } from '../support/host';

/** Each held request keeps a connection open, and perhaps a body in memory. */
const MOST_HELD = 1000;

/** Holds requests under `maxWait`. When it is full, a request passes if its key has room now, or is refused. */
export class WaitingRoom {
  readonly #maxWaitMs: number;
  /** In order of arrival. A Worker's cancelled request never leaves, so each place also expires. */
  readonly #places = new Set<{ until: number }>();

  constructor(maxWait: unknown) {
    this.#maxWaitMs = durationMs('maxWait', maxWait, 0);
  }

  /** `signal` aborts when nobody waits for the request. It is then not charged, and there is no decision. */
  async hold(
    limiter: Pick<RateLimiter, 'waitFor'>,
    requests: Requests,
    signal: Signal,
  ): Promise<LimiterDecision | undefined> {
    const now = systemHost.now();
    for (const place of this.#places) {
      if (place.until > now) break;
      this.#places.delete(place);
    }
    const place = { until: now + this.#maxWaitMs };
    const hasPlace = this.#places.size < MOST_HELD;
    if (hasPlace) this.#places.add(place);
    try {
      return await limiter.waitFor(requests, hasPlace ? this.#maxWaitMs : 0, signal);
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    } finally {
      this.#places.delete(place);
    }
  }
}
