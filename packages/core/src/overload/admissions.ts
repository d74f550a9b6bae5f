import type { Ticket } from './gate';

/** Serials count up from 1. */
export interface TimedTicket extends Ticket {
  readonly serial: number;
  readonly startedAt: number;
  /** Whether it went before a waiting request of lower priority. */
  hasPassed: boolean;
}

/** Where a queue seems to be, among the admissions. */
export interface Stretch {
  /** The admission with which it began to grow, and the one that last came out of it. */
  readonly firstSerial: number;
  readonly front: number;
  /** With no queue, a request would be done after this long. */
  readonly dueMs: number;
}

/** The requests in flight in a stretch: how many its front has passed, how many are behind it, and which of those are late. */
interface Census {
  overtaken: number;
  behind: number;
  readonly overdue: TimedTicket[];
}

/** A queue that holds a smaller share of the requests, or of their clients, is no reason to hold back the rest. */
const LEAST_SHARE = 0.2;
const LATEST_KEPT = 256;
const CLIENTS_KEPT = 20;
const CLIENT_KEPT_MS = 10_000;

/** The requests that were let through, in order, and which of them are still in flight. */
export class Admissions {
  newest = 0;
  /** Oldest first. Under a limit, those that are overtaken in the bottleneck are dropped. */
  readonly inFlight = new Set<TimedTicket>();
  /** A ring of the latest tickets, in flight or not. */
  readonly #latest: TimedTicket[] = [];
  /** When the latest clients were answered. One client's burst can fill the ring, but not this. */
  readonly #answeredAt = new Map<string, number>();

  get oldest(): TimedTicket | undefined {
    return this.inFlight.values().next().value;
  }

  add(now: number): TimedTicket {
    const ticket = { serial: ++this.newest, startedAt: now, key: undefined, hasPassed: false };
    this.inFlight.add(ticket);
    this.#latest[this.newest % LATEST_KEPT] = ticket;
    return ticket;
  }

  noteAnswer(key: string, now: number): void {
    const answeredAt = this.#answeredAt;
    answeredAt.delete(key);
    answeredAt.set(key, now);
    if (answeredAt.size > CLIENTS_KEPT) answeredAt.delete(answeredAt.keys().next().value as string);
  }

  census({ firstSerial, front, dueMs }: Stretch, now: number): Census {
    const census: Census = { overtaken: 0, behind: 0, overdue: [] };
    for (const ticket of this.inFlight) {
      if (ticket.serial > front) {
        census.behind++;
        if (now - ticket.startedAt > dueMs) census.overdue.push(ticket);
      } else if (ticket.serial > firstSerial) census.overtaken++;
    }
    return census;
  }

  /**
   * The share of the requests that wait in a queue, or 0 if that is too little to act on. A queue holds many of the
   * requests after its front, and few of those before.
   */
  shareOf(stretch: Stretch, now: number, census = this.census(stretch, now)): number {
    const { firstSerial, front } = stretch;
    const share = census.behind / Math.max(1, this.newest - front);
    if (share - (2 * census.overtaken) / Math.max(1, front - firstSerial) < LEAST_SHARE) return 0;
    const latest = this.#latest.filter(({ serial }) => serial > front);
    if (this.#clientsOf(latest.filter((it) => this.inFlight.has(it))) < LEAST_SHARE * this.#clientsOf(latest))
      return 0;
    const answered = [...this.#answeredAt.values()].filter((at) => now - at < CLIENT_KEPT_MS).length;
    return this.#clientsOf(census.overdue) < LEAST_SHARE * answered ? 0 : share;
  }

  /** A request in flight that has no key yet awaits its decision, and may be anybody's. */
  #clientsOf(tickets: readonly TimedTicket[]): number {
    return new Set(tickets.flatMap((it) => it.key ?? (this.inFlight.has(it) ? it.serial : []))).size;
  }
}
