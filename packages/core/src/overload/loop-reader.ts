import type { Host } from '../support/host';

/** Node accepts one connection in a turn of its event loop, and reads its request in the next. */
const QUIET_TURNS = 2;
const LONGEST_READ_MS = 100;
/** The rest of a longer turn was spent on other work than reading. */
const MOST_OF_TURN_MS = 25;

/** Keeps the event loop turning until it has read all the requests that wait in the kernel, or for a time at most. */
export class LoopReader {
  readonly #host: Host;
  readonly #onDone: (isAllRead: boolean) => void;
  #turnAt = 0;
  #readMs = 0;
  #quietTurns = 0;

  constructor(host: Host, onDone: (isAllRead: boolean) => void) {
    this.#host = host;
    this.#onDone = onDone;
  }

  start(now: number): void {
    this.#turnAt = now;
    this.#readMs = 0;
    this.#quietTurns = 0;
    this.#host.endOfTurn(this.#afterTurn);
  }

  noteArrival(): void {
    this.#quietTurns = -1;
  }

  readonly #afterTurn = (): void => {
    const now = this.#host.now();
    this.#readMs += Math.min(now - this.#turnAt, MOST_OF_TURN_MS);
    this.#turnAt = now;
    const isAllRead = ++this.#quietTurns >= QUIET_TURNS;
    if (isAllRead || this.#readMs >= LONGEST_READ_MS) this.#onDone(isAllRead);
    else this.#host.endOfTurn(this.#afterTurn);
  };
}
