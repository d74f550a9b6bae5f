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

  get({ rule, key }: Operation): T | undefined {
    return this.#limits.get(rule.id)?.get(key);
  }

  set({ rule, key }: Operation, value: T): T {
    const keys = this.#limits.get(rule.id) ?? new Recent<T>(LOCAL_KEYS);
    this.#limits.set(rule.id, keys);
    return keys.set(key, value);
  }

  delete({ rule, key }: Operation): void {
    this.#limits.get(rule.id)?.delete(key);
  }
}
