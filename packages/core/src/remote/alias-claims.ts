import type { Call, SharedStore } from '../store/contract';

/** A limiter's side of agreeing with the store on the names that its counts are stored under. */
export interface AliasClaim {
  readonly limiter: string;
  /** What the store is thought to hold. */
  held: string;
  /** What the store is to hold in place of `held`. */
  propose(): string;
  /** The store now holds the proposal. */
  accept(): void;
}

const SWAPS_PER_CALL = 100;
/** A swap fails only if another has just succeeded. */
const MOST_ROUNDS = 5;

/** Settles the claims of a store's limiters. Its callers share no promise, so it serves an isolated host too. */
export class AliasClaims {
  readonly #store: SharedStore;
  readonly #open = new Set<AliasClaim>();
  /** Those that are open for the first time. */
  readonly #urgent = new Set<AliasClaim>();

  constructor(store: SharedStore) {
    this.#store = store;
  }

  get isOpen(): boolean {
    return this.#open.size > 0;
  }

  /** Whether a batch would name counts that may be the wrong ones. */
  get isUrgent(): boolean {
    return this.#urgent.size > 0;
  }

  add(claim: AliasClaim, isFirst: boolean): void {
    this.#open.add(claim);
    if (isFirst) this.#urgent.add(claim);
  }

  /** Lets batches go under the limits' own names, for a store that can count and cannot settle claims. */
  waive(): void {
    this.#urgent.clear();
  }

  async settle(call: Call): Promise<void> {
    const claims = [...this.#open];
    for (let first = 0; first < claims.length; first += SWAPS_PER_CALL) {
      const some = claims.slice(first, first + SWAPS_PER_CALL);
      for (let round = 1; some.some((claim) => this.#open.has(claim)); round++)
        await this.#swap(some, call, round === MOST_ROUNDS);
    }
  }

  async #swap(some: readonly AliasClaim[], call: Call, isLast: boolean): Promise<void> {
    const claims = some.filter((claim) => this.#open.has(claim));
    const swaps = claims.map((claim) => ({ limiter: claim.limiter, from: claim.held, to: claim.propose() }));
    const held = await this.#store.swapAliases(swaps, call);
    call.onProgress();
    for (const [i, claim] of claims.entries()) {
      if (!this.#open.has(claim)) continue;
      claim.held = held[i];
      if (held[i] !== swaps[i].from && held[i] !== claim.propose() && !isLast) continue;
      claim.accept();
      this.#open.delete(claim);
      this.#urgent.delete(claim);
    }
  }
}
