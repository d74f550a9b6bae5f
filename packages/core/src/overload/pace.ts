import type { Host } from '../support/host';
import { LateWork } from './late-work';
import { LONGEST_WORK_MS, LoopTime } from './loop-time';
import { Trial } from './trial';

/** A loop that has not been idle for this long is behind, and admissions are spaced wider until it has caught up. */
const BEHIND_MS = 100;
const EASING = 1.2;
/** If it is still not idle after this long, a job fills it, and its time says nothing of what requests cost. */
const FILLED_MS = 1000;
/** Holding requests back helps only if their late work is this much of the cost. That is a rough measure, so the cost may then drift. */
const LEAST_LATE_SHARE = 1 / 4;
const DRIFT = 1.3;
/** The cost that a trial finds is rougher still. */
const TRIAL_DRIFT = 2;
const LEAST_ENDED = 6;
/** The pace goes on for this long after the loop has caught up and the queue is short. */
const LINGER_MS = 2000;
/** An admission that is later than this, and one request's cost, is not made up for. */
const SLACK_MS = 12;
/** Handlers that compute in blocks keep the pace's timer waiting for longer. */
const BLOCK_SLACK_MS = 40;
/** How much work may be owed for requests that cannot be held. */
const MOST_OWED_MS = 30;
/** Decisions that have to be awaited are made this long ahead. */
const AHEAD_MS = 250;
/** If a turn outlasts them, admissions are spaced wider for a while, which leaves gaps in which turns can end. */
const STARVED_EASING = 1.12;
const STARVED_MS = 5000;
/**
 * A request is cheap if it passed a lower priority, and ended within both this time and the paced cost. It gives back
 * its gap: priority lets cheap requests in together, and their cost must not space the costly ones behind them.
 */
const CHEAP_MS = 2;

/**
 * Admits requests evenly, as fast as the CPU serves them. Where a handler computes after a query, the CPU is free when
 * the request is admitted, so only the cost of earlier ones tells how many are too many.
 */
export class Pace {
  isOn = false;
  readonly #loop: LoopTime;
  readonly #lateWork: LateWork;
  readonly #trial = new Trial();
  /** The highest cost that late work or a trial accounts for. */
  #mostCostMs = 0;
  #behindAt = -Infinity;
  #starvedAt = -Infinity;
  #nextAt = 0;
  #gapMs = 0;

  constructor(host: Host) {
    this.#loop = new LoopTime(host);
    this.#lateWork = new LateWork(host);
  }

  /** What the CPU can serve, if requests are being held back for it. */
  get heldPerMs(): number {
    return this.isOn ? 1 / this.#loop.pacedCostMs : 0;
  }

  /** How many requests should have their decision before their turn. With none, nothing could be admitted. */
  get ahead(): number {
    return Math.max(1, AHEAD_MS * this.#loop.endedPerMs);
  }

  holds(now: number): boolean {
    return this.isOn && now < this.#nextAt;
  }

  advance(now: number): void {
    const loop = this.#loop;
    const trial = this.#trial;
    const wasUpheld = trial.isUpheld;
    loop.measure(now, this.isOn);
    const startsTrial = trial.advance(now, loop.blockMs, this.isOn);
    const isOnTrial = trial.isRunning(now);
    if (startsTrial) loop.restart();
    if (isOnTrial) loop.countWholeBlock();
    const { costMs, stretchMs, ended } = loop;
    this.#mostCostMs = isOnTrial ? TRIAL_DRIFT * costMs : this.#mostCostOutsideTrial(wasUpheld);
    if (startsTrial || stretchMs > BEHIND_MS) this.#behindAt = now;
    this.isOn =
      now - this.#behindAt < LINGER_MS &&
      (isOnTrial || ended >= LEAST_ENDED) &&
      stretchMs < FILLED_MS &&
      costMs <= this.#mostCostMs;
  }

  noteAdmission(now: number): void {
    this.#loop.noteAdmission();
    this.#trial.inFlight++;
    if (!this.isOn) return;
    const { stretchMs } = this.#loop;
    const costMs = Math.min(LONGEST_WORK_MS, this.#loop.pacedCostMs);
    const isBehind = stretchMs > BEHIND_MS;
    const slackMs = this.#trial.isUpheld && !isBehind ? BLOCK_SLACK_MS : SLACK_MS;
    const from = Math.min(Math.max(this.#nextAt, now - slackMs - costMs), now + MOST_OWED_MS);
    const easing = now - this.#starvedAt < STARVED_MS ? STARVED_EASING : 1;
    this.#gapMs = costMs * (isBehind ? Math.max(EASING, 1 + stretchMs / FILLED_MS) : easing);
    this.#nextAt = from + this.#gapMs;
  }

  /** Lifting the pace would let the whole queue in at once. */
  noteBacklog(now: number, waiting: number): void {
    if (this.isOn && waiting > this.ahead) this.#behindAt = now;
  }

  /** Decisions are waiting for the end of a turn that began at `turnAt`. */
  noteUndecided(now: number, turnAt: number): void {
    if (now - turnAt > AHEAD_MS) this.#starvedAt = now;
  }

  /** A late request ends in a later turn than it began. */
  noteEnd(now: number, latencyMs: number, isLate: boolean, hasPassed: boolean): void {
    const isCheap = hasPassed && latencyMs < Math.min(CHEAP_MS, this.#loop.pacedCostMs);
    if (isCheap && this.isOn) this.#nextAt -= this.#gapMs;
    this.#loop.noteEnd(latencyMs, isCheap);
    this.#trial.inFlight--;
    this.#lateWork.noteEnd(now, isLate);
  }

  /** An upheld trial keeps its cost, and one that is no longer upheld ends the pace. */
  #mostCostOutsideTrial(wasUpheld: boolean): number {
    if (wasUpheld) return this.#trial.isUpheld ? this.#mostCostMs : 0;
    const { costMs } = this.#loop;
    if (this.#lateWork.ms >= LEAST_LATE_SHARE * costMs) return DRIFT * costMs;
    return this.isOn ? this.#mostCostMs : 0;
  }
}
