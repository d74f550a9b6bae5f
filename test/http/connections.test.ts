// Slots on connections that carry no plain HTTP/1.1 response: upgrades, and HTTP/2.
import { once } from 'node:events';
import { createServer, ServerResponse } from 'node:http';
import { connect } from 'node:http2';
import express from 'express';
import fastify from 'fastify';
import { rateLimit as forExpress } from 'spillway/express';
import { rateLimit as forFastify } from 'spillway/fastify';
import { rateLimit as forFetch } from 'spillway/fetch';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import { open, requestText, soon } from './support/raw.js';
import { latch } from './support/suite.js';

const SLOT = { concurrent: 1, hold: '1h', key: () => 'ann' };
const isFree = async ({ limiter }) => (await limiter.peek('ann')).allowed;

async function onUpgrade(listener) {
  const server = createServer().on('upgrade', listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return server.address().port;
}

test('a WebSocket that a plugin routes through the app frees its slot when it closes', async () => {
  const limit = forExpress(SLOT);
  const sockets = new WebSocketServer({ noServer: true });
  const app = express().use(limit, (req) =>
    sockets.handleUpgrade(req, req.socket, Buffer.alloc(0), () => {}),
  );
  const socket = new WebSocket(
    `ws://127.0.0.1:${await onUpgrade((req) => app(req, new ServerResponse(req)))}`,
  );
  await once(socket, 'open');
  expect(await isFree(limit)).toBe(false);
  socket.close();
  await soon('the slot to be free', () => isFree(limit));
});

test('a client that asks a slow fetch handler for an upgrade, and leaves, frees no slot', async () => {
  const [limited, started, exported] = [forFetch(SLOT), latch(), latch()];
  const handler = limited(() => started.open() ?? exported.then(() => new Response('done')));
  let socket;
  const port = await onUpgrade((incoming) => {
    socket = incoming.socket.on('error', () => {}).resume();
    void handler(new Request('http://localhost/'), { incoming });
  });
  const client = await open(port);
  client.write(requestText({ headers: { Connection: 'Upgrade', Upgrade: 'websocket' } }));
  await started;
  client.resetAndDestroy();
  await soon('the server to notice', () => socket.closed);
  expect(await isFree(limited)).toBe(false);
  exported.open();
  await soon('the slot to be free', () => isFree(limited));
});

test.each(['GET', 'HEAD'])(
  'an HTTP/2 %s that is cancelled keeps its slot until the handler answers',
  async (method) => {
    const [onRequest, started, exported, cancelled] = [forFastify(SLOT), latch(), latch(), latch()];
    const app = fastify({ http2: true }).all('/', { onRequest }, ({ raw }) => {
      started.open(raw.stream.once('close', cancelled.open));
      return exported.then(() => 'done');
    });
    const session = connect(await app.listen({ port: 0, host: '127.0.0.1' }));
    onTestFinished(() => session.destroy() ?? app.close());
    const stream = session.request({ ':method': method }).on('error', () => {});
    await started;
    stream.close(8);
    await cancelled;
    expect(await isFree(onRequest)).toBe(false);
    exported.open();
    await soon('the slot to be free', () => isFree(onRequest));
  },
);

test.each([{ shed: true }, { concurrent: 1, maxWait: '1m' }])(
  'an HTTP/2 stream that ends leaves the others of its connection waiting: %j',
  async (options) => {
    const app = fastify({ http2: true }).get('/', { onRequest: forFastify(options) }, () => 'done');
    const session = connect(await app.listen({ port: 0, host: '127.0.0.1' }));
    onTestFinished(() => session.destroy() ?? app.close());
    const responses = Array.from({ length: 20 }, () => once(session.request().resume(), 'response'));
    expect((await Promise.all(responses)).map(([headers]) => headers[':status'])).toEqual(
      Array(20).fill(200),
    );
  },
);
