import type { Signal } from '../support/abort';
import type { Host } from '../support/host';
import type { Maybe } from '../support/maybe';
import type { TimedTicket } from './admissions';
import { Congestion } from './congestion';
import type { Gate, Stage } from './gate';
import { InFlight } from './in-flight';
import { LoopReader } from './loop-reader';
import { Queue } from './queue';

/** Handlers run for this long, and as long as the reading before them took. */
const SLICE_MS = 10;
/** A handler's work may come after an `await`, so a slice also has a size, which follows what has lately been served. */
const LEAST_SLICE = 2;
const LEAST_PER_MS = 0.05;
const CROWDED_SLICE = 1000;
/** A limit that is full may grow with no request leaving. */
const FULL_POLL_MS = 50;

/**
 * `shed: true`. A busy process leaves its backlog in the kernel, where it has no length and no order. So this takes
 * turns: it reads requests into a queue until no more come, and then runs a slice of them, the highest first.
 * `InFlight` holds them back for a slow dependency, and `Congestion` says when to shed the lowest.
 */
export class Shedder implements Gate<TimedTicket> {
  readonly isTiming = true;
  readonly #host: Host;
  readonly #waiters = new Queue();
  readonly #inFlight = new InFlight();
  readonly #congestion = new Congestion();
  readonly #reader: LoopReader;
  /** Whether it is reading, or running a slice. */
  #isActive = false;
  /** What is left of the present slice. */
  #left = 0;
  #endsAt = 0;
  #stopTimer: (() => void) | undefined;

  constructor(host: Host) {
    this.#host = host;
    this.#reader = new LoopReader(host, this.#runSlice.bind(this));
  }

  enter(priority: number, signal: Signal, stage: Stage = 'new'): Maybe<TimedTicket | undefined> {
    const waiters = this.#waiters;
    const now = this.#host.now();
    this.#inFlight.advance(now);
    this.#congestion.noteArrival(now, waiters.size, this.#inFlight.heldPerMs);
    if (stage !== 'new' && waiters.size === 0 && !this.#inFlight.isFull) return this.#admit(now);
    if (!this.#isActive) this.#read();
    this.#reader.noteArrival();
    if (priority === Infinity || (waiters.size === 0 && this.#mayRun(now))) return this.#admit(now);
    return new Promise((settle) => {
      const waiter = { priority, signal, settle };
      if (stage === 'charged') waiters.addCharged(waiter, now);
      else waiters.add(waiter, this.#congestion.room);
    });
  }

  leave(ticket: TimedTicket): void {
    this.#inFlight.leave(ticket, this.#host.now());
    if (this.#stopTimer) this.#read();
    this.#reader.noteEnd();
  }

  #mayRun(now: number): boolean {
    return this.#left > 0 && now < this.#endsAt && !this.#inFlight.isFull;
  }

  #admit(now: number): TimedTicket {
    this.#left--;
    this.#congestion.served++;
    return this.#inFlight.admit(now);
  }

  #sizeAfter(readMs: number): number {
    return (
      LEAST_SLICE + Math.floor((LEAST_PER_MS + this.#congestion.servedPerMs) * (SLICE_MS / 2 + 2 * readMs))
    );
  }

  #startSlice(size: number, ms: number): void {
    this.#left = size;
    this.#endsAt = this.#host.now() + ms;
  }

  /** Reading begins with a slice too, so that a request that finds no queue need not wait. */
  readonly #read = (): void => {
    this.#stopTimer?.();
    this.#stopTimer = undefined;
    this.#isActive = true;
    this.#startSlice(this.#sizeAfter(0), SLICE_MS);
    this.#reader.start(this.#host.now());
  };

  /** Each request gets a callback of its own, so that its handler has run before the time is looked at again. */
  #runSlice(readMs: number, isCrowded: boolean): void {
    if (this.#waiters.size === 0) {
      this.#isActive = false;
      return;
    }
    const size = isCrowded ? CROWDED_SLICE : this.#sizeAfter(readMs);
    this.#host.endOfTurn(() => this.#startSlice(size, SLICE_MS + readMs));
    // More may come in the turn that passes before these run.
    for (let left = Math.min(2 * this.#waiters.size, size); left > 0; left--)
      this.#host.endOfTurn(this.#runNext);
    this.#host.endOfTurn(this.#endSlice);
  }

  readonly #runNext = (): void => {
    const now = this.#host.now();
    if (this.#waiters.size === 0 || !this.#mayRun(now)) return;
    const { signal, settle } = this.#waiters.take(now);
    settle(signal.aborted ? undefined : this.#admit(now));
  };

  readonly #endSlice = (): void => {
    const now = this.#host.now();
    this.#inFlight.advance(now);
    const { isFull } = this.#inFlight;
    this.#isActive = false;
    if (!isFull && now >= this.#endsAt) this.#read();
    else if (this.#waiters.size > 0)
      this.#stopTimer = this.#host.after(isFull ? FULL_POLL_MS : 1, this.#read);
  };
}
