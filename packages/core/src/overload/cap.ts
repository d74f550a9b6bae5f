import type { Signal } from '../support/abort';
import type { Host } from '../support/host';
import type { Maybe } from '../support/maybe';
import { PriorityList } from '../support/priority-list';
import { type Gate, MOST_WAITING, type Waiter } from './gate';

interface Place {
  readonly priority: number;
}

const LONGEST_WAIT_MS = 500;

/** `shed: { maxInFlight }`. At the cap, a request that outranks one in flight may wait for the next place. */
export class Cap implements Gate<Place> {
  readonly #host: Host;
  readonly #most: number;
  readonly #places = new PriorityList<Place>();
  readonly #waiters = new PriorityList<Waiter<Place>>();

  constructor(host: Host, most: number) {
    this.#host = host;
    this.#most = most;
  }

  enter(priority: number, signal: Signal): Maybe<Place | undefined> {
    if (this.#places.size < this.#most || priority === Infinity) return this.#admit(priority);
    const { priority: lowest } = this.#places.lowest as Place;
    if (priority <= lowest || this.#waiters.size >= MOST_WAITING) return undefined;
    return new Promise((resolve) => {
      const settle = (place?: Place): void => {
        this.#waiters.delete(waiter);
        stopTimer();
        resolve(place);
      };
      const waiter = { priority, signal, settle };
      const stopTimer = this.#host.after(LONGEST_WAIT_MS, settle);
      this.#waiters.add(waiter);
    });
  }

  leave(place: Place): void {
    this.#places.delete(place);
    while (this.#waiters.size > 0 && this.#places.size < this.#most) {
      const { priority, signal, settle } = this.#waiters.first as Waiter<Place>;
      settle(signal.aborted ? undefined : this.#admit(priority));
    }
  }

  #admit(priority: number): Place {
    const place = { priority };
    this.#places.add(place);
    return place;
  }
}
