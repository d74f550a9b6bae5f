// For adapters on Node's HTTP server.
import { systemHost } from '../support/host';
import { afterNodeClose, isGone, nodeSignal } from './node-exchange';
import { type NodeRequest, type NodeResponse, socketOf } from './node-types';
import type { HttpAdapter, HttpLimiter } from './types';

const ANSWER_WITHIN_MS = 2000;

export const nodeAdapter: Required<
  Pick<HttpAdapter<NodeRequest, NodeResponse | undefined>, 'peer' | 'header' | 'hasLeft' | 'state' | 'signal'>
> = {
  peer: (request) => socketOf(request)?.remoteAddress,
  header: (request, name) => request.headers[name] as string | undefined,
  hasLeft: (request) => isGone(socketOf(request)),
  state: (request) => request,
  signal: nodeSignal,
};

/**
 * For a response that a user's `onRefused` has left open. It may yet answer from a callback, so `answer` is called
 * only if nothing has been sent a while later. Returns a function that cancels.
 */
export function unlessAnswered(
  http: Pick<HttpLimiter<never>, 'warn'>,
  request: NodeRequest,
  response: NodeResponse,
  answer: () => void,
): () => void {
  const cancel = systemHost.after(ANSWER_WITHIN_MS, () => {
    if (response.headersSent) return;
    http.warn(
      'unanswered',
      'onRefused sent no response, so the default went out late. To only log, use onDecision',
    );
    answer();
  });
  afterNodeClose(request, response, cancel);
  return cancel;
}

/** To a framework's `next`, `undefined` and `'route'` are no errors, and would let the request through. */
export function toError(reason: unknown): Error {
  const isObject = typeof reason === 'object' && reason !== null;
  return isObject ? (reason as Error) : new Error(`spillway: a callback failed with ${String(reason)}`);
}
