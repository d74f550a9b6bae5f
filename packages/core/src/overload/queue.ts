import { PriorityList } from '../support/priority-list';
import type { TimedTicket } from './admissions';
import type { Waiter } from './gate';

type Queued = Waiter<TimedTicket>;

/** A request that cannot be shed goes first after this long, or higher priorities could keep it waiting for ever. */
const LONGEST_WAIT_MS = 10_000;

/** The requests that wait for the shedder. One that has been charged is never shed, and goes before its equals. */
export class Queue {
  readonly #uncharged = new PriorityList<Queued>();
  readonly #charged = new PriorityList<Queued>();
  /** When each charged one came, oldest first. */
  readonly #cameAt = new Map<Queued, number>();

  get size(): number {
    return this.#uncharged.size + this.#charged.size;
  }

  /** Sheds the lowest of the uncharged until they fit in `room`. */
  add(waiter: Queued, room: number): void {
    const uncharged = this.#uncharged.add(waiter);
    while (uncharged.size > room) {
      const lowest = uncharged.lowest as Queued;
      uncharged.delete(lowest);
      lowest.settle();
    }
  }

  addCharged(waiter: Queued, now: number): void {
    this.#charged.add(waiter);
    this.#cameAt.set(waiter, now);
  }

  /** Removes the one whose turn it is. The queue must not be empty. */
  take(now: number): Queued {
    const waiter = this.#next(now) as Queued;
    (this.#cameAt.delete(waiter) ? this.#charged : this.#uncharged).delete(waiter);
    return waiter;
  }

  #next(now: number): Queued | undefined {
    const uncharged = this.#uncharged.first;
    const charged = this.#charged.first;
    if (!charged) return uncharged;
    const [[oldest, cameAt]] = this.#cameAt;
    if (now - cameAt >= LONGEST_WAIT_MS) return oldest;
    return uncharged && uncharged.priority > charged.priority ? uncharged : charged;
  }
}
