import { AdaptiveLimit } from './adaptive-limit';
import { type Bottleneck, Trend } from './trend';

/** An admitted request. Serials count up from 1. */
export interface Place {
  readonly serial: number;
  readonly startedAt: number;
}

/** Each trend ignores what is quicker than its floor, so that quick routes cannot hide a queue behind slow ones. */
const FLOORS_MS = [20, 100, 400, 1600];
/** A queue that holds less of the traffic than this is no reason to hold back the rest. */
const LEAST_SHARE = 0.2;
/** A limit that has held nothing back for this long is dropped. */
const UNUSED_MS = 10_000;

/** The requests in flight. They have no limit until a queue grows behind the handlers, as in a connection pool. */
export class InFlight {
  readonly #trends = FLOORS_MS.map((floorMs) => new Trend(floorMs));
  /** Oldest first. Under a limit, those that are overtaken in the bottleneck are dropped: they wait for something else. */
  readonly #places = new Set<Place>();
  #newest = 0;
  #limit: AdaptiveLimit | undefined;
  #fullAt = 0;

  hasRoom(now: number): boolean {
    const limit = this.#limit;
    if (!limit) return true;
    if (now - this.#fullAt > UNUSED_MS) this.#limit = undefined;
    limit.growIfStalled(now);
    if (this.#places.size < limit.size) return true;
    this.#fullAt = now;
    return false;
  }

  /** What the bottleneck was found to serve, if requests are being held back for it. */
  heldPerMs(now: number): number {
    return this.hasRoom(now) ? 0 : (this.#limit?.bottleneck.perMs ?? 0);
  }

  admit(now: number): Place {
    const place = { serial: ++this.#newest, startedAt: now };
    this.#places.add(place);
    return place;
  }

  leave(place: Place, isTimed: boolean, now: number): void {
    if (!this.#places.delete(place) || !isTimed) return;
    const { serial } = place;
    const latencyMs = now - place.startedAt;
    const limit = this.#limit;
    if (limit && latencyMs >= limit.bottleneck.floorMs) {
      for (const older of this.#places) if (older.serial > serial || !this.#places.delete(older)) break;
      limit.add(serial, latencyMs, this.#newest, this.#places.size + 1, now);
    }
    // Under a limit that is full, the latency climbs because the limit does.
    if (limit && now - this.#fullAt < 2 * latencyMs) return;
    for (const trend of this.#trends) {
      const bottleneck = trend.add(serial, latencyMs, now);
      if (bottleneck) this.#limitTo(bottleneck, serial, now);
    }
  }

  /** `front` has just left the bottleneck. A queue holds many of the requests after it, and few of those before. */
  #limitTo(bottleneck: Bottleneck, front: number, now: number): void {
    const share = this.#partInFlight(front, this.#newest);
    if (share - 2 * this.#partInFlight(bottleneck.firstSerial, front) < LEAST_SHARE) return;
    this.#limit = new AdaptiveLimit(bottleneck, share, this.#newest, now);
    this.#fullAt = now;
    for (const trend of this.#trends) trend.restart(this.#newest);
  }

  #partInFlight(after: number, last: number): number {
    let count = 0;
    for (const { serial } of this.#places) if (serial > after && serial <= last) count++;
    return count / Math.max(1, last - after);
  }
}
