import type { Host } from '../support/host';

/** Each step lasts a turn of the event loop at least, and a first request needs a turn for each round trip. */
const STEPS = 10;
/** A process that is stalled for good must still notice a dead store in the end. */
const MOST_STALLS = 10;
const TIMER_JITTER_MS = 20;

/**
 * Times the store's silence, and not our own. The timeout runs in steps, and a step during which the
 * event loop was stalled does not count: the answer may be lying unread in the socket.
 */
export class Deadline {
  readonly #host: Host;
  readonly #stepMs: number;
  readonly #expire: () => void;
  #stepsLeft = STEPS;
  #stalls = 0;
  #stepStart = 0;
  #cancel: (() => void) | undefined;

  constructor(host: Host, timeoutMs: number, expire: () => void) {
    this.#host = host;
    this.#stepMs = timeoutMs / STEPS;
    this.#expire = expire;
    this.#startStep();
  }

  /** At least 1 until the deadline has expired or been stopped. */
  timeLeftMs(): number {
    if (!this.#cancel) return 0;
    return Math.max(1, this.#stepStart + this.#stepsLeft * this.#stepMs - this.#host.now());
  }

  /** Returns false if it had already ended. */
  stop(): boolean {
    if (!this.#cancel) return false;
    this.#cancel();
    this.#cancel = undefined;
    return true;
  }

  #startStep(): void {
    this.#stepStart = this.#host.now();
    this.#cancel = this.#host.after(this.#stepMs, () => this.#endStep());
  }

  #endStep(): void {
    const lateMs = this.#host.now() - this.#stepStart - this.#stepMs;
    const stalled = lateMs > Math.max(this.#stepMs, TIMER_JITTER_MS) && this.#stalls++ < MOST_STALLS;
    if (stalled || --this.#stepsLeft > 0) this.#startStep();
    else this.#host.endOfTurn(() => this.stop() && this.#expire());
  }
}
