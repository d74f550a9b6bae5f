// Why a request's signal aborted. Any other reason means that the client left before it had an answer.

import type { Signal } from '../support/abort';

/** The response is over, and the client stayed for it. */
export const ANSWERED: unique symbol = Symbol.for('spillway.answered');
/** The client left a response that had begun, or a connection that was upgraded. */
export const INTERRUPTED: unique symbol = Symbol.for('spillway.interrupted');

export function hasLeft(signal: Signal): boolean {
  return signal.aborted && signal.reason !== ANSWERED;
}
