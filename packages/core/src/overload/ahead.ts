import type { Queue } from './queue';

/** The weight of one decision in the share that are admitted, and the least that share is taken to be. */
const WEIGHT = 0.02;

/**
 * Lets waiting requests get their decision before their turn. A store's answer waits for the loop's next turn, so
 * handlers would otherwise start in bunches, however evenly they were admitted.
 */
export class Ahead {
  /** The requests that hold a provisional ticket. */
  deciding = 0;
  #admittedShare = 1;

  /** Starts decisions until `count` requests will be ready, and gives how many it started. */
  fill(queue: Queue, count: number): number {
    const before = this.deciding;
    while (queue.size > queue.charged) {
      // Lower priorities that are ready must not keep a higher one from its decision.
      const ready = queue.isOutranked ? 0 : queue.charged;
      if (ready + this.deciding * this.#admittedShare >= count) break;
      const { signal, settle } = queue.takeUncharged();
      if (!signal.aborted) this.deciding++;
      settle(signal.aborted ? undefined : { isProvisional: true });
    }
    return this.deciding - before;
  }

  noteDecided(): void {
    this.deciding--;
    this.#admittedShare = Math.max(WEIGHT, this.#admittedShare * (1 - WEIGHT));
  }

  noteAdmitted(): void {
    this.#admittedShare = Math.min(1, this.#admittedShare + WEIGHT);
  }
}
