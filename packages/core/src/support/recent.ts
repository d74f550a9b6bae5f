import type { Operation } from '../algorithms/types';

/** A map that keeps what was used recently, and never holds more than `capacity` entries. */
export class Recent<T> {
  readonly #half: number;
  #young = new Map<string, T>();
  #old = new Map<string, T>();

  constructor(capacity: number) {
    this.#half = capacity / 2;
  }

  get(key: string): T | undefined {
    const young = this.#young.get(key);
    if (young !== undefined || this.#old.size === 0) return young;
    const old = this.#old.get(key);
    return old === undefined ? undefined : this.set(key, old);
  }

  set(key: string, value: T): T {
    if (this.#young.size >= this.#half) {
      this.#old = this.#young;
      this.#young = new Map();
    }
    this.#young.set(key, value);
    return value;
  }

  delete(key: string): void {
    this.#young.delete(key);
    this.#old.delete(key);
  }
}

export const LOCAL_KEYS = 200_000;

/** What a strategy knows of each key, for up to `LOCAL_KEYS` keys under each limit. */
export class PerKey<T> {
  readonly #limits = new Map<string, Recent<T>>();
  #lastId = '';
  #last = new Recent<T>(0);

  get(operation: Operation): T | undefined {
    return this.#keysOf(operation).get(operation.key);
  }

  set(operation: Operation, value: T): T {
    return this.#keysOf(operation).set(operation.key, value);
  }

  delete(operation: Operation): void {
    this.#keysOf(operation).delete(operation.key);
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
