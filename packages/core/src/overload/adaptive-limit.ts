import type { Bottleneck } from './trend';

/** The queue that is left at a bottleneck, so that it is never idle. */
const SLACK_MS = 75;
const LEAST_SIZE = 3;
/** Where many are served, a smaller first size is soon filled by requests to slow routes. */
const LEAST_BUSY_SIZE = 8;
const LEAST_SAMPLES = 6;
/** A round that no longer shows a queue raises the base, so it goes on until the error of its mean is this small. */
const MOST_ERROR = 0.03;
const MOST_SAMPLES = 100;
const LEAST_QUICK = 12;
/** Other routes are quick anyway, and may by chance come this many standard deviations more often. */
const DEVIATIONS = 4;
const DEEPEST_CUT = 1 / 3;
/** A base above this may have been measured on a standing queue, so the limit is cut until that stops helping. */
const TRUSTED_BASE_MS = 300;
const TRIAL_CUT = 0.6;
const GROWTH = 1.5;
const CREEP = 1.1;
/** A queue's latency follows its length. If it follows less than this, there is no queue. */
const LEAST_ELASTICITY = 1 / 4;
const SHORTEST_STALL_MS = 500;
const LEAP = 3;

/**
 * How many requests may be at a bottleneck at once. It keeps their latency a little above the base, which is the
 * latency with no queue. When a change of the limit leaves the latency as it was, that is the new base. If that is so
 * of the first change, or of several in a row, there seems to be no bottleneck, and the size leaps.
 */
export class AdaptiveLimit {
  size: number;
  readonly bottleneck: Bottleneck;
  readonly #share: number;
  #baseMs: number;
  #isBaseProven = false;
  /** Whether the last round showed no queue. */
  #wasFlat = false;
  #latencyMs: number;
  #lastSampleAt: number;
  /** The factor by which the size last changed, if that was enough to show in the latency. */
  #change: number | undefined;
  /** How many more changes may leave the latency as it was. */
  #triesLeft = 0;
  /** A round samples the requests after one serial, and goes on until another. */
  #after: number;
  #until: number | undefined;
  #samples = 0;
  #sumMs = 0;
  #sumOfSquares = 0;
  #quick = 0;

  /** `share` is the part of the admissions behind its front that the bottleneck holds. */
  constructor(bottleneck: Bottleneck, share: number, newest: number, now: number) {
    const behind = newest - bottleneck.front;
    this.bottleneck = bottleneck;
    this.#share = share;
    this.#baseMs = bottleneck.baseMs;
    this.#latencyMs = Math.max(bottleneck.latencyMs, behind / bottleneck.perMs);
    this.#lastSampleAt = now;
    this.#after = newest;
    this.#until = newest;
    this.#change = Math.min(TRIAL_CUT, (this.#baseMs + SLACK_MS) / this.#latencyMs);
    const least = Math.min(LEAST_BUSY_SIZE, bottleneck.perMs * (this.#baseMs + SLACK_MS));
    this.size = Math.max(LEAST_SIZE, least, share * behind * this.#change);
  }

  /** While nothing comes out of the bottleneck, what is in flight may be waiting for something else. */
  growIfStalled(oldestStartedAt: number, now: number): void {
    if (now - Math.max(this.#lastSampleAt, oldestStartedAt) < Math.max(SHORTEST_STALL_MS, 1.5 * this.#baseMs))
      return;
    this.#lastSampleAt = now;
    this.size *= LEAP;
  }

  /** Records a request that no later one has overtaken. A round in which the limit was never full says nothing about it. */
  add(serial: number, latencyMs: number, newest: number, fullAt: number, now: number): void {
    this.#lastSampleAt = now;
    if (serial <= this.#after) return;
    this.#until ??= newest;
    this.#sumMs += latencyMs;
    this.#sumOfSquares += latencyMs ** 2;
    if (++this.#samples < LEAST_SAMPLES || serial < this.#until) return;
    const meanMs = this.#sumMs / this.#samples;
    const change = this.#change;
    const isQueue = !change || Math.log(meanMs / this.#latencyMs) / Math.log(change) >= LEAST_ELASTICITY;
    if (now - fullAt > latencyMs) this.#change = undefined;
    else if (!isQueue && this.#triesLeft > 0 && this.#isUncertain) return;
    else this.#resize(meanMs, isQueue);
    this.#startRound(newest);
  }

  /** Records a request that was quicker than the floor. If most of the bottleneck's are, its queue is gone. */
  addQuick(serial: number, newest: number): void {
    if (serial <= this.#after || ++this.#quick < LEAST_QUICK) return;
    const share = this.#share;
    const admitted = newest - this.#after;
    const byChance = DEVIATIONS * Math.sqrt(admitted * share * (1 - share));
    if (this.#quick < admitted * (1 - share) + Math.max(byChance, (admitted * share) / 2)) return;
    this.size *= LEAP;
    this.#change = undefined;
    this.#startRound(newest);
  }

  #startRound(newest: number): void {
    this.#after = newest;
    this.#until = undefined;
    this.#samples = 0;
    this.#sumMs = 0;
    this.#sumOfSquares = 0;
    this.#quick = 0;
  }

  get #isUncertain(): boolean {
    const relativeVariance = this.#sumOfSquares / this.#sumMs ** 2 - 1 / this.#samples;
    return relativeVariance > MOST_ERROR ** 2 && this.#samples < MOST_SAMPLES;
  }

  #resize(latencyMs: number, isQueue: boolean): void {
    const last = this.#change;
    this.#latencyMs = latencyMs;
    if (isQueue) {
      if (last) this.#triesLeft = 2;
      this.#baseMs = Math.max(this.bottleneck.floorMs, Math.min(latencyMs, this.#baseMs));
      this.#change = this.#changeAt(latencyMs);
    } else {
      this.#baseMs = latencyMs;
      // One such round may be chance.
      this.#isBaseProven = this.#wasFlat;
      // A latency back where it began means that the queue has drained, not that there was none.
      const wasDrained = latencyMs < this.bottleneck.baseMs + SLACK_MS / 3;
      // This also undoes a cut.
      this.#change = Math.max(wasDrained || this.#triesLeft-- > 0 ? GROWTH : LEAP, CREEP / (last as number));
    }
    this.#wasFlat = !isQueue;
    this.size = Math.max(LEAST_SIZE, this.#change ? this.size * this.#change : this.size * CREEP + 1);
  }

  #changeAt(latencyMs: number): number | undefined {
    const slacks = (latencyMs - this.#baseMs) / SLACK_MS;
    if (slacks > 2) return Math.max(DEEPEST_CUT, (this.#baseMs + SLACK_MS) / latencyMs);
    if (!this.#isBaseProven && this.#baseMs > TRUSTED_BASE_MS) return TRIAL_CUT;
    return slacks < 1 / 3 ? GROWTH : undefined;
  }
}
