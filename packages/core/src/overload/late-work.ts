import type { Host } from '../support/host';
import { LONGEST_WORK_MS } from './loop-time';

/** Each request weighs this much as the next one ends. */
const KEPT = 0.98;

/**
 * Estimates the CPU time that a request takes after it has waited, as for a query. Where two such requests end in one
 * turn of the loop, the time between them is the work of handlers, and seldom that of a job beside them.
 */
export class LateWork {
  readonly #host: Host;
  /** When the last one ended, if that was in this turn. */
  #endedAt: number | undefined;
  /** Fading sums. */
  #requests = 0;
  #late = 0;
  #gaps = 0;
  #gapsMs = 0;

  constructor(host: Host) {
    this.#host = host;
  }

  /** The mean over all requests, late or not. */
  get ms(): number {
    return (this.#gapsMs / (this.#gaps + 1)) * (this.#late / (this.#requests + 1));
  }

  noteEnd(now: number, isLate: boolean): void {
    this.#requests = KEPT * this.#requests + 1;
    this.#late = KEPT * this.#late + Number(isLate);
    this.#gaps *= KEPT;
    this.#gapsMs *= KEPT;
    if (!isLate) return;
    if (this.#endedAt === undefined) this.#host.endOfTurn(this.#endTurn);
    else {
      this.#gaps++;
      this.#gapsMs += Math.min(LONGEST_WORK_MS, now - this.#endedAt);
    }
    this.#endedAt = now;
  }

  readonly #endTurn = (): void => {
    this.#endedAt = undefined;
  };
}
