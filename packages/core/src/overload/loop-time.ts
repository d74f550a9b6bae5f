import type { Host } from '../support/host';

/** The rest of a longer time with no request coming or going is a pause. */
export const LONGEST_WORK_MS = 100;
const LONGEST_BLOCK_MS = 1000;
/** Sums are kept for a few latencies, so that they hold both a request's admission and its work. */
const SHORTEST_MEMORY_MS = 100;
const LONGEST_MEMORY_MS = 1000;
const LATENCIES_KEPT = 4;
const LATENCY_WEIGHT = 0.1;

/** How much of the event loop's time has lately gone into each request, its reading and any other work included. */
export class LoopTime {
  /** How long the loop has worked since it was last idle: for ever, until the runtime tells of an idle time. */
  stretchMs = Infinity;
  /** How long it worked between the last two measures. */
  blockMs = 0;
  /** The requests that have ended. This and the other sums fade. */
  ended = 0;
  #admitted = 0;
  /** The ended requests that gave back their gap in the pace. */
  #cheap = 0;
  #busyMs = 0;
  #spanMs = 0;
  #memoryMs = LONGEST_MEMORY_MS / 2;
  readonly #host: Host;
  #measuredAt = 0;
  #idleMs = 0;

  constructor(host: Host) {
    this.#host = host;
  }

  /** Streams and long polls end long after their work, so admissions count if there were more. */
  get costMs(): number {
    return this.#busyMs / Math.max(this.#admitted, this.ended);
  }

  /** The same time, shared among the requests that are paced. */
  get pacedCostMs(): number {
    return this.#busyMs / (Math.max(this.#admitted, this.ended) - this.#cheap);
  }

  get endedPerMs(): number {
    return this.ended / this.#spanMs;
  }

  /** Unless `keepsSums`, they start again whenever the loop has been idle. */
  measure(now: number, keepsSums: boolean): void {
    const elapsedMs = now - this.#measuredAt;
    const idleMs = this.#host.idleMs();
    const hasIdled = idleMs > this.#idleMs;
    this.blockMs = elapsedMs - (idleMs - this.#idleMs);
    const busyMs = Math.min(LONGEST_WORK_MS, this.blockMs);
    const kept = hasIdled && !keepsSums ? 0 : Math.exp(-elapsedMs / this.#memoryMs);
    this.#measuredAt = now;
    this.#idleMs = idleMs;
    this.stretchMs = busyMs + (hasIdled ? 0 : this.stretchMs);
    this.#busyMs = busyMs + kept * this.#busyMs;
    this.#spanMs = elapsedMs + kept * this.#spanMs;
    this.#admitted *= kept;
    this.#cheap *= kept;
    this.ended *= kept;
  }

  /** Forgets all but the last block, so that the cost comes from the requests that end after it. */
  restart(): void {
    this.#busyMs = this.#spanMs = Math.min(LONGEST_WORK_MS, this.blockMs);
    this.#admitted = this.#cheap = this.ended = 0;
  }

  /** Takes the last block for the work of many requests, and not for a pause. */
  countWholeBlock(): void {
    if (this.blockMs < LONGEST_BLOCK_MS) this.#busyMs += Math.max(0, this.blockMs - LONGEST_WORK_MS);
  }

  noteAdmission(): void {
    this.#admitted++;
  }

  noteEnd(latencyMs: number, isCheap: boolean): void {
    this.ended++;
    if (isCheap) {
      this.#cheap++;
      return;
    }
    const memoryMs = Math.min(LONGEST_MEMORY_MS, SHORTEST_MEMORY_MS + LATENCIES_KEPT * latencyMs);
    this.#memoryMs += LATENCY_WEIGHT * (memoryMs - this.#memoryMs);
  }
}
