// Tells when the status of a response on Node's HTTP server is final.
import { systemHost } from '../support/host';
import { beforeCall, intercept } from '../support/intercept';
import type { NodeResponse, NodeSocket } from './node-types';

/** How many limiters a target is held for, and what lets its calls go. */
const holds = /* @__PURE__ */ new WeakMap<object, { count: number; release(): void }>();

/** Puts off the calls of a method until `done`. `start` sets that up, and is given the list to add them to. */
function holdUntil(
  target: object,
  done: Promise<void>,
  start: (calls: (() => unknown)[], release: () => void) => (() => void)[],
): void {
  let hold = holds.get(target);
  if (!hold) {
    const calls: (() => unknown)[] = [];
    const release = (): void => {
      if (holds.get(target) === hold) holds.delete(target);
      for (const stop of stops.splice(0)) stop();
      for (const call of calls.splice(0)) call();
    };
    const stops = start(calls, release);
    hold = { count: 0, release };
    holds.set(target, hold);
  }
  hold.count++;
  void done.then(() => --hold.count === 0 && hold.release());
}

/**
 * On a host that may freeze once it has seen a response end, keeps that end from it until `done`. The response
 * itself ends as usual, so the app and its other middlewares see no difference.
 */
function delayEnd(response: NodeResponse, done: Promise<void>): void {
  const socket = response.socket as NodeSocket | null;
  if (!socket || response.stream) return;
  // A request that came through no server is a serverless event, whose caller waits for these events.
  if (!socket.server) {
    holdUntil(response, done, (calls) => [
      intercept(response, ['emit'], (proceed, [event]) =>
        event === 'finish' || event === 'close' ? calls.push(proceed) > 0 : proceed(),
      ),
    ]);
  } else if (systemHost.frozen) {
    holdUntil(socket, done, (calls, release) => [
      intercept(socket, ['write'], (proceed) => calls.push(proceed) > 0),
      // The client must get what was written before the app closed the connection.
      beforeCall(socket, ['end', 'destroy'], release),
    ]);
  }
}

function sizeOf([chunk, encoding]: unknown[]): number {
  if (typeof chunk !== 'string') return (chunk as Uint8Array | undefined)?.byteLength ?? 0;
  return Buffer.byteLength(chunk, typeof encoding === 'string' ? (encoding as BufferEncoding) : undefined);
}

/** Node throws for anything else, and the response is then still open. */
function isSendable(chunk: unknown): boolean {
  return !chunk || typeof chunk === 'string' || typeof chunk === 'function' || ArrayBuffer.isView(chunk);
}

/**
 * Calls `onStatus` just before the client could see the response end, which is at `end` or at the `write` that
 * completes its Content-Length. The end waits for `onStatus` only on a host that may freeze afterwards.
 */
export function beforeNodeEnd(
  response: NodeResponse,
  onStatus: (hasStatus: boolean) => Promise<void> | undefined,
): void {
  if (response.writableEnded) {
    void onStatus(true);
    return;
  }
  const { write, end } = response;
  let written = 0;
  let isAsked = false;

  function ask(args: unknown[], isEnd: boolean): void {
    if (isAsked || !isSendable(args[0])) return;
    if (!isEnd) written += sizeOf(args);
    isAsked = isEnd || written >= Number(response.getHeader('content-length'));
    const done = isAsked && onStatus(true);
    if (done) delayEnd(response, done);
  }

  // V8 puts a function literal that is assigned to a property in the old generation, with all that it holds.
  const watched =
    (send: typeof end, isEnd: boolean): typeof write =>
    (...args) => {
      ask(args, isEnd);
      return send.apply(response, args) as boolean;
    };
  response.write = watched(write, false);
  response.end = watched(end, true);
}
