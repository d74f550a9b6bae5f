/** A block is a time in which the loop worked, and no request came or went. */
const LONG_BLOCK_MS = 80;
/** What was admitted before a trial may go on blocking for this long. That is too short a hold to get anything shed. */
const TRIAL_MS = 1000;
/** A block that comes after that, nearly as long as the first and not grown, is a job's. */
const VERDICT_MS = 2000;
const LIKE_SHARE = 0.7;
/** Left alone, the blocks of handlers grow, and those of most jobs do not. */
const GROWTH = 2;
const JOB_MEMORY_MS = 20_000;
/** One block is a pause, unless another follows this soon or more requests than usual were in flight. */
const REPEAT_MS = 1000;
const LEAST_IN_FLIGHT = 4;
const DEVIATIONS = 2;
const USUAL_MEMORY_MS = 2000;

/**
 * Handlers that compute between two queries, or all at once on the answers of one socket, block the loop as a background
 * job does. A trial tells them apart: requests are paced, and if the blocks stay as long, they were a job's.
 */
export class Trial {
  /** Whether blocks are taken to be the work of handlers. */
  isUpheld = false;
  inFlight = 0;
  #usualInFlight = 0;
  #advancedAt = 0;
  #blockedAt = -Infinity;
  #startedAt = -Infinity;
  #firstBlockMs = 0;
  #jobMs = 0;

  isRunning(now: number): boolean {
    return now - this.#startedAt < TRIAL_MS;
  }

  /** Gives true if a trial starts. None is needed where requests are paced on other evidence. */
  advance(now: number, blockMs: number, isPaced: boolean): boolean {
    const elapsedMs = now - this.#advancedAt;
    this.#advancedAt = now;
    this.#jobMs *= Math.exp(-elapsedMs / JOB_MEMORY_MS);
    this.isUpheld &&= isPaced || this.isRunning(now);
    const starts = blockMs > LONG_BLOCK_MS && this.#judge(now, blockMs, isPaced);
    this.#usualInFlight +=
      (this.inFlight - this.#usualInFlight) * (1 - Math.exp(-elapsedMs / USUAL_MEMORY_MS));
    return starts;
  }

  #judge(now: number, blockMs: number, isPaced: boolean): boolean {
    const usual = this.#usualInFlight;
    const isRepeat = now - blockMs - this.#blockedAt < REPEAT_MS;
    const isSuspect =
      this.inFlight >= LEAST_IN_FLIGHT + (isRepeat ? 0 : usual + DEVIATIONS * Math.sqrt(usual));
    this.#blockedAt = now;
    if (this.isRunning(now)) return false;
    if (this.isUpheld && now - this.#startedAt < VERDICT_MS && blockMs < GROWTH * this.#firstBlockMs) {
      this.isUpheld = blockMs < LIKE_SHARE * this.#firstBlockMs;
      if (!this.isUpheld) this.#jobMs = Math.min(blockMs, this.#firstBlockMs);
      return false;
    }
    if (blockMs < GROWTH * this.#jobMs || isPaced || !isSuspect) return false;
    this.isUpheld = true;
    this.#startedAt = now;
    this.#firstBlockMs = blockMs;
    return true;
  }
}
