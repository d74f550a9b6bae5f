import type { Signal } from '../support/abort';
import type { Maybe } from '../support/maybe';

/** Decides which requests of a middleware go on, and when. `Place` is what it gives one that does. */
export interface Gate<Place extends object = object> {
  /** Gives nothing for a request that is shed, or whose `signal` aborted while it waited. */
  enter(priority: number, signal: Signal): Maybe<Place | undefined>;
  /** Called once for each place. `isTimed` says that the request took as long as the app needed for it. */
  leave(place: Place, isTimed: boolean): void;
}

/** A request that waits at a gate. */
export interface Waiter<Place> {
  readonly priority: number;
  readonly signal: Signal;
  settle(place?: Place): void;
}

/** Each request that waits keeps a connection open. */
export const MOST_WAITING = 10_000;
