import type { Report } from './published';
import { isActive, silentAfterMs, stateOf } from './states';

/** The time that a client may take to connect again. */
const RECONNECT_MS = 5000;

interface Expected {
  readonly instance: string;
  readonly patienceMs: number;
  missedAt?: number;
}

/**
 * Remembers who was busy. After the store restarts, their summaries are gone or old, and until they publish again
 * the figures would be a false zero.
 */
export class RollCall {
  readonly #expected = new Map<string, Expected>();
  #wasInterrupted = false;

  /** Notes that the store could not be read, so that nobody may have been able to publish. */
  interrupt(): void {
    this.#wasInterrupted = true;
    for (const expected of this.#expected.values()) expected.missedAt = undefined;
  }

  /** How many instances were busy, and may yet come back. */
  awaited(reports: readonly Report[], now: number): number {
    const heard = new Set<string>();
    for (const report of reports) {
      const { instance, limiter } = report;
      const [name, state] = [`${instance}\n${limiter}`, stateOf(report)];
      if (state === 'silent' && (this.#wasInterrupted || this.#expected.get(name)?.missedAt !== undefined))
        continue;
      heard.add(name);
      if (isActive(state))
        this.#expected.set(name, { instance, patienceMs: RECONNECT_MS + silentAfterMs(report) });
      else this.#expected.delete(name);
    }
    this.#wasInterrupted = false;

    const awaited = new Set<string>();
    for (const [name, expected] of this.#expected) {
      if (heard.has(name)) continue;
      expected.missedAt ??= now;
      if (now - expected.missedAt < expected.patienceMs) awaited.add(expected.instance);
      else this.#expected.delete(name);
    }
    return awaited.size;
  }
}
