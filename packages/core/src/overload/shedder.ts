import type { Signal } from '../support/abort';
import type { Host } from '../support/host';
import type { Maybe } from '../support/maybe';
import type { TimedTicket } from './admissions';
import { Ahead } from './ahead';
import { Congestion } from './congestion';
import { Decisions } from './decisions';
import type { Gate, Stage, Ticket } from './gate';
import { InFlight } from './in-flight';
import { LoopReader } from './loop-reader';
import { Pace } from './pace';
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
 * `InFlight` holds them back for a slow dependency, `Pace` for work that comes after one, and `Congestion` says when to
 * shed the lowest.
 */
export class Shedder implements Gate {
  readonly isTiming = true;
  readonly #host: Host;
  readonly #waiters = new Queue();
  readonly #inFlight = new InFlight();
  readonly #congestion = new Congestion();
  readonly #ahead = new Ahead();
  readonly #decisions = new Decisions();
  readonly #pace: Pace;
  readonly #reader: LoopReader;
  /** Whether it is reading, or running a slice. */
  #isActive = false;
  /** What is left of the present slice. */
  #left = 0;
  #endsAt = 0;
  #stopTimer: (() => void) | undefined;

  constructor(host: Host) {
    this.#host = host;
    this.#pace = new Pace(host);
    this.#reader = new LoopReader(host, this.#runSlice.bind(this));
  }

  enter(priority: number, signal: Signal, stage: Stage = 'new'): Maybe<Ticket | undefined> {
    const waiters = this.#waiters;
    const congestion = this.#congestion;
    const now = this.#host.now();
    const isCharged = stage === 'charged';
    this.#advance(now);
    const { heldPerMs } = this.#inFlight.isFull ? this.#inFlight : this.#pace;
    if (isCharged) this.#ahead.noteAdmitted();
    else if (!this.#isStalled(now)) congestion.noteArrival(now, waiters.size, heldPerMs, this.#reader.turnAt);
    if (stage !== 'new' && waiters.size === 0 && this.#hasRoom(now))
      return this.#admit(now, isCharged, priority);
    if (!this.#isActive) this.#read();
    this.#reader.noteArrival();
    if (priority === Infinity || (waiters.size === 0 && this.#mayRun(now)))
      return this.#admit(now, isCharged, priority);
    return new Promise((settle) => {
      const waiter = { priority, signal, settle };
      if (isCharged) waiters.addCharged(waiter, now);
      // Once overload is suspected the newest go first, since the oldest would be answered too late.
      else waiters.add(waiter, congestion.room, congestion.isSuspected);
      if (!isCharged) this.#admitDue(now);
    });
  }

  leave(ticket: Ticket): void {
    if (ticket.isProvisional) this.#ahead.noteDecided();
    else this.#end(ticket as TimedTicket);
    if (this.#stopTimer) this.#read();
    this.#reader.noteEnd();
  }

  noteAwaitedDecision(): () => void {
    const begunAt = this.#host.now();
    this.#decisions.noteStart(begunAt);
    return () => this.#decisions.noteEnd(this.#host.now(), begunAt);
  }

  noteAllowed(): void {
    this.#decisions.noteAllowed();
  }

  #end(ticket: TimedTicket): void {
    const now = this.#host.now();
    this.#pace.advance(now);
    this.#pace.noteEnd(now, now - ticket.startedAt, ticket.startedAt < this.#reader.turnAt, ticket.hasPassed);
    this.#inFlight.leave(ticket, now);
    if (this.#isActive && this.#ahead.deciding > 0) this.#pace.noteUndecided(now, this.#reader.turnAt);
    this.#admitDue(now);
  }

  /** Waiting for the next slice would leave a gap in the pace, and then a bunch. */
  #admitDue(now: number): void {
    while (this.#pace.isOn && this.#hasRoom(now) && this.#admitNext(now));
  }

  #advance(now: number): void {
    this.#pace.advance(now);
    this.#pace.noteBacklog(now, this.#waiters.size);
    this.#inFlight.advance(now);
  }

  #hasRoom(now: number): boolean {
    return !this.#inFlight.isFull && !this.#pace.holds(now) && !this.#isStalled(now);
  }

  #isStalled(now: number): boolean {
    return this.#decisions.areStalled(now, this.#congestion.room);
  }

  #mayRun(now: number): boolean {
    return this.#left > 0 && now < this.#endsAt && this.#hasRoom(now);
  }

  #admit(now: number, isCharged: boolean, priority: number): Ticket {
    this.#left--;
    if (!isCharged) this.#congestion.served++;
    this.#pace.noteAdmission(now);
    const ticket = this.#inFlight.admit(now);
    ticket.hasPassed = this.#waiters.hasLower(priority);
    return ticket;
  }

  /** Gives false if no request is ready. Where decisions are made ahead, only a charged one is. */
  #admitNext(now: number): boolean {
    const waiters = this.#waiters;
    const isAhead = this.#pace.isOn && this.#decisions.areAwaited(now);
    if (isAhead) this.#congestion.served += this.#ahead.fill(waiters, this.#pace.ahead);
    if ((isAhead ? waiters.charged : waiters.size) === 0) return false;
    const isCharged = isAhead || waiters.isChargedNext(now);
    const { signal, settle, priority } = isCharged ? waiters.takeCharged(now) : waiters.takeUncharged();
    settle(signal.aborted ? undefined : this.#admit(now, isCharged, priority));
    return true;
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
    if (this.#mayRun(now)) this.#admitNext(now);
  };

  readonly #endSlice = (): void => {
    const now = this.#host.now();
    this.#advance(now);
    const { isFull } = this.#inFlight;
    this.#isActive = false;
    if (!isFull && now >= this.#endsAt) this.#read();
    else if (this.#waiters.size > 0)
      this.#stopTimer = this.#host.after(isFull ? FULL_POLL_MS : 1, this.#read);
  };
}
