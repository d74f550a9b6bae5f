import type { Admissions } from './admissions';
import type { Suspicion, Trend } from './trend';

const LEAST_OVERDUE = 4;
/** A suspected queue may hold this many requests, or this much work if that is more. */
const LEAST_LENGTH = 8;
const LENGTH_MS = 550;
/** That time grows while the brake is on, so that a real queue goes on to prove itself and a false one is let go. */
const EASING = 0.4;
const UPDATE_MS = 10;

/**
 * Keeps a queue short between its first sign and its proof. The proof takes four response times, and behind slow calls
 * the queue would by then be seconds long, for urgent requests too.
 */
export class Brake {
  readonly #admissions: Admissions;
  readonly #trends: readonly Trend[];
  #lastAllowed = Infinity;
  #updatedAt = 0;
  /** When there was last room to spare. */
  #slackAt = 0;

  constructor(admissions: Admissions, trends: readonly Trend[]) {
    this.#admissions = admissions;
    this.#trends = trends;
  }

  get isOn(): boolean {
    return this.#admissions.newest >= this.#lastAllowed;
  }

  update(now: number): void {
    if (now - this.#updatedAt < UPDATE_MS) return;
    this.#updatedAt = now;
    this.#lastAllowed = Math.min(...this.#trends.map((trend) => this.#allowed(trend.suspect(now), now)));
    if (this.#admissions.newest + LEAST_LENGTH < this.#lastAllowed) this.#slackAt = now;
  }

  /** The last serial that may be admitted. */
  #allowed(suspicion: Suspicion | undefined, now: number): number {
    if (!suspicion) return Infinity;
    const { front, perMs } = suspicion;
    const census = this.#admissions.census(suspicion, now);
    if (census.overdue.length < LEAST_OVERDUE) return Infinity;
    // A queue keeps order, where calls that have only become slower overtake each other.
    if (2 * census.overtaken > census.behind) return Infinity;
    if (this.#admissions.shareOf(suspicion, now, census) === 0) return Infinity;
    return front + Math.max(LEAST_LENGTH, perMs * (LENGTH_MS + EASING * (now - this.#slackAt)));
  }
}
