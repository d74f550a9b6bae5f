import type { Host } from '../support/host';

const PAUSE_MS = 250;
/** On an isolated host a probe may be a request, which then waits. */
const ISOLATED_PAUSE_MS = 1000;
/** Unanswered probes lie in the client's queue, so past this many they are sent rarely. */
const MOST_UNANSWERED = 64;
const RARE_PAUSE_MS = 60_000;

/** What a breaker guards. */
interface Circuit {
  /** Resolves with whether a probe was answered in time, and calls `onSettled` whenever it is. */
  probe(onSettled: () => void): Promise<boolean>;
  /** Called after each pause of an outage, whether or not a probe is due. */
  revive(): void;
  onChange(cause?: unknown): void;
}

/** Opens at a failure, and closes when a probe succeeds. Only one probe is waited for at a time. */
export class Breaker {
  isOpen = false;
  /** How often it has closed. */
  recoveries = 0;
  readonly #host: Host;
  readonly #circuit: Circuit;
  #probedAt = -Infinity;
  #isProbing = false;
  #unanswered = 0;
  #stopped = false;
  #cancel: (() => void) | undefined;

  constructor(host: Host, circuit: Circuit) {
    this.#host = host;
    this.#circuit = circuit;
  }

  open(cause: unknown): void {
    if (this.isOpen) return;
    this.isOpen = true;
    this.#unanswered = 0;
    if (!this.#stopped && !this.#host.isolated) this.#tickAfter(this.#probedAt + PAUSE_MS - this.#host.now());
    this.#circuit.onChange(cause);
  }

  close(): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    this.recoveries++;
    this.#cancel?.();
    this.#circuit.onChange();
  }

  /** Claims the next probe if it is due. An isolated host has no timers, so its requests ask this. */
  claimProbe(): boolean {
    const now = this.#host.now();
    if (!this.isOpen || now - this.#probedAt < ISOLATED_PAUSE_MS) return false;
    this.#probedAt = now;
    return true;
  }

  async probe(): Promise<void> {
    this.#unanswered++;
    this.#probedAt = this.#host.now();
    this.#isProbing = true;
    const isHealthy = await this.#circuit.probe(() => this.#unanswered--);
    this.#isProbing = false;
    if (isHealthy) this.close();
  }

  stop(): void {
    this.#stopped = true;
    this.#cancel?.();
  }

  #tickAfter(delayMs: number): void {
    this.#cancel = this.#host.after(Math.max(0, delayMs), () => this.#tick(), true);
  }

  #tick(): void {
    this.#tickAfter(PAUSE_MS);
    this.#circuit.revive();
    const isDue = this.#unanswered < MOST_UNANSWERED || this.#host.now() - this.#probedAt >= RARE_PAUSE_MS;
    if (isDue && !this.#isProbing) void this.probe();
  }
}
