import type { Call, SharedStore } from '../store/contract';
import type { Host } from '../support/host';
import { messageOf } from '../support/logger';
import { backOffMs, within } from './deadline';

/** One failure may be the start of an outage, which has a log line of its own. */
const FAILURES_BEFORE_LOGGING = 2;

/** What background calls need to know of their store. */
export interface StoreContext {
  readonly store: SharedStore;
  readonly host: Host;
  /** The longest timeout of any limiter on the store. */
  readonly timeoutMs: number;
  readonly isDown: boolean;
  logError(message: string): void;
}

export interface CallOptions {
  /** That of the limiter which waits for the call, if one does. */
  readonly timeoutMs?: number;
  /** The failure of a last call is logged at once. */
  readonly isLast?: boolean;
}

/** A call that is made again and again in the background. A run of failures is logged once. */
export class BackgroundCall {
  readonly #context: StoreContext;
  readonly #consequence: string;
  #failures = 0;
  #unanswered = 0;
  #sentAt = -Infinity;

  constructor(context: StoreContext, consequence: string) {
    this.#context = context;
    this.#consequence = consequence;
  }

  /** The store has answered something else, so calls that are still unanswered were lost. */
  resume(): void {
    this.#unanswered = 0;
  }

  /** Never rejects, and gives nothing if the store failed. */
  async make<T>(work: (call: Call) => Promise<T>, options: CallOptions = {}): Promise<T | undefined> {
    const { host, isDown } = this.#context;
    const { timeoutMs = this.#context.timeoutMs, isLast = false } = options;
    if (this.#unanswered > 0 && host.now() - this.#sentAt < backOffMs(this.#unanswered)) return undefined;
    this.#sentAt = host.now();
    const failuresBefore = this.#failures;
    this.#unanswered++;
    try {
      const result = await within(host, timeoutMs, (call) =>
        work(call).finally(() => {
          this.#unanswered = Math.max(0, this.#unanswered - 1);
        }),
      );
      this.#failures = this.#unanswered = 0;
      return result;
    } catch (cause) {
      if (isDown || this.#context.isDown || this.#failures >= FAILURES_BEFORE_LOGGING) return undefined;
      // Calls that were on their way together fail together, and count as one.
      if (this.#failures > failuresBefore && !isLast) return undefined;
      this.#failures += isLast && !this.#context.store.hasEnded?.() ? FAILURES_BEFORE_LOGGING : 1;
      if (this.#failures >= FAILURES_BEFORE_LOGGING)
        this.#context.logError(`the heartbeat is failing (${messageOf(cause)}), so ${this.#consequence}`);
      return undefined;
    }
  }
}
