// The same answers with a limiter and without, in each fetch runtime.
import { once } from 'node:events';
import { request } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { get } from '../http/support/client.js';
import { listen, open, requestText } from '../http/support/raw.js';
import { until } from '../support/processes.js';
import { path, startServer } from './runtimes.js';
import { bundle, startWorker } from './workerd.js';

const script = await bundle(new URL('./apps/responses.js', import.meta.url));
const upstream = await listen((req, res) => {
  if (req.url === '/gzip') res.setHeader('Content-Encoding', 'gzip').end(gzipSync('café'.repeat(99)));
  else if (req.url === '/sized') res.end('sized');
  else res.write('first', () => setTimeout(() => res.end('last'), 20));
});
afterAll(upstream.stop);

const COMMON = [
  'text',
  'json',
  'bytes',
  'blob',
  'empty',
  'redirect',
  'stream',
  'gzip',
  'gzip-stream',
  'fetched-stream',
];
// Bun sends a fetched body with or without its length, by how much of it has arrived.
const ANSWERS = {
  workerd: [...COMMON, 'fetched-sized', 'fetched-gzip', 'fixed'],
  Bun: [...COMMON, 'file'],
  Deno: [...COMMON, 'fetched-sized', 'fetched-gzip'],
};
const HEADERS = {
  'Accept-Encoding': 'gzip',
  Range: 'bytes=0-9',
  'X-File': path('responses.test.ts'),
  'X-Upstream': `http://127.0.0.1:${upstream.port}`,
};

describe.each(Object.keys(ANSWERS).flatMap((runtime) => ['fetch', 'hono'].map((it) => [it, runtime])))(
  'spillway/%s in %s',
  (adapter, runtime) => {
    async function serve() {
      const port =
        runtime === 'workerd'
          ? (await startWorker(script)).directPort
          : await startServer(runtime, 'apps/responses.js');
      const read = async (path) => JSON.parse((await get({ port, path })).body);
      const free = (limit) => read(`/${adapter}/${limit}/free`);
      return {
        port,
        read,
        free,
        // In less than the two seconds after which a body that nothing reads frees its slot anyway.
        freed: (limit) => until('the slot to be free', async () => (await free(limit)) === 1, 1900),
        async respond(route, method = 'GET') {
          const options = {
            host: '127.0.0.1',
            port,
            path: `/${adapter}/${route}`,
            method,
            headers: HEADERS,
            agent: false,
          };
          return (await once(request(options).end(), 'response'))[0];
        },
        async connect(limit) {
          const socket = new WebSocket(`ws://127.0.0.1:${port}/${adapter}/${limit}/socket`, 'chat');
          onTestFinished(() => socket.terminate());
          await once(socket, 'open');
          return socket;
        },
      };
    }

    test('each kind of body arrives as with no limiter, and frees its slot', async () => {
      const { respond, freed } = await serve();
      async function whole(route, method) {
        const response = await respond(route, method);
        const headers = Object.entries(response.headers).filter(([name]) => !/ratelimit|^date$/.test(name));
        const body = (await buffer(response)).toString('latin1');
        return {
          status: [response.statusCode, response.statusMessage],
          headers: Object.fromEntries(headers),
          body,
        };
      }
      for (const name of ANSWERS[runtime]) {
        for (const method of ['GET', 'HEAD']) {
          expect(await whole(`slots/${name}`, method), `${method} ${name}`).toEqual(
            await whole(`none/${name}`, method),
          );
          await freed('slots');
        }
      }
    });

    test.each(runtime === 'workerd' ? ['held', 'held-fixed'] : ['held'])(
      'a slot lasts as long as its body: %s',
      async (name) => {
        const { respond, read, free, freed } = await serve();
        const response = await respond(`slots/${name}`);
        expect(await free('slots')).toBe(0);
        await read('/open');
        expect(`${await buffer(response)}`).toBe('firstlast');
        await freed('slots');
      },
    );

    if (runtime === 'Bun') {
      test('an upgrade works, and frees its slot', async () => {
        const { connect, freed } = await serve();
        const socket = await connect('slots');
        socket.send('hello');
        expect(`${(await once(socket, 'message'))[0]}`).toBe('hello');
        await freed('slots');
      });
    } else {
      test.each([
        ['the client closes it', (socket) => socket.close(4000)],
        ['the client drops it', (socket) => socket.terminate()],
        ['the server closes it', (socket) => socket.send('bye')],
      ])('a WebSocket works as with no limiter, and holds its slot until %s', async (_, end) => {
        const { connect, freed } = await serve();
        async function talk(socket) {
          const heard = [socket.protocol];
          for (const message of ['hello', Buffer.of(1, 2)]) {
            socket.send(message);
            heard.push(await once(socket, 'message'));
          }
          end(socket);
          return [...heard, await once(socket, 'close')];
        }
        const first = await connect('brief');
        // Past `hold`, which the runtime's own clock keeps.
        await sleep(1200);
        await expect(connect('brief')).rejects.toThrow('429');
        expect(await talk(first)).toEqual(await talk(await connect('none')));
        await freed('brief');
      });
    }

    // workerd ends a request whose client has left, and reads the address from a header.
    if (runtime === 'workerd') return;

    test('a slot outlasts a client that left, until the handler is done', async () => {
      const { port, read, respond, freed } = await serve();
      const client = await open(port);
      client.write(requestText({ path: `/${adapter}/slots/slow` }));
      await until('the handler', async () => (await read('/')).handled === 1);
      client.destroy();
      for (let i = 0; i < 7; i++) expect((await respond('slots/text')).resume().statusCode).toBe(429);
      await read('/open');
      await freed('slots');
    });

    if (adapter === 'hono') {
      test("a slot is freed after Hono's timeout has answered, once the handler is done", async () => {
        const { read, respond, free, freed } = await serve();
        expect((await respond('slots/slow?timeout')).resume().statusCode).toBe(504);
        expect(await free('slots')).toBe(0);
        await read('/open');
        await freed('slots');
      });

      test('a middleware that replaces the request lets nobody past deny', async () => {
        expect((await (await serve()).respond('deny/text?replace')).resume().statusCode).toBe(403);
      });
    }

    test('a client that hangs up does not get past deny', async () => {
      const { port, read } = await serve();
      const client = await open(port);
      client.write(requestText({ path: `/${adapter}/deny/slow`, headers: { 'X-Late': 'yes' } }));
      await until('the request', async () => (await read('/')).arrived === 1);
      client.destroy();
      await read('/open');
      await until('the request to go on', async () => (await read('/')).passed === 1);
      expect((await read('/')).handled).toBe(0);
    });
  },
);
