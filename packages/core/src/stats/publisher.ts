import type { AlgorithmName } from '../algorithms/names';
import type { Addressing } from '../limiter/engine';
import type { Settings } from '../limiter/options';
import type { Presence } from '../store/contract';
import type { Host } from '../support/host';
import type { Outage, Percentiles, Recorder, Stats } from './recorder';

/** What one instance publishes of one limiter. A stored format: add to it, and change nothing. */
export interface Summary {
  version: 1;
  limiter: string;
  /** The same for every limiter of one process. */
  instance: string;
  strategy: string;
  shadow: boolean;
  /** With either of these, no further summary is promised. */
  closed: boolean;
  isolated: boolean;
  /** Its keys are as the store holds them, so that no text can pass for an address. */
  stats: Stats;
  /** What the shares of `stats.hotKeys` are parts of. */
  keyTotal: number;
  /** What happened since the summary before. */
  recent: {
    ms: number;
    allowed: number;
    refused: number;
    wouldRefuse: number;
    degraded: number;
    calls: number;
    operations: number;
    latencyMs: Percentiles;
  };
  outages: Outage[];
}

/** What the key commands need to know of a limiter. A stored format, like `Summary`. */
export interface Description extends Addressing {
  version: 1;
  name: string;
  strategy: string;
  /** Whether the limits were given as `limits`. */
  hasParts: boolean;
  /** `limit` and `window` are missing where they depend on the request. */
  limits: {
    name: string;
    algorithm: AlgorithmName;
    burst?: number;
    limit?: number;
    window?: string;
    hasOwnKey: boolean;
  }[];
}

const KEYS_PUBLISHED = 32;
const DESCRIPTION_KEEP_MS = 7 * 86_400_000;
const NOTHING = { allowed: 0, refused: 0, wouldRefuse: 0, degraded: 0, calls: 0, operations: 0 };

let instance: string | undefined;

/** Writes a limiter's news: a summary while it has traffic or an outage, and one more afterwards. */
export class Publisher {
  readonly #settings: Settings;
  readonly #recorder: Recorder;
  readonly #host: Host;
  #last = NOTHING;
  #lastAt: number | undefined;
  /** True at first, since a new connection may not have answered the first decision by the first beat. */
  #wasBusy = true;

  constructor(settings: Settings, recorder: Recorder, host: Host) {
    this.#settings = settings;
    this.#recorder = recorder;
    this.#host = host;
  }

  news(addressing: Addressing, closed = false): Presence['news'] {
    const { allowed, refused, wouldRefuse, degraded, calls, operations, outages, hotKeys, isDown } =
      this.#recorder;
    const last = this.#last;
    const now = this.#host.now();
    const recent = {
      ms: Math.round(now - (this.#lastAt ?? now)),
      allowed: allowed - last.allowed,
      refused: refused - last.refused,
      wouldRefuse: wouldRefuse - last.wouldRefuse,
      degraded: degraded - last.degraded,
      calls: calls - last.calls,
      operations: operations - last.operations,
      latencyMs: this.#recorder.latencyMs(calls - last.calls),
    };
    // What is sent during an outage may be lost, so the news goes on until the store is back.
    const isBusy = recent.allowed + recent.refused > 0 || isDown;
    // A heartbeat that has stopped starts again with traffic, so the idle time is no part of a rate.
    this.#lastAt = isBusy || this.#wasBusy ? now : undefined;
    if (this.#lastAt === undefined) return undefined;
    this.#wasBusy = isBusy;
    this.#last = { allowed, refused, wouldRefuse, degraded, calls, operations };

    instance ??= this.#host.newId();
    const { name, strategy, shadow, hasParts, limits } = this.#settings;
    const stats = this.#recorder.stats(KEYS_PUBLISHED, String);
    const common = { version: 1, strategy: strategy.name } as const;
    const summary: Summary = {
      ...common,
      limiter: name,
      instance,
      shadow,
      closed,
      isolated: this.#host.isolated,
      stats,
      keyTotal: hotKeys.total,
      recent,
      outages,
    };
    const description: Description = {
      ...common,
      ...addressing,
      name,
      hasParts,
      // JSON leaves out a limit or window that is a function.
      limits: limits.map(({ name, algorithm, burst, input }) => ({
        name,
        algorithm,
        burst,
        limit: input.limit as number,
        window: input.window as string,
        hasOwnKey: input.key !== undefined,
      })),
    };
    const keepMs = Math.max(DESCRIPTION_KEEP_MS, ...limits.map((limit) => limit.anyRule().windowMs));
    return { summary: JSON.stringify(summary), description: JSON.stringify(description), keepMs };
  }
}
