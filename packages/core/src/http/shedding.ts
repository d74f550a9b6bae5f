// Takes a request through the gate of `shed`, and frees its place when it is over.

import { Cap } from '../overload/cap';
import type { Gate } from '../overload/gate';
import { Shedder } from '../overload/shedder';
import { checkOptions, invalid, OptionError, wholeNumber } from '../support/checks';
import type { Host } from '../support/host';
import { andThen, type Maybe } from '../support/maybe';
import { type Passing, Place } from './place';
import type { Result } from './result';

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
    const place = new Place(this.#gate, visit);
    return andThen(place.enter(), (isIn) =>
      isIn ? this.#decide(place, visit) : this.#steps.turnAway(visit),
    );
  }

  #decide(place: Place, visit: Visit): Maybe<Result | undefined> {
    const fail = (error: unknown): never => {
      place.leave();
      throw error;
    };
    try {
      const result = this.#steps.decide(visit);
      if (!(result instanceof Promise)) return this.#follow(place, result);
      place.awaitDecision();
      return result.then((decided) => this.#follow(place, decided), fail);
    } catch (error) {
      return fail(error);
    }
  }

  /** A request leaves the gate at once unless it is admitted, and then at its status or its end. */
  #follow(place: Place, result: Result | undefined): Result | undefined {
    if (!result || result.refusal) {
      place.leave();
      return result;
    }
    const answered = (): void => place.noteAnswer();
    if (this.#gate.isTiming || this.#steps.until === 'status')
      result.onStatus = inSequence(answered, result.onStatus);
    else result.onEnd = inSequence(answered, result.onEnd);
    place.admit(result.decision?.request.subject);
    return result;
  }
}
