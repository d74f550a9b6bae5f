import { PriorityList } from '../support/priority-list';
import type { Ticket, Waiter } from './gate';

type Queued = Waiter<Ticket>;

/** A request that cannot be shed goes first after this long, or higher priorities could keep it waiting for ever. */
const LONGEST_WAIT_MS = 10_000;

/** The requests that wait for the shedder. One that has been charged is never shed, and goes before its equals. */
export class Queue {
  readonly #uncharged = new PriorityList<Queued>();
  readonly #charged = new PriorityList<Queued>();
  /** When each charged one came, oldest first. */
  readonly #cameAt = new Map<Queued, number>();
  /** Those that may pass their equals, newest last. Some have gone since. */
  readonly #passing: Queued[] = [];

  get size(): number {
    return this.#uncharged.size + this.#charged.size;
  }

  get charged(): number {
    return this.#charged.size;
  }

  /** Whether an uncharged request has a higher priority than every charged one. */
  get isOutranked(): boolean {
    return (this.#uncharged.first?.priority ?? -Infinity) > (this.#charged.first?.priority ?? -Infinity);
  }

  /** Whether an uncharged request has a lower priority. */
  hasLower(priority: number): boolean {
    return (this.#uncharged.lowest?.priority ?? Infinity) < priority;
  }

  /** Sheds the lowest of the uncharged until they fit in `room`. One that `mayPass` goes before its equals, if none is lower. */
  add(waiter: Queued, room: number, mayPass: boolean): void {
    const uncharged = this.#uncharged.add(waiter);
    if (mayPass) this.#passing.push(waiter);
    else this.#passing.length = 0;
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

  isChargedNext(now: number): boolean {
    return this.charged > 0 && (!this.isOutranked || this.#overdue(now) !== undefined);
  }

  /** There must be one. */
  takeCharged(now: number): Queued {
    const waiter = this.#overdue(now) ?? (this.#charged.first as Queued);
    this.#cameAt.delete(waiter);
    this.#charged.delete(waiter);
    return waiter;
  }

  /** There must be one. */
  takeUncharged(): Queued {
    const uncharged = this.#uncharged;
    const first = uncharged.first as Queued;
    if (first === uncharged.lowest)
      while (this.#passing.length > 0) {
        const newest = this.#passing.pop() as Queued;
        if (uncharged.delete(newest)) return newest;
      }
    uncharged.delete(first);
    return first;
  }

  #overdue(now: number): Queued | undefined {
    const [[oldest, cameAt]] = this.#cameAt;
    return now - cameAt >= LONGEST_WAIT_MS ? oldest : undefined;
  }
}
