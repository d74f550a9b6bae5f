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
  #stack: string | undefined;
  #visit: string | undefined;

  constructor() {
    void Promise.resolve().then(() => {
      this.#isNew = false;
    });
  }

  noteRequest(): void {
    if (this.#isNew) this.#stack ??= new Error().stack;
  }

  /** Returns whether to go on watching. */
  noteDecision({ request, remaining }: LimiterDecision, logger: Logger): boolean {
    const stack = this.#stack;
    if (this.#visit) seen.delete(this.#visit);
    if (this.#visit || !stack || warned.get(stack) || remaining + request.cost < request.rule.capacity)
      return false;
    const visit = JSON.stringify([stack, request.key]);
    if (seen.get(visit)) {
      warned.set(stack, true);
      logger.warn(
        'a middleware is built inside a request handler, so each request has a new count and nothing is limited. Call rateLimit once, at start-up',
      );
    }
    this.#visit = visit;
    return seen.set(visit, true);
  }
}
