import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { freePort } from './processes.js';

/**
 * A TCP proxy on loopback, in front of a loopback port. `latencyMs` is added to each round trip.
 * It can be changed later, as can `targetPort` for new connections.
 *
 * - `stall(way)` holds the bytes going one way (`'requests'`, `'replies'`) or both, until `resume()`.
 * - `cut()` drops every connection, with what it held.
 * - `abandon()` leaves the present connections open and drops their bytes for good. New ones work.
 * - `cutBeforeReply(pattern)` lets the next matching request through, and cuts in place of its reply.
 */
export async function startProxy(targetPort, { latencyMs = 0 } = {}) {
  const connections = new Set();
  const stalled = { requests: false, replies: false };
  let trap;

  /** Returns a function that passes on what is due. */
  function relay(from, to, way, mayPass) {
    const held = [];
    let timer;
    const flush = () => {
      clearTimeout(timer);
      while (held.length > 0 && !stalled[way]) {
        const waitMs = held[0].dueAt - performance.now();
        if (waitMs > 0) {
          timer = setTimeout(flush, waitMs);
          return;
        }
        to.write(held.shift().chunk);
      }
    };
    from.on('data', (chunk) => {
      if (!mayPass(chunk)) return;
      held.push({ chunk, dueAt: performance.now() + (way === 'replies' ? proxy.latencyMs : 0) });
      flush();
    });
    return flush;
  }

  const server = createServer({ noDelay: true }, (client) => {
    const target = connect({ port: proxy.targetPort, host: '127.0.0.1', noDelay: true });
    let onReply;
    const close = () => {
      connections.delete(connection);
      client.destroy();
      target.destroy();
    };
    const flushes = [
      relay(client, target, 'requests', (chunk) => {
        if (trap?.pattern.test(chunk.toString('latin1'))) [onReply, trap] = [trap.resolve, undefined];
        return !connection.isAbandoned;
      }),
      relay(target, client, 'replies', () => {
        if (!onReply) return !connection.isAbandoned;
        close();
        onReply();
        return false;
      }),
    ];
    const connection = { close, flushes, isAbandoned: false };
    connections.add(connection);
    for (const socket of [client, target]) socket.on('error', close).on('close', close);
  });
  const port = await freePort();
  await once(server.listen(port, '127.0.0.1'), 'listening');

  const proxy = {
    port,
    url: `redis://127.0.0.1:${port}`,
    latencyMs,
    targetPort,
    stall(way) {
      for (const each of way ? [way] : ['requests', 'replies']) stalled[each] = true;
    },
    resume() {
      stalled.requests = stalled.replies = false;
      for (const { flushes } of connections) for (const flush of flushes) flush();
    },
    cut() {
      for (const { close } of connections) close();
    },
    abandon() {
      for (const connection of connections) connection.isAbandoned = true;
    },
    cutBeforeReply: (pattern) =>
      new Promise((resolve) => {
        trap = { pattern, resolve };
      }),
    async stop() {
      proxy.cut();
      await new Promise((resolve) => server.close(resolve));
    },
  };
  return proxy;
}
