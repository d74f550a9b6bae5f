// Takes a request through the gate of `shed`, and frees its place when it is over.

import { Cap } from '../overload/cap';
import type { Gate, Stage, Ticket } from '../overload/gate';
import { Shedder } from '../overload/shedder';
import type { Signal } from '../support/abort';
import { checkOptions, invalid, OptionError, wholeNumber } from '../support/checks';
import { type Host, systemHost } from '../support/host';
import { andThen, type Maybe } from '../support/maybe';
import { freeAtEnd } from './follow-up';
import { isUploading } from './node-exchange';
import type { Result } from './result';

/** How long a place outlasts a client that has left, while the handler has yet to answer. */
const HOLD_MS = 10_000;
/** A request whose body takes longer to come is as slow as its client, so it leaves the gate then, untimed. */
const UPLOAD_MS = 20;
/** A decision that takes longer waits for the store or a callback, so its request leaves the gate meanwhile. */
const DECISION_MS = 250;

/** Takes a request out of every gate that is timing it, whichever middleware's that is. */
export const STEP_OUT: unique symbol = Symbol.for('spillway.stepOut');

/** What every middleware on a request shares. */
export type GateState = { [STEP_OUT]?: () => void };

/** A request on its way through. */
interface Passing {
  readonly state: GateState;
  readonly signal: Signal;
  readonly priority: number;
}

/** What the middleware does on each side of its gate, and until when a request keeps its place under a cap. */
interface Steps<Visit> {
  readonly until: 'status' | 'end' | undefined;
  decide(visit: Visit): Maybe<Result | undefined>;
  turnAway(visit: Visit): Result | undefined;
}

export function readGate(shed: unknown, host: Host): Gate | undefined {
  if (shed === undefined || shed === false) return undefined;
  if (shed !== true && typeof shed !== 'object') throw invalid('shed', 'true, or { maxInFlight }', shed);
  if (shed !== true) checkOptions('shed', shed, ['maxInFlight'], 'shed.');
  const refuse = (reason: string): Error => new OptionError('shed', `cannot work on this runtime: ${reason}`);
  if (host.isolated) throw refuse('a cancelled request never frees its place');
  if (shed !== true)
    return new Cap(host, wholeNumber('shed.maxInFlight', (shed as Record<string, unknown>).maxInFlight, 1));
  if (host.frozen)
    throw refuse(
      'the platform queues the requests and freezes the process, so the process cannot see its load',
    );
  return new Shedder(host);
}

function inSequence<Args extends unknown[], T>(
  first: () => void,
  then: ((...args: Args) => T) | undefined,
): (...args: Args) => T | undefined {
  return (...args) => {
    first();
    return then?.(...args);
  };
}

/** The way through one middleware's gate. */
export class Passage<Visit extends Passing> {
  readonly #gate: Gate;
  readonly #steps: Steps<Visit>;

  constructor(gate: Gate, steps: Steps<Visit>) {
    this.#gate = gate;
    this.#steps = steps;
  }

  enter(visit: Visit): Maybe<Result | undefined> {
    return this.#enter(visit, visit.state[STEP_OUT] ? 'hadSlice' : 'new');
  }

  #enter(visit: Visit, stage: Stage, charged?: Result): Maybe<Result | undefined> {
    return andThen(this.#gate.enter(visit.priority, visit.signal, stage), (ticket) =>
      ticket ? this.#withTicket(ticket, visit, charged) : this.#steps.turnAway(visit),
    );
  }

  /**
   * A request leaves the gate at once unless it is admitted, and then at its status or its end. A wait for its decision
   * says nothing of the app's load, so after one it enters again.
   */
  #withTicket(ticket: Ticket, visit: Visit, charged?: Result): Maybe<Result | undefined> {
    const gate = this.#gate;
    const { signal, state } = visit;
    let stopTimer: (() => void) | undefined;
    let isAnswered = false;
    let isLate = false;
    const leave = freeAtEnd(signal, HOLD_MS, () => {
      stopTimer?.();
      if (!isAnswered) ticket.key = undefined;
      gate.leave(ticket);
    });
    const answered = (): void => {
      isAnswered = true;
      leave();
    };
    const stepOut = (): void => {
      isLate = true;
      leave();
    };
    const fail = (error: unknown): never => {
      leave();
      throw error;
    };
    const follow = (result: Result): Result => {
      ticket.key = result.decision?.request.subject;
      if (gate.isTiming && isUploading(signal))
        stopTimer = systemHost.after(UPLOAD_MS, () => isUploading(signal) && leave(), true);
      if (gate.isTiming || this.#steps.until === 'status')
        result.onStatus = inSequence(answered, result.onStatus);
      else result.onEnd = inSequence(answered, result.onEnd);
      return result;
    };
    const decided = (result: Result | undefined): Maybe<Result | undefined> => {
      stopTimer?.();
      const isAdmitted = result && !result.refusal;
      if (isAdmitted && !isLate) return follow(result);
      leave();
      return isAdmitted ? this.#enter(visit, 'charged', result) : result;
    };
    if (gate.isTiming) state[STEP_OUT] = inSequence(stepOut, state[STEP_OUT]);
    if (charged) return follow(charged);
    try {
      const result = this.#steps.decide(visit);
      if (!(result instanceof Promise)) return decided(result);
      if (gate.isTiming) stopTimer = systemHost.after(DECISION_MS, stepOut, true);
      return result.then(decided, fail);
    } catch (error) {
      return fail(error);
    }
  }
}
