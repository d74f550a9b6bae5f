import type { LimiterDecision } from '../strategies/model';
import type { Logger } from '../support/logger';
import { Recent } from '../support/recent';

const seen = /* @__PURE__ */ new Recent<true>(1000);
const warned = /* @__PURE__ */ new Recent<true>(1000);

/**
 * Notices a middleware on the memory store that is built anew for each request. The sign is that one place
 * in the code twice builds one, uses it at once and never again, and counts the same key from zero.
 */
export class RebuildWatch {
  #isNew = true;
  #place: string | undefined;
  #visit: string | undefined;

  constructor() {
    void Promise.resolve().then(() => {
      this.#isNew = false;
    });
  }

  noteRequest(): void {
    if (this.#isNew) this.#place ??= new Error().stack;
  }

  /** Returns whether to go on watching. */
  noteDecision({ request, remaining }: LimiterDecision, logger: Logger): boolean {
    const place = this.#place;
    if (this.#visit) seen.delete(this.#visit);
    if (this.#visit || !place || warned.get(place) || remaining + request.cost < request.rule.capacity)
      return false;
    const visit = JSON.stringify([place, request.key]);
    if (seen.get(visit)) {
      warned.set(place, true);
      logger.warn(
        'a middleware is built inside a request handler, so each request has a new count and nothing is limited. Call rateLimit once, at start-up',
      );
    }
    this.#visit = visit;
    return seen.set(visit, true);
  }
}
