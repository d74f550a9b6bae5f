import type { Signal } from '../support/abort';
import type { Host } from '../support/host';
import type { Maybe } from '../support/maybe';
import { PriorityList } from '../support/priority-list';
import { type Gate, MOST_WAITING, type Ticket, type Waiter } from './gate';

interface CapTicket extends Ticket {
  readonly priority: number;
}

const LONGEST_WAIT_MS = 500;

/** `shed: { maxInFlight }`. At the cap, a request that outranks one in flight may wait for the next place. */
export class Cap implements Gate<CapTicket> {
  readonly isTiming = false;
  readonly #host: Host;
  readonly #most: number;
  readonly #tickets = new PriorityList<CapTicket>();
  readonly #waiters = new PriorityList<Waiter<CapTicket>>();

  constructor(host: Host, most: number) {
    this.#host = host;
    this.#most = most;
  }

  enter(priority: number, signal: Signal): Maybe<CapTicket | undefined> {
    if (this.#tickets.size < this.#most || priority === Infinity) return this.#admit(priority);
    const { priority: lowest } = this.#tickets.lowest as CapTicket;
    if (priority <= lowest || this.#waiters.size >= MOST_WAITING) return undefined;
    return new Promise((resolve) => {
      const settle = (ticket?: CapTicket): void => {
        this.#waiters.delete(waiter);
        stopTimer();
        resolve(ticket);
      };
      const waiter = { priority, signal, settle };
      const stopTimer = this.#host.after(LONGEST_WAIT_MS, settle);
      this.#waiters.add(waiter);
    });
  }

  leave(ticket: CapTicket): void {
    this.#tickets.delete(ticket);
    while (this.#waiters.size > 0 && this.#tickets.size < this.#most) {
      const { priority, signal, settle } = this.#waiters.first as Waiter<CapTicket>;
      settle(signal.aborted ? undefined : this.#admit(priority));
    }
  }

  #admit(priority: number): CapTicket {
    const ticket = { priority };
    this.#tickets.add(ticket);
    return ticket;
  }
}
