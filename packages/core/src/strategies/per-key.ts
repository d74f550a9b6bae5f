import type { Operation } from '../algorithms/types';
import type { Host } from '../support/host';
import { Recent } from '../support/recent';

export const LOCAL_KEYS = 200_000;
const FEWEST_SETS_PER_SWEEP = 1024;

/** What a strategy knows of each key, for up to `LOCAL_KEYS` keys under each limit. */
export class PerKey<T> {
  readonly #limits = new Map<string, Recent<T>>();
  #lastId = '';
  #last = new Recent<T>(0);
  #setsUntilSweep = FEWEST_SETS_PER_SWEEP;
  readonly #host: Host;
  readonly #isStale: (value: T, now: number) => boolean;

  /** A value is stale when it tells no more than knowing nothing would. New keys sweep those out. */
  constructor(host: Host, isStale: (value: T, now: number) => boolean) {
    this.#host = host;
    this.#isStale = isStale;
  }

  get(operation: Operation): T | undefined {
    return this.#keysOf(operation).get(operation.key);
  }

  set(operation: Operation, value: T): T {
    if (--this.#setsUntilSweep === 0) this.#sweep();
    return this.#keysOf(operation).set(operation.key, value);
  }

  delete(operation: Operation): void {
    this.#keysOf(operation).delete(operation.key);
  }

  #sweep(): void {
    const now = this.#host.now();
    let left = 0;
    for (const keys of this.#limits.values()) left += keys.deleteIf((value) => this.#isStale(value, now));
    this.#setsUntilSweep = Math.max(FEWEST_SETS_PER_SWEEP, Math.ceil(left / 2));
  }

  #keysOf({ rule: { id } }: Operation): Recent<T> {
    if (id !== this.#lastId) {
      this.#lastId = id;
      this.#last = this.#limits.get(id) ?? new Recent(LOCAL_KEYS);
      this.#limits.set(id, this.#last);
    }
    return this.#last;
  }
}
