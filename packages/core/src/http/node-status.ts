// Tells when the status of a response on Node's HTTP server is final.
import { systemHost } from '../support/host';
import { beforeCall } from '../support/intercept';
import { toError } from './node';
import type { NodeResponse, NodeSocket } from './node-types';

function sizeOf([chunk, encoding]: unknown[]): number {
  if (typeof chunk !== 'string') return (chunk as Uint8Array | undefined)?.byteLength ?? 0;
  return Buffer.byteLength(chunk, typeof encoding === 'string' ? (encoding as BufferEncoding) : undefined);
}

/** A request that came through no server is a serverless event, whatever the host calls itself. */
function mayFreeze(socket: NodeSocket | null): socket is NodeSocket {
  return socket !== null && (systemHost.frozen || !socket.server);
}

/**
 * Holds a response's last calls back until `done`, and gives the list to add them to, which is empty again once
 * they are made. They are made early if the app closes the connection, so that the client still gets them.
 */
function holdUntil(response: NodeResponse, socket: NodeSocket, done: Promise<void>): (() => unknown)[] {
  const calls: (() => unknown)[] = [];
  const release = (): void => {
    for (const cancel of cancels) cancel();
    if (calls.length === 0) return;
    Reflect.deleteProperty(response, 'writableEnded');
    try {
      for (const call of calls.splice(0)) call();
    } catch (error) {
      response.destroy(toError(error));
    }
  };
  const cancels = [response, socket].map((each) => beforeCall(each, ['destroy'], release));
  void done.then(release);
  return calls;
}

/** Fixes the status and the headers as `end` would, so that later code cannot change a response that is held. */
function fixHead(response: NodeResponse, size: number): void {
  if (response.headersSent) return;
  // Node works out from this whether the response gets a Content-Length.
  Reflect.set(response, '_contentLength', size);
  response.writeHead(response.statusCode);
}

/**
 * Calls `onStatus` just before the client could see the response end, which is at `end` or at the `write` that
 * completes its Content-Length. The response waits for `onStatus` only on a host that may freeze once it has ended.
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
  let held: (() => unknown)[] | undefined;

  /** Returns whether the call is held back. */
  function intercept(method: typeof write | typeof end, args: never[]): boolean {
    written += sizeOf(args);
    if (!isAsked && (method === end || written >= Number(response.getHeader('content-length')))) {
      isAsked = true;
      const done = onStatus(true);
      const socket = response.socket as NodeSocket | null;
      if (!done || !mayFreeze(socket)) return false;
      fixHead(response, written);
      held = holdUntil(response, socket, done);
    } else if (!held?.length) return false;
    held.push(() => method.apply(response, args));
    // Frameworks read this to learn that the request has been answered.
    if (method === end) Object.defineProperty(response, 'writableEnded', { value: true, configurable: true });
    return true;
  }

  response.write = (...args) => intercept(write, args) || write.apply(response, args);
  response.end = (...args) => (intercept(end, args) ? response : end.apply(response, args));
}
