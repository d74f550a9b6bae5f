import { MOST_WAITING } from './gate';

/** A round lasts this long and has this many arrivals, unless that would take longer than the longest. */
const ROUND_MS = 250;
const ROUND_ARRIVALS = 20;
const LONGEST_ROUND_MS = 2000;
/** Queues are measured in the time that it would take to serve them. */
const LONG_QUEUE_MS = 200;
const KEPT_QUEUE_MS = 400;
/** The room shrinks slowly, so that urgent requests still fit after a round in which earlier handlers took all the time. */
const FASTEST_SHRINKING = 0.7;
const ROUNDS_TO_SUSPECT = 2;
const ROUNDS_TO_SHED = 6;
const ROUNDS_REMEMBERED = 9;

/** Tells overload, where a long queue does not drain, from a burst or a pause, after which it does. */
export class Congestion {
  /** How many may wait. */
  room = MOST_WAITING;
  /** Whether a long queue keeps growing, though not yet for long enough to shed. */
  isSuspected = false;
  /** The uncharged requests that went on in this round. */
  served = 0;
  /** Their rate in the last round. */
  servedPerMs = 0;
  #arrivals = 0;
  #startedAt = 0;
  #roundsBehind = 0;
  /** How long the queue may be once shedding begins. */
  #kept = 0;
  #wasEmpty = false;
  #wasFull = false;

  /** `heldPerMs` is what could be served, if that is being held back for now. `turnAt` is when this turn of the loop began. */
  noteArrival(now: number, waiting: number, heldPerMs: number, turnAt: number): void {
    this.#wasEmpty ||= waiting === 0;
    this.#wasFull ||= waiting >= this.room;
    const elapsedMs = now - this.#startedAt;
    if (elapsedMs < (++this.#arrivals < ROUND_ARRIVALS ? LONGEST_ROUND_MS : ROUND_MS)) return;
    // The backlog of a pause is read in one long turn, in which nothing can be served.
    if (turnAt < this.#startedAt) return;
    this.servedPerMs = this.served / elapsedMs;
    const perMs = Math.max(this.servedPerMs, heldPerMs);
    const isLong = !this.#wasEmpty && waiting > perMs * LONG_QUEUE_MS;
    const isStanding = isLong && this.#arrivals / elapsedMs >= perMs;
    // Few arrivals make long rounds, and one of those that drains a little must not outweigh several that did not.
    const forgiven = isLong ? 1 : elapsedMs / ROUND_MS + Number(this.#wasEmpty);
    const hasIdled = waiting === 0 && elapsedMs >= LONGEST_ROUND_MS;
    this.#roundsBehind =
      isStanding || (this.#wasFull && !hasIdled)
        ? Math.min(ROUNDS_REMEMBERED, this.#roundsBehind + 1)
        : Math.max(0, this.#roundsBehind - forgiven);
    this.#kept = Math.max(perMs * KEPT_QUEUE_MS, this.#kept * FASTEST_SHRINKING);
    this.room = MOST_WAITING;
    const isShedding = this.#roundsBehind >= ROUNDS_TO_SHED;
    if (isShedding) this.room = Math.min(this.room, Math.ceil(this.#kept) + 1);
    this.isSuspected = isStanding && !isShedding && this.#roundsBehind >= ROUNDS_TO_SUSPECT;
    this.served = 0;
    this.#arrivals = 0;
    this.#wasEmpty = false;
    this.#wasFull = false;
    this.#startedAt = now;
  }
}
