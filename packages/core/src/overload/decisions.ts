/** What is known of awaited decisions holds for this long. */
const MEMORY_MS = 2000;
const QUICK_MS = 250;

/** Follows the decisions that outlast their turn of the event loop, as a store's do. */
export class Decisions {
  #begunAt = -Infinity;
  #quickAt = -Infinity;
  /** Those begun since any decision last came. */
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

  /** While decisions come without a wait, those that are slow concern only some clients. */
  noteAllowed(): void {
    this.#unanswered = 0;
  }

  noteEnd(now: number, begunAt: number): void {
    this.#unanswered = 0;
    if (now - begunAt < QUICK_MS) this.#quickAt = now;
  }
}
