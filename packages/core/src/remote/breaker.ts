import type { Call } from '../store/contract';
import type { Host } from '../support/host';
import { backOffMs, within } from './deadline';

const PAUSE_MS = 250;
/** For probes that go with requests. */
const REQUEST_PAUSE_MS = 1000;

/** What a breaker guards. */
interface Circuit {
  /** Resolves if the store is fit for use again. */
  probe(call: Call): Promise<unknown>;
  /** Called after each pause of an outage, with the latest failure, whether or not a probe is due. */
  revive(cause: unknown): void;
  onClose(): void;
}

/** Opens at a failure, and closes when a probe succeeds. Only one probe is waited for at a time. */
export class Breaker {
  isOpen = false;
  readonly #host: Host;
  readonly #timeoutMs: number;
  readonly #circuit: Circuit;
  #cause: unknown;
  #probedAt = -Infinity;
  #isProbing = false;
  #unanswered = 0;
  #cancel: (() => void) | undefined;

  constructor(host: Host, timeoutMs: number, circuit: Circuit) {
    this.#host = host;
    this.#timeoutMs = timeoutMs;
    this.#circuit = circuit;
  }

  open(cause: unknown): void {
    this.isOpen = true;
    this.#cause = cause;
    this.#unanswered = 0;
  }

  /** Starts probing on a timer, if the breaker is open. */
  resume(): void {
    if (this.isOpen && !this.#cancel) this.#tickAfter(this.#probedAt + PAUSE_MS - this.#host.now());
  }

  stop(): void {
    this.#cancel?.();
    this.#cancel = undefined;
  }

  /** For a host without timers, whose requests call this. */
  probeIfDue(): Promise<void> | undefined {
    return this.isOpen && this.#host.now() - this.#probedAt >= REQUEST_PAUSE_MS ? this.probe() : undefined;
  }

  async probe(): Promise<void> {
    this.#unanswered++;
    this.#probedAt = this.#host.now();
    this.#isProbing = true;
    try {
      await within(this.#host, this.#timeoutMs, (call) =>
        this.#circuit.probe(call).finally(() => this.#unanswered--),
      );
    } catch (cause) {
      this.#cause = cause;
      return;
    } finally {
      this.#isProbing = false;
    }
    if (!this.isOpen) return;
    this.isOpen = false;
    this.stop();
    this.#circuit.onClose();
  }

  #tickAfter(delayMs: number): void {
    this.#cancel = this.#host.after(Math.max(0, delayMs), () => this.#tick(), true);
  }

  #tick(): void {
    this.#tickAfter(PAUSE_MS);
    this.#circuit.revive(this.#cause);
    const isDue = this.#host.now() - this.#probedAt >= backOffMs(this.#unanswered);
    if (isDue && !this.#isProbing) void this.probe();
  }
}
