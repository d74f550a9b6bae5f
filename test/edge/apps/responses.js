// Serves /ADAPTER/LIMIT/ANSWER in workerd, Bun and Deno. The limit `none` has no limiter.
import { Hono } from 'hono';
import { timeout } from 'hono/timeout';
import { rateLimit as forFetch } from 'spillway/fetch';
import { rateLimit as forHono } from 'spillway/hono';

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const bytes = (text) => new TextEncoder().encode(text);
const GZIP = { encodeBody: 'manual', headers: { 'Content-Encoding': 'gzip' } };
const state = { arrived: 0, passed: 0, handled: 0, isOpen: false };

/** A Worker's requests cannot share a promise, so this polls. */
async function untilOpen() {
  while (!state.isOpen) await sleep(5);
}

function written({ readable, writable }, pause) {
  const writer = writable.getWriter();
  const write = async () => {
    await writer.write(bytes('first'));
    await pause();
    await writer.write(bytes('last'));
    await writer.close();
  };
  write().catch(() => {});
  return readable;
}

const stream = (pause = () => sleep(5)) => written(new TransformStream(), pause);
const gzipped = () => stream().pipeThrough(new CompressionStream('gzip'));
const upstream = (request, name) => fetch(`${request.headers.get('x-upstream')}/${name}`);

function echo(socket) {
  socket.binaryType = 'arraybuffer';
  socket.addEventListener('message', ({ data }) =>
    data === 'bye' ? socket.close(4001, 'asked') : socket.send(data),
  );
}

const ANSWERS = {
  text: () => new Response('café'),
  json: () => Response.json({ ok: true }, { status: 201, statusText: 'Made' }),
  bytes: () => new Response(new Uint8Array(300_000)),
  blob: () => new Response(new Blob(['a,b'], { type: 'text/csv' })),
  empty: () => new Response(null, { status: 204 }),
  redirect: () => Response.redirect('http://localhost/'),
  stream: () => new Response(stream()),
  gzip: async () => new Response(await new Response(gzipped()).arrayBuffer(), GZIP),
  'gzip-stream': () => new Response(gzipped(), GZIP),
  'fetched-sized': (request) => upstream(request, 'sized'),
  'fetched-gzip': (request) => upstream(request, 'gzip'),
  'fetched-stream': (request) => upstream(request, 'stream'),
  fixed: () => new Response(written(new FixedLengthStream(9), () => sleep(5))),
  file: (request) => new Response(Bun.file(request.headers.get('x-file'))),
  held: () => new Response(stream(untilOpen)),
  'held-fixed': () => new Response(written(new FixedLengthStream(9), untilOpen)),
  async slow() {
    state.handled++;
    await untilOpen();
    return new Response('done');
  },
  socket(request, server) {
    if (globalThis.Bun) return void server.upgrade(request);
    if (globalThis.Deno) {
      const { socket, response } = Deno.upgradeWebSocket(request, { protocol: 'chat' });
      echo(socket);
      return response;
    }
    const [webSocket, own] = Object.values(new WebSocketPair());
    echo(own);
    own.accept();
    own.addEventListener('close', () => own.readyState === WebSocket.CLOSED || own.close());
    return new Response(null, { status: 101, webSocket, headers: { 'Sec-WebSocket-Protocol': 'chat' } });
  },
};

const LIMITS = {
  // A slot that was not released would outlast the test.
  slots: { concurrent: 1, hold: '1h', key: () => 'ann', countIf: () => false },
  brief: { concurrent: 1, hold: '1s', key: () => 'ann' },
  deny: { limit: 100, window: '1h', key: () => 'ann', deny: '127.0.0.1' },
};
const logger = { warn() {}, error: console.error };
const each = (make) =>
  Object.fromEntries(Object.entries(LIMITS).map(([name, it]) => [name, make({ ...it, logger })]));
const limits = { fetch: each(forFetch), hono: each(forHono) };

const partsOf = (request) => new URL(request.url).pathname.split('/').slice(1);
const answer = (request, server) => ANSWERS[partsOf(request)[2]](request, server);

const app = new Hono().use((c, next) => {
  if ('replace' in c.req.query()) c.req.raw = new Request(c.req.raw);
  return 'timeout' in c.req.query() ? timeout(20)(c, next) : next();
});
for (const [name, limit] of Object.entries(limits.hono)) app.use(`/hono/${name}/*`, limit);
app.all('*', (c) => answer(c.req.raw, c.env) ?? c.body(null));

async function route(request, ...rest) {
  const [adapter, limit, name] = partsOf(request);
  if (adapter === 'open') state.isOpen = true;
  if (!limit) return Response.json(state);
  if (name === 'free') return Response.json((await limits[adapter][limit].limiter.peek('ann')).remaining);
  if (request.headers.has('x-late')) {
    state.arrived++;
    await untilOpen();
    state.passed++;
  }
  if (adapter === 'hono') return app.fetch(request, ...rest);
  return (limits.fetch[limit]?.(answer) ?? answer)(request, ...rest);
}

const address = { hostname: '127.0.0.1', port: 0 };
const websocket = { message: (socket, data) => socket.send(data) };
if (globalThis.Bun) console.log(`${Bun.serve({ ...address, fetch: route, websocket }).port}`);
if (globalThis.Deno) Deno.serve({ ...address, onListen: ({ port }) => console.log(`${port}`) }, route);

export default globalThis.Bun || globalThis.Deno ? undefined : { fetch: route };
