import type { Signal } from '../support/abort';
import type { Maybe } from '../support/maybe';

/** What a gate gives a request that may go on. */
export interface Ticket {
  /** Who is counted for the request. It is set once the request is admitted, and only while its time is the app's own. */
  key?: string | undefined;
  /** It is good for the decision only. A request that is admitted leaves, and enters again. */
  readonly isProvisional?: boolean;
}

/** How far a request has come: no gate has seen it, one has given it its turn on the CPU, or it has been charged too. */
export type Stage = 'new' | 'hadSlice' | 'charged';

/** Decides which requests of a middleware go on, and when. */
export interface Gate<Own extends Ticket = Ticket> {
  /** Whether it goes by the time that handlers take to answer. */
  readonly isTiming: boolean;
  /** Gives nothing for a request that is shed, or whose `signal` aborted while it waited. */
  enter(priority: number, signal: Signal, stage?: Stage): Maybe<Own | undefined>;
  /** Called once for each ticket. */
  leave(ticket: Own): void;
  /** Called when a request's decision outlasts its turn of the event loop. Call the result when it no longer waits. */
  noteAwaitedDecision?(): () => void;
  /** Called when a request is allowed, whether or not its decision was awaited. */
  noteAllowed?(): void;
}

/** A request that waits at a gate. */
export interface Waiter<Own> {
  readonly priority: number;
  readonly signal: Signal;
  settle(ticket?: Own): void;
}

/** Each request that waits keeps a connection open. */
export const MOST_WAITING = 10_000;
