import type { SharedStore, Store } from '../store/contract';
import { invalid, OptionError } from '../support/checks';

/** A shared store that is made during the first request, since a Worker's bindings exist only there. */
export class LateStore implements SharedStore {
  readonly shared = true;
  #store: SharedStore | undefined;

  get heartbeatMs(): number {
    return this.#made().heartbeatMs;
  }

  get serialBatchSize(): number | undefined {
    return this.#store?.serialBatchSize;
  }

  get sleepsWhenIdle(): boolean | undefined {
    return this.#store?.sleepsWhenIdle;
  }

  get readAliasCopies(): SharedStore['readAliasCopies'] {
    return this.#made().readAliasCopies;
  }

  provide(make: () => Store): void {
    if (this.#store) return;
    const store = make();
    if (!store?.shared) throw invalid('store', 'a function that returns a shared store', store);
    this.#store = store;
  }

  partitionOf: SharedStore['partitionOf'] = (key) => this.#made().partitionOf(key);
  run: SharedStore['run'] = (batch) => this.#made().run(batch);
  recall: SharedStore['recall'] = (batch, call) => this.#made().recall(batch, call);
  announce: SharedStore['announce'] = async (presences, call) => this.#made().announce(presences, call);
  exchange: SharedStore['exchange'] = async (...args) => this.#made().exchange(...args);
  swapAliases: SharedStore['swapAliases'] = async (...args) => this.#made().swapAliases(...args);
  hasEnded: SharedStore['hasEnded'] = () => this.#store?.hasEnded?.() ?? !this.#store;
  trouble: SharedStore['trouble'] = () => this.#made().trouble?.();
  revive: SharedStore['revive'] = (cause, timeoutMs) => this.#made().revive?.(cause, timeoutMs);

  #made(): SharedStore {
    if (this.#store) return this.#store;
    throw new OptionError('store', 'is made from a request, and the middleware has not seen one yet');
  }
}
