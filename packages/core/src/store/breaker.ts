import type { Host } from '../support/host';

const PAUSE_MS = 250;
const UNANSWERED_PAUSE_MS = 1000;
/** Unanswered probes lie in the client's queue, so past this many they are sent rarely. */
const MOST_UNANSWERED = 64;
const RARE_PAUSE_MS = 60_000;

/** Sends one probe. Resolves with whether it was answered in time; calls `onSettled` whenever it is. */
export type Probe = (onSettled: () => void) => Promise<boolean>;

/** Opens at a failure, and closes when a probe succeeds. Only one probe is waited for at a time. */
export class Breaker {
  isOpen = false;
  readonly #host: Host;
  readonly #probe: Probe;
  readonly #onChange: (cause?: unknown) => void;
  #nextProbeAt = -Infinity;
  #unanswered = 0;
  #stopped = false;
  #cancel: (() => void) | undefined;

  constructor(host: Host, probe: Probe, onChange: (cause?: unknown) => void) {
    this.#host = host;
    this.#probe = probe;
    this.#onChange = onChange;
  }

  open(cause: unknown): void {
    if (this.isOpen) return;
    this.isOpen = true;
    this.#onChange(cause);
    this.#schedule();
  }

  close(): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    this.#unanswered = 0;
    this.#nextProbeAt = this.#host.now() + PAUSE_MS;
    this.#onChange();
  }

  /** Claims the next probe if it is due. An isolated host has no timers, so its requests ask this. */
  claimProbe(): boolean {
    const now = this.#host.now();
    if (!this.isOpen || now < this.#nextProbeAt) return false;
    this.#nextProbeAt = now + UNANSWERED_PAUSE_MS;
    return true;
  }

  async probe(): Promise<void> {
    this.#unanswered++;
    const pauseMs = this.#unanswered < MOST_UNANSWERED ? UNANSWERED_PAUSE_MS : RARE_PAUSE_MS;
    const sentAt = this.#host.now();
    this.#nextProbeAt = sentAt + (this.#host.isolated ? UNANSWERED_PAUSE_MS : pauseMs);
    const healthy = await this.#probe(() => {
      this.#unanswered = Math.max(0, this.#unanswered - 1);
      this.#nextProbeAt = Math.min(this.#nextProbeAt, this.#host.now() + PAUSE_MS);
      if (this.#cancel) this.#schedule();
    });
    if (healthy) this.close();
    else this.#schedule();
  }

  stop(): void {
    this.#stopped = true;
    this.#cancel?.();
  }

  #schedule(): void {
    this.#cancel?.();
    this.#cancel = undefined;
    if (this.#stopped || this.#host.isolated || !this.isOpen) return;
    const send = (): void => {
      this.#cancel = undefined;
      void this.probe();
    };
    this.#cancel = this.#host.after(Math.max(0, this.#nextProbeAt - this.#host.now()), send, true);
  }
}
