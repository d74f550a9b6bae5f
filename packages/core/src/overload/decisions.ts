/** What is known of awaited decisions holds for this long. */
const MEMORY_MS = 2000;
const QUICK_MS = 250;
/** One decision that comes without a wait makes up for this many that do not come. */
const OUTWEIGHED = 2;

/** Follows the decisions that outlast their turn of the event loop, as a store's do. */
export class Decisions {
  #begunAt = -Infinity;
  #quickAt = -Infinity;
  /** Those begun since an awaited one last came, less those outweighed. */
  #unanswered = 0;

  areAwaited(now: number): boolean {
    return now - this.#begunAt < MEMORY_MS;
  }

  /**
   * Whether quick decisions have stopped coming, with `most` of them begun since. They will come all at once, for
   * requests that can no longer be shed, so no more should begin. Decisions that are always slow come steadily.
   */
  areStalled(now: number, most: number): boolean {
    return this.#unanswered >= most && now - this.#quickAt < MEMORY_MS;
  }

  noteStart(now: number): void {
    this.#begunAt = now;
    this.#unanswered++;
  }

  /** If many come without a wait, the slow ones concern only some clients. A few come even in a stall, as under a lease. */
  noteAllowed(): void {
    this.#unanswered = Math.max(0, this.#unanswered - OUTWEIGHED);
  }

  noteEnd(now: number, begunAt: number): void {
    this.#unanswered = 0;
    if (now - begunAt < QUICK_MS) this.#quickAt = now;
  }
}
