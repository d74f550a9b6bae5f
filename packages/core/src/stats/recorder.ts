import type { Ruling } from '../limiter/decision';
import { shownKey } from '../limiter/keys';
import type { Host } from '../support/host';
import { HotKeys, type KeyCount } from './hot-keys';

export interface HotKey {
  /** An address starts with `@`, and the digest of a long key with `#`. */
  key: string;
  /** Its part of recent decisions, from 0 to 1. */
  share: number;
  /** Its recent decisions, and the refusals among them. They halve every 30 seconds. */
  count: number;
  refused: number;
}

export interface Percentiles {
  p50: number;
  p99: number;
}

/** Counts run from the limiter's start. */
export interface Stats {
  allowed: number;
  refused: number;
  /** Allowed only because of shadow mode. These are among `allowed` too. */
  wouldRefuse: number;
  /** Decided by the failure policy. These are among `allowed` or `refused` too. */
  degraded: number;
  store: {
    calls: number;
    operations: number;
    outages: number;
    isDown: boolean;
    /** Over the last 256 calls. */
    batchSize: Percentiles;
    latencyMs: Percentiles;
  };
  hotKeys: HotKey[];
  /** The keys most often refused, or that shadow mode would have refused. */
  refusedKeys: HotKey[];
}

/** Wall-clock times. An outage that goes on has no end. */
export interface Outage {
  from: number;
  to?: number;
}

const CALLS_KEPT = 256;
const OUTAGES_KEPT = 10;
const HALF_LIFE_MS = 30_000;
/** Up to this rate every decision's key is counted; above it, a random sample. */
const SAMPLES_PER_MS = 20;
const SAMPLES_PER_REVIEW = 2048;
const LONGEST_STRIDE = 1024;

function percentiles(values: readonly number[]): Percentiles {
  const sorted = Float64Array.from(values).sort();
  const at = (part: number): number => sorted[Math.ceil(part * sorted.length) - 1] ?? 0;
  return { p50: at(0.5), p99: at(0.99) };
}

/** One limiter's statistics, in memory that does not grow. */
export class Recorder {
  allowed = 0;
  refused = 0;
  wouldRefuse = 0;
  degraded = 0;
  calls = 0;
  operations = 0;
  outageCount = 0;
  readonly outages: Outage[] = [];
  readonly hotKeys = new HotKeys();
  readonly #host: Host;
  readonly #batchSizes: number[] = [];
  readonly #latencies: number[] = [];
  #stride = 1;
  #untilSample = 1;
  #samples = 0;
  #reviewedAt: number | undefined;
  #fadedAt = 0;

  constructor(host: Host) {
    this.#host = host;
  }

  get isDown(): boolean {
    return this.outageCount > 0 && this.outages[this.outages.length - 1].to === undefined;
  }

  recordDecision(ruling: Ruling): void {
    if (ruling.allowed) this.allowed++;
    else this.refused++;
    if (ruling.wouldRefuse) this.wouldRefuse++;
    if (ruling.degraded) this.degraded++;
    if (--this.#untilSample === 0) this.#sample(ruling);
  }

  recordCall(operations: number, latencyMs: number): void {
    this.#batchSizes[this.calls % CALLS_KEPT] = operations;
    this.#latencies[this.calls % CALLS_KEPT] = latencyMs;
    this.calls++;
    this.operations += operations;
  }

  recordOutage(isDown: boolean): void {
    if (isDown) {
      this.outageCount++;
      if (this.outages.push({ from: this.#host.wallTime() }) > OUTAGES_KEPT) this.outages.shift();
    } else {
      this.outages[this.outages.length - 1].to = this.#host.wallTime();
    }
  }

  stats(keys = 10): Stats {
    const { allowed, refused, wouldRefuse, degraded, calls, operations, hotKeys, isDown } = this;
    this.#review();
    const show = ({ key, count, refused }: KeyCount): HotKey => ({
      key: shownKey(key),
      share: count / hotKeys.total,
      count: Math.round(count),
      refused: Math.round(refused),
    });
    const batchSize = percentiles(this.#batchSizes);
    const latencyMs = percentiles(this.#latencies);
    return {
      allowed,
      refused,
      wouldRefuse,
      degraded,
      store: { calls, operations, outages: this.outageCount, isDown, batchSize, latencyMs },
      hotKeys: hotKeys.top(keys, 'count').map(show),
      refusedKeys: hotKeys.top(keys, 'refused').map(show),
    };
  }

  #sample(ruling: Ruling): void {
    if (this.#reviewedAt === undefined) this.#fadedAt = this.#reviewedAt = this.#host.now();
    this.hotKeys.add(ruling.claim.key, this.#stride, !ruling.allowed || ruling.wouldRefuse === true);
    if (++this.#samples === SAMPLES_PER_REVIEW) this.#review();
    // Random gaps, so that traffic with a rhythm cannot hide between samples.
    this.#untilSample = this.#stride === 1 ? 1 : 1 + Math.floor(Math.random() * (2 * this.#stride - 1));
  }

  /** Fades the counts, and fits the stride to the rate of decisions. */
  #review(): void {
    if (this.#reviewedAt === undefined) return;
    const now = this.#host.now();
    const halfLives = Math.floor((now - this.#fadedAt) / HALF_LIFE_MS);
    if (halfLives > 0) this.hotKeys.fade(0.5 ** halfLives);
    this.#fadedAt += halfLives * HALF_LIFE_MS;
    const perMs = (this.#samples * this.#stride) / Math.max(1, now - this.#reviewedAt);
    this.#stride = Math.max(1, Math.min(LONGEST_STRIDE, Math.floor(perMs / SAMPLES_PER_MS)));
    this.#samples = 0;
    this.#reviewedAt = now;
  }
}
