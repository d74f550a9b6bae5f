import type { Bottleneck } from './trend';

/** The queue that is left at a bottleneck, so that it is never idle: this, and a part of the base. */
const SLACK_MS = 100;
const SLACK_PART = 0.25;
/** The base falls a little in each round, so that one that was measured on a standing queue is found out. */
const BASE_DECAY = 0.96;
const LEAST_SIZE = 3;
const LEAST_SAMPLES = 6;
const DEEPEST_CUT = 1 / 3;
const GROWTH = 1.5;
const CREEP = 1.1;
/** A round in which less of the limit is used says nothing about it. */
const LEAST_USE = 0.75;
/** A queue's latency follows its length. If it follows less than this, there is no queue. */
const LEAST_ELASTICITY = 1 / 3;
const SHORTEST_STALL_MS = 500;

/**
 * How many requests may be at a bottleneck at once. It keeps their latency a little above the base, which is the
 * latency with no queue. When a change of the limit leaves the latency as it was, that is the new base.
 */
export class AdaptiveLimit {
  size: number;
  readonly bottleneck: Bottleneck;
  #baseMs: number;
  #latencyMs: number;
  #lastHeardAt: number;
  /** The factor by which the size last changed, if that was enough to show in the latency. */
  #change: number | undefined;
  /** A round hears the requests after one serial, and goes on until another. */
  #after: number;
  #until: number | undefined;
  #samples = 0;
  #sumMs = 0;

  /** `share` is the part of the admissions that go through the bottleneck, and `newest` the last one's serial. */
  constructor(bottleneck: Bottleneck, share: number, newest: number, now: number) {
    this.bottleneck = bottleneck;
    this.#baseMs = bottleneck.baseMs;
    this.#latencyMs = bottleneck.latencyMs;
    this.#lastHeardAt = now;
    this.#after = newest;
    this.size = Math.max(LEAST_SIZE, share * bottleneck.perMs * (this.#baseMs + this.#slackMs));
  }

  /** While nothing comes out of the bottleneck, what is in flight may be waiting for something else. */
  growIfStalled(now: number): void {
    if (now - this.#lastHeardAt < Math.max(SHORTEST_STALL_MS, 2 * this.#latencyMs)) return;
    this.#lastHeardAt = now;
    this.size *= 2;
  }

  /** Hears a request that no later one has overtaken. `inFlight` still counts it. */
  add(serial: number, latencyMs: number, newest: number, inFlight: number, now: number): void {
    this.#lastHeardAt = now;
    if (serial <= this.#after) return;
    this.#until ??= newest;
    this.#sumMs += latencyMs;
    if (++this.#samples < LEAST_SAMPLES || serial < this.#until) return;
    if (inFlight >= this.size * LEAST_USE) this.#resize(this.#sumMs / this.#samples);
    else this.#change = undefined;
    this.#after = newest;
    this.#until = undefined;
    this.#samples = 0;
    this.#sumMs = 0;
  }

  get #slackMs(): number {
    return SLACK_MS + SLACK_PART * this.#baseMs;
  }

  #resize(latencyMs: number): void {
    const last = this.#change;
    if (last && Math.log(latencyMs / this.#latencyMs) / Math.log(last) < LEAST_ELASTICITY) {
      this.#baseMs = latencyMs;
      // This also undoes a cut.
      this.#change = Math.max(GROWTH, CREEP / last);
    } else {
      this.#baseMs = Math.max(this.bottleneck.floorMs, Math.min(latencyMs, this.#baseMs * BASE_DECAY));
      const slacks = (latencyMs - this.#baseMs) / this.#slackMs;
      if (slacks > 2) this.#change = Math.max(DEEPEST_CUT, (this.#baseMs + this.#slackMs) / latencyMs);
      else this.#change = slacks < 1 / 3 ? GROWTH : undefined;
    }
    this.#latencyMs = latencyMs;
    this.size = Math.max(LEAST_SIZE, this.#change ? this.size * this.#change : this.size * CREEP + 1);
  }
}
