// Takes a request through the gate of `shed`, and frees its place when it is over.

import { Cap } from '../overload/cap';
import type { Gate } from '../overload/gate';
import { Shedder } from '../overload/shedder';
import type { Signal } from '../support/abort';
import { checkOptions, invalid, OptionError, wholeNumber } from '../support/checks';
import type { Host } from '../support/host';
import type { Maybe } from '../support/maybe';
import { freeAtEnd } from './follow-up';
import type { Result } from './result';

/** How long a place outlasts a client that has left, while the handler has yet to answer. */
const HOLD_MS = 10_000;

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
      'the platform queues the requests and freezes the process, which so cannot see its own load',
    );
  return new Shedder(host);
}

function after<Args extends unknown[], T>(
  first: () => void,
  then: ((...args: Args) => T) | undefined,
): (...args: Args) => T | undefined {
  return (...args) => {
    first();
    return then?.(...args);
  };
}

/**
 * Runs `decide` for a request that has a place. The place is free at once unless the request is admitted, and then
 * `until` its status or its end.
 */
export function whileInPlace(
  gate: Gate,
  place: object,
  visit: { readonly signal: Signal; readonly wasHeld: boolean },
  until: 'status' | 'end' | undefined,
  decide: () => Maybe<Result | undefined>,
): Maybe<Result | undefined> {
  let isTimed = false;
  const free = freeAtEnd(visit.signal, HOLD_MS, () => gate.leave(place, isTimed));
  const fail = (error: unknown): never => {
    free();
    throw error;
  };
  const follow = (result: Result | undefined): Result | undefined => {
    if (!result || result.refusal) {
      free();
      return result;
    }
    const { onStatus, onEnd } = result;
    // The wait for a permit says nothing of the app's load.
    isTimed = !visit.wasHeld;
    if (until === 'status') result.onStatus = after(free, onStatus);
    else result.onEnd = after(free, onEnd);
    return result;
  };
  try {
    const result = decide();
    return result instanceof Promise ? result.then(follow, fail) : follow(result);
  } catch (error) {
    return fail(error);
  }
}
