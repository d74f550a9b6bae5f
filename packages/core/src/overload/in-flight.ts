import { AdaptiveLimit } from './adaptive-limit';
import type { Ticket } from './gate';
import { type Bottleneck, Trend } from './trend';

/** Serials count up from 1. */
export interface TimedTicket extends Ticket {
  readonly serial: number;
  readonly startedAt: number;
}

/** Each trend ignores what is quicker than its floor, so that quick routes cannot hide a queue behind slow ones. */
const FLOORS_MS = [20, 100, 400, 1600];
/** A queue that holds less of the requests, or of their clients, is no reason to hold back the rest. */
const LEAST_SHARE = 0.2;
const LATEST_KEPT = 256;
/** A limit that has held nothing back for this long is dropped. */
const UNUSED_MS = 10_000;

/** The requests in flight. They have no limit until a queue grows behind the handlers, as in a connection pool. */
export class InFlight {
  readonly #trends = FLOORS_MS.map((floorMs) => new Trend(floorMs));
  /** Oldest first. Under a limit, those that are overtaken in the bottleneck are dropped: they wait for something else. */
  readonly #tickets = new Set<TimedTicket>();
  /** A ring of the latest tickets, in flight or not. */
  readonly #latest: TimedTicket[] = [];
  #newest = 0;
  #limit: AdaptiveLimit | undefined;
  #fullAt = 0;

  get isFull(): boolean {
    return this.#limit !== undefined && this.#tickets.size >= this.#limit.size;
  }

  /** What the bottleneck was found to serve, if requests are being held back for it. */
  get heldPerMs(): number {
    return this.isFull ? (this.#limit as AdaptiveLimit).bottleneck.perMs : 0;
  }

  /** Does to the limit what the passing of time calls for. */
  advance(now: number): void {
    this.#limit?.growIfStalled(now);
    if (this.isFull) this.#fullAt = now;
    else if (now - this.#fullAt > UNUSED_MS) this.#limit = undefined;
  }

  admit(now: number): TimedTicket {
    const ticket = { serial: ++this.#newest, startedAt: now, key: undefined };
    this.#tickets.add(ticket);
    this.#latest[this.#newest % LATEST_KEPT] = ticket;
    return ticket;
  }

  leave(ticket: TimedTicket, now: number): void {
    if (!this.#tickets.delete(ticket) || ticket.key === undefined) return;
    const { serial } = ticket;
    const latencyMs = now - ticket.startedAt;
    const limit = this.#limit;
    if (limit && latencyMs >= limit.bottleneck.floorMs) {
      for (const older of this.#tickets) if (older.serial > serial || !this.#tickets.delete(older)) break;
      limit.add(serial, latencyMs, this.#newest, this.#fullAt, now);
    } else limit?.addQuick(serial, this.#newest);
    // Under a limit that is full, the latency climbs because the limit does.
    if (limit && now - this.#fullAt < 2 * Math.max(latencyMs, limit.bottleneck.latencyMs)) return;
    for (const trend of this.#trends) {
      const bottleneck = trend.add(serial, latencyMs, now);
      if (bottleneck) this.#limitTo(bottleneck, serial, now);
    }
  }

  /** `front` has just left the bottleneck. A queue holds many of the requests after it, and few of those before. */
  #limitTo(bottleneck: Bottleneck, front: number, now: number): void {
    const share = this.#partInFlight(front, this.#newest);
    if (share - 2 * this.#partInFlight(bottleneck.firstSerial, front) < LEAST_SHARE) return;
    if (this.#partOfClients(front) < LEAST_SHARE) return;
    this.#limit = new AdaptiveLimit(bottleneck, this.#newest - front, share, this.#newest, now);
    this.#fullAt = now;
    for (const trend of this.#trends) trend.restart(this.#newest);
  }

  #partInFlight(after: number, last: number): number {
    let count = 0;
    for (const { serial } of this.#tickets) if (serial > after && serial <= last) count++;
    return count / Math.max(1, last - after);
  }

  /** Of the clients of the latest requests after a serial, the part that has one in flight. */
  #partOfClients(after: number): number {
    const latest = this.#latest.filter(({ serial, key }) => serial > after && key !== undefined);
    const clients = (tickets: TimedTicket[]): number => new Set(tickets.map(({ key }) => key)).size;
    return clients(latest.filter((ticket) => this.#tickets.has(ticket))) / Math.max(1, clients(latest));
  }
}
