import type { Host } from '../support/host';

/** Node accepts one connection in a turn of its event loop, and reads its request in the next. */
const QUIET_TURNS = 2;
const LONGEST_READ_MS = 100;
/** The rest of a longer turn was spent on other work than reading. */
const MOST_OF_TURN_MS = 25;
const QUICK_TURN_MS = 10;

/**
 * Keeps the event loop turning until it has read all the requests that wait in the kernel, or for a time at most.
 * The loop is crowded if other work filled the last turns.
 */
export class LoopReader {
  /** When the last turn that it saw ended. */
  turnAt = 0;
  readonly #host: Host;
  readonly #onDone: (readMs: number, isCrowded: boolean) => void;
  #readMs = 0;
  #quietTurns = 0;
  #slowTurns = 0;

  constructor(host: Host, onDone: (readMs: number, isCrowded: boolean) => void) {
    this.#host = host;
    this.#onDone = onDone;
  }

  start(now: number): void {
    this.turnAt = now;
    this.#readMs = 0;
    this.#quietTurns = 0;
    this.#slowTurns = 0;
    this.#host.endOfTurn(this.#afterTurn);
  }

  noteArrival(): void {
    this.#quietTurns = -1;
  }

  /** A slow turn in which a request ends may be that request's own work. */
  noteEnd(): void {
    this.#slowTurns = -1;
  }

  readonly #afterTurn = (): void => {
    const now = this.#host.now();
    this.#readMs += Math.min(now - this.turnAt, MOST_OF_TURN_MS);
    this.#slowTurns = now - this.turnAt < QUICK_TURN_MS ? 0 : this.#slowTurns + 1;
    this.turnAt = now;
    if (++this.#quietTurns < QUIET_TURNS && this.#readMs < LONGEST_READ_MS)
      this.#host.endOfTurn(this.#afterTurn);
    else this.#onDone(this.#readMs, this.#slowTurns >= QUIET_TURNS);
  };
}
