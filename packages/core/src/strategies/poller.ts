import type { Rule } from '../store/contract';
import type { Host } from '../support/host';
import { LONGEST_PERIOD_MS } from './records';

/** Under this, a share or an idle loan would be a noticeable part of the limit, so the store decides. */
export const SMALLEST_SHARED_CAPACITY = 100;

/** A twentieth of the window, and a second at most: how long loans last and reports wait. */
export function periodOf(rule: Rule): number {
  return Math.min(LONGEST_PERIOD_MS, Math.ceil(rule.windowMs / 20));
}

/** Visits a set of keys once a period, on a timer that runs only while the set is not empty. */
export class Poller<T> {
  readonly #host: Host;
  readonly #visit: (item: T, now: number) => boolean;
  readonly #items = new Set<T>();
  #periodMs = Infinity;
  #cancel: (() => void) | undefined;

  /** `visit` returns whether to come again. */
  constructor(host: Host, visit: (item: T, now: number) => boolean) {
    this.#host = host;
    this.#visit = visit;
  }

  get size(): number {
    return this.#items.size;
  }

  add(item: T, periodMs: number): void {
    this.#items.add(item);
    if (periodMs >= this.#periodMs) return;
    this.#periodMs = periodMs;
    this.#schedule();
  }

  /** Stops, and returns what was still to be visited. */
  stop(): T[] {
    this.#cancel?.();
    this.#periodMs = 0;
    return [...this.#items];
  }

  #schedule(): void {
    this.#cancel?.();
    this.#cancel = this.#host.after(this.#periodMs, () => this.#poll(), true);
  }

  #poll(): void {
    const now = this.#host.now();
    for (const item of this.#items) if (!this.#visit(item, now)) this.#items.delete(item);
    if (this.#items.size > 0) this.#schedule();
    else this.#periodMs = Infinity;
  }
}
