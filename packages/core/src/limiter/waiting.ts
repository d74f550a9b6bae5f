import { type Claim, Ruling } from '../strategies/decision';
import type { Engine } from './engine';

const MOST_WAITERS = 10_000;

interface Waiter {
  readonly claims: readonly Claim[];
  readonly giveUpAt: number;
  /** Does nothing, and returns false, if the waiter has already left. */
  leave(result: Ruling | { reason: unknown }): boolean;
}

/** The calls of `wait` on one key. Only the first in line asks, and it sleeps until its retry time. */
class Line {
  readonly #engine: Engine;
  readonly #onEmpty: () => void;
  readonly #waiters = new Set<Waiter>();
  #asking: Waiter | undefined;
  #wakeAt = 0;
  #cancelSleep: (() => void) | undefined;

  constructor(engine: Engine, onEmpty: () => void) {
    this.#engine = engine;
    this.#onEmpty = onEmpty;
  }

  join(claims: readonly Claim[], maxWaitMs: number, signal: AbortSignal | undefined): Promise<Ruling> {
    const { host } = this.#engine;
    const giveUpAt = host.now() + maxWaitMs;
    if (this.#waiters.size >= MOST_WAITERS || giveUpAt < this.#wakeAt) {
      return Promise.resolve(this.#engine.conclude(this.#turnedAway(claims)));
    }
    return new Promise((resolve, reject) => {
      const abort = (): boolean => waiter.leave({ reason: signal?.reason });
      // Whoever is asking the store gets its answer, however short their patience.
      const expire = (): boolean => waiter !== this.#asking && waiter.leave(this.#turnedAway(claims));
      const cancelExpiry = maxWaitMs === Infinity ? undefined : host.after(maxWaitMs, expire);
      const waiter: Waiter = {
        claims,
        giveUpAt,
        leave: (result) => {
          const wasFirst = waiter === this.#first();
          if (!this.#waiters.delete(waiter)) return false;
          cancelExpiry?.();
          signal?.removeEventListener('abort', abort);
          if (result instanceof Ruling) resolve(this.#engine.conclude(result));
          else reject(result.reason);
          if (wasFirst && !this.#asking) void this.#serve();
          return true;
        },
      };
      signal?.addEventListener('abort', abort);
      this.#waiters.add(waiter);
      if (this.#waiters.size === 1 && !this.#asking) void this.#serve();
    });
  }

  dismiss(reason: unknown): void {
    for (const waiter of [...this.#waiters].reverse()) waiter.leave({ reason });
  }

  #first(): Waiter | undefined {
    return this.#waiters.values().next().value;
  }

  #turnedAway([claim]: readonly Claim[]): Ruling {
    const waitMs = Math.max(1, Math.ceil(this.#wakeAt - this.#engine.host.now()));
    return new Ruling(claim, 0, Math.max(waitMs, claim.rule.windowMs), waitMs);
  }

  async #serve(): Promise<void> {
    const { host, settings } = this.#engine;
    this.#cancelSleep?.();
    this.#wakeAt = 0;
    for (let waiter = this.#first(); waiter; waiter = this.#first()) {
      this.#asking = waiter;
      let ruling: Ruling;
      try {
        ruling = await this.#engine.attempt(waiter.claims);
      } catch (reason) {
        waiter.leave({ reason });
        continue;
      }
      const retryAt = host.now() + ruling.retryAfterMs;
      const mustWait =
        !ruling.allowed && !settings.shadow && retryAt <= waiter.giveUpAt && retryAt < Infinity;
      if (mustWait && this.#waiters.has(waiter)) {
        this.#asking = undefined;
        this.#wakeAt = retryAt;
        this.#cancelSleep = host.after(ruling.retryAfterMs, () => void this.#serve());
        return;
      }
      if (!waiter.leave(ruling)) void ruling.refund(Infinity);
    }
    this.#asking = undefined;
    this.#onEmpty();
  }
}

/** Paces calls: first come, first served on each key. */
export class Waiting {
  readonly #engine: Engine;
  readonly #lines = new Map<string, Line>();

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  join(key: string, claims: readonly Claim[], maxWaitMs: number, signal?: AbortSignal): Promise<Ruling> {
    signal?.throwIfAborted();
    const line = this.#lines.get(key) ?? new Line(this.#engine, () => this.#lines.delete(key));
    // On an isolated host one request cannot wake another, so each waits alone.
    if (!this.#engine.host.isolated) this.#lines.set(key, line);
    return line.join(claims, maxWaitMs, signal);
  }

  dismiss(reason: unknown): void {
    for (const line of this.#lines.values()) line.dismiss(reason);
  }
}
