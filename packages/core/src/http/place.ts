import type { Gate, Stage, Ticket } from '../overload/gate';
import type { Signal } from '../support/abort';
import { systemHost } from '../support/host';
import { andThen, type Maybe } from '../support/maybe';
import { freeAtEnd } from './follow-up';
import { isUnread, isUploading } from './node-exchange';

/** How long a place outlasts a client that has left, while the handler has yet to answer. */
const HOLD_MS = 10_000;
/** A request that is twice found waiting for its body, this far apart, is as slow as its client. It leaves the gate, untimed. */
const UPLOAD_MS = 10;
/** A body that waits for the app is looked at less often. */
const UNREAD_MS = 100;
/** A decision that takes longer waits for the store or a callback, so its request steps out meanwhile. */
const DECISION_MS = 250;

/** The latest of a request's places at gates that time it. */
export const TIMED_PLACE: unique symbol = Symbol.for('spillway.place');

/** What every middleware on a request shares. */
export type GateState = { [TIMED_PLACE]?: Place };

/** A request on its way through. */
export interface Passing {
  readonly state: GateState;
  readonly signal: Signal;
  readonly priority: number;
}

/**
 * A request's place at one gate. A wait for a decision says nothing of the app's load, so the request steps out of the
 * gates that time it, and in again once it is charged.
 */
export class Place {
  readonly #gate: Gate;
  readonly #visit: Passing;
  readonly #earlier: Place | undefined;
  #ticket: Ticket | undefined;
  #free: (() => void) | undefined;
  #stopTimer: (() => void) | undefined;
  #onDecided: (() => void) | undefined;
  #key: string | undefined;
  #isDeciding = false;
  #isOut = false;
  #isOver = false;
  #isAnswered = false;

  constructor(gate: Gate, visit: Passing) {
    this.#gate = gate;
    this.#visit = visit;
    if (!gate.isTiming) return;
    this.#earlier = visit.state[TIMED_PLACE];
    visit.state[TIMED_PLACE] = this;
  }

  /** Gives false if the request is shed, or its client has left the queue. */
  enter(stage: Stage = this.#earlier ? 'hadSlice' : 'new'): Maybe<boolean> {
    const { priority, signal } = this.#visit;
    return andThen(this.#gate.enter(priority, signal, stage), (ticket) => {
      if (!ticket) return false;
      // Two checks of one request that run side by side may both step in.
      this.#free?.();
      this.#ticket = ticket;
      this.#isOut = false;
      this.#free = freeAtEnd(signal, HOLD_MS, () => {
        this.#stopTimer?.();
        if (!this.#isAnswered) ticket.key = undefined;
        this.#gate.leave(ticket);
      });
      if (this.#isOver) this.leave();
      else if (this.#key !== undefined) this.#begin();
      return true;
    });
  }

  awaitDecision(): void {
    if (!this.#gate.isTiming) return;
    this.#stopTimer = systemHost.after(DECISION_MS, () => this.#stepOutAlone(), true);
    this.#isDeciding = !this.#isOut;
    systemHost.endOfTurn(() => {
      if (this.#isDeciding) this.#onDecided = this.#gate.noteAwaitedDecision?.();
    });
  }

  /** From now on the request's time is the app's own. */
  admit(key: string | undefined): void {
    this.#key = key;
    this.#endDecision();
    this.#gate.noteAllowed?.();
    this.#begin();
  }

  #begin(): void {
    this.#stopTimer?.();
    const ticket = this.#ticket as Ticket;
    if (ticket.isProvisional) this.#stepOutAlone();
    if (this.#isOut) return;
    ticket.key = this.#key;
    if (this.#gate.isTiming && isUploading(this.#visit.signal)) this.#watchUpload(UPLOAD_MS, false);
  }

  /** For good. */
  leave(): void {
    this.#isOver = true;
    this.#isOut = false;
    this.#endDecision();
    this.#stopTimer?.();
    this.#free?.();
  }

  noteAnswer(): void {
    this.#isAnswered = true;
    this.leave();
  }

  /** Steps out of the earlier places too. */
  stepOut(): void {
    this.#earlier?.stepOut();
    this.#endDecision();
    this.#stepOutAlone();
  }

  /** Takes again each place that was stepped out of, earliest first. Gives false if the client left meanwhile. */
  stepIn(): Maybe<boolean> {
    return andThen(this.#earlier?.stepIn() ?? true, (isIn) =>
      isIn && this.#isOut ? this.enter('charged') : isIn,
    );
  }

  /** It looks at the end of a turn, when what the client has sent has been read. */
  #watchUpload(delayMs: number, wasWaiting: boolean): void {
    const { signal } = this.#visit;
    const ticket = this.#ticket;
    const look = (): void => {
      if (this.#isOver || this.#isOut || this.#ticket !== ticket || signal.aborted || !isUploading(signal))
        return;
      const isWaiting = !isUnread(signal);
      if (wasWaiting && isWaiting) this.leave();
      else this.#watchUpload(isWaiting ? UPLOAD_MS : UNREAD_MS, isWaiting);
    };
    this.#stopTimer = systemHost.after(delayMs, () => systemHost.endOfTurn(look), true);
  }

  #endDecision(): void {
    this.#onDecided?.();
    this.#onDecided = undefined;
    this.#isDeciding = false;
  }

  #stepOutAlone(): void {
    this.#isOut = !this.#isOver;
    this.#free?.();
  }
}
