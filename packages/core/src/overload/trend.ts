import type { Stretch } from './admissions';

/** A queue behind the handlers, as their latency shows it. */
export interface Bottleneck extends Stretch {
  /** How many admissions it works off in a millisecond, counting those that never go through it. */
  readonly perMs: number;
  /** The latency before it grew, and now. */
  readonly baseMs: number;
  readonly latencyMs: number;
  /** Quicker requests are taken not to have gone through it. */
  readonly floorMs: number;
}

/** The first sign of a bottleneck, a few response times before it is certain. */
export type Suspicion = Stretch & Pick<Bottleneck, 'perMs'>;

/** The means of some requests that finished one after another. */
interface Level {
  readonly serial: number;
  readonly latencyMs: number;
  readonly endedAt: number;
}

/** A step is so many requests in a row that are slower than the level before by so much. */
const RUN = 4;
const STEP_MS = 40;
const STEPS = 3;
/** A climb that stalls for this long, or for a few of its own latencies, is over. */
const STALL_MS = 2000;
/** Behind slower calls, a queue is already long by its first sign. */
const SLOWEST_SUSPECT_MS = 450;

function meanOf(levels: readonly Level[]): Level {
  const mean = (field: keyof Level): number => levels.reduce((sum, it) => sum + it[field], 0) / levels.length;
  return { serial: mean('serial'), latencyMs: mean('latencyMs'), endedAt: mean('endedAt') };
}

/**
 * Finds a growing queue in the latencies above `floorMs`. A queue keeps order, so only requests that no later one has
 * overtaken count. It also grows step by step, where a slower route or a pause is one jump.
 */
export class Trend {
  readonly #floorMs: number;
  #newest = 0;
  #lastMs = 0;
  #lastAt = 0;
  /** The steps of the present climb. */
  #levels: Level[] = [];
  /** The latest requests, all of which were a step above the last level. */
  #run: Level[] = [];

  constructor(floorMs: number) {
    this.#floorMs = floorMs;
  }

  /** Forgets the climb, and ignores the requests up to `serial`. */
  restart(serial: number): void {
    this.#newest = serial;
    this.#levels = [];
    this.#run = [];
  }

  /** What may be the start of a queue: responses still come, but the requests behind them are taking longer. */
  suspect(now: number): Suspicion | undefined {
    const base = this.#levels[0];
    if (!base || base.latencyMs > SLOWEST_SUSPECT_MS) return undefined;
    const dueMs = base.latencyMs + STEP_MS;
    const silentMs = now - this.#lastAt;
    const isLate = this.#lastMs + silentMs >= dueMs;
    // A queue goes on answering. Requests that get no answers at all may be long polls.
    if (!isLate || silentMs > 1.5 * dueMs) return undefined;
    return {
      firstSerial: base.serial,
      front: this.#newest,
      perMs: (this.#newest - base.serial) / Math.max(1, now - base.endedAt),
      dueMs,
    };
  }

  add(serial: number, latencyMs: number, now: number): Bottleneck | undefined {
    if (latencyMs < this.#floorMs || serial <= this.#newest) return undefined;
    // A queue's latency rises by one service time at most, which the first level includes.
    const baseMs = (this.#levels[0] ?? this.#run[0])?.latencyMs;
    if (latencyMs - this.#lastMs > STEP_MS + 2 * (baseMs ?? Infinity)) this.restart(serial);
    this.#newest = serial;
    this.#lastMs = latencyMs;
    this.#lastAt = now;
    const last = this.#levels.at(-1);
    if (last && latencyMs < last.latencyMs + STEP_MS) {
      this.#run.length = 0;
      const hasFallen = latencyMs < (this.#levels.at(-2) ?? last).latencyMs - STEP_MS;
      if (hasFallen || now - last.endedAt > STALL_MS + 2 * latencyMs) this.restart(serial);
      return undefined;
    }
    if (this.#run.push({ serial, latencyMs, endedAt: now }) < RUN) return undefined;
    const top = meanOf(this.#run.splice(0));
    if (this.#levels.push(top) <= STEPS) return undefined;
    // The base stays: if the caller sets no limit, it is told again at the next step.
    const [base] = this.#levels;
    const [from] = this.#levels.splice(1, 1);
    return {
      perMs: (top.serial - from.serial) / (top.endedAt - from.endedAt),
      baseMs: base.latencyMs,
      latencyMs: top.latencyMs,
      floorMs: this.#floorMs,
      firstSerial: base.serial,
      front: serial,
      dueMs: base.latencyMs + STEP_MS,
    };
  }
}
