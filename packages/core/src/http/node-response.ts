import type { Verdict } from './verdict';

interface Connection {
  readonly destroyed: boolean;
  once(event: 'close', listener: () => void): unknown;
}

/** The part of Node's `ServerResponse` that tells how a request ended. */
interface NodeResponse {
  readonly socket: unknown;
  readonly writableEnded: boolean;
  once(event: 'close' | 'finish', listener: () => void): unknown;
}

const queues = /* @__PURE__ */ new WeakMap<Connection, Set<() => void>>();

/** A response that is queued behind another on its connection hears nothing when that connection closes. */
function queueOf(connection: Connection): Set<() => void> {
  const known = queues.get(connection);
  if (known) return known;
  const queue = new Set<() => void>();
  queues.set(connection, queue);
  connection.once('close', () => {
    for (const end of queue) end();
  });
  return queue;
}

/** Calls `finish` once, when the response has gone out or its client has left. */
export function finishWith(
  response: NodeResponse,
  connection: Connection,
  finish: NonNullable<Verdict['finish']>,
): void {
  if (connection.destroyed || response.writableEnded) {
    finish(!connection.destroyed);
    return;
  }
  const queue = response.socket ? undefined : queueOf(connection);
  let isOver = false;
  const end = (): void => {
    if (isOver) return;
    isOver = true;
    queue?.delete(end);
    finish(response.writableEnded);
  };
  queue?.add(end);
  response.once('finish', end);
  response.once('close', end);
}
