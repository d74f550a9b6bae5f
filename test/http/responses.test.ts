// What an adapter does with a response: judging its status on Node, and noticing its end on the fetch runtimes.
import { once } from 'node:events';
import { request } from 'node:http';
import express from 'express';
import { rateLimit as expressRateLimit } from 'express-rate-limit';
import fastify from 'fastify';
import { rateLimit } from 'spillway/express';
import { rateLimit as forFastify } from 'spillway/fastify';
import { rateLimit as forFetch } from 'spillway/fetch';
import { withEnd } from 'spillway/http';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { get, tally, times } from './support/client.js';
import { latch } from './support/suite.js';

const ONCE = { limit: 1, window: '1h' };
const slowRefund = () =>
  rateLimit({ ...ONCE, countIf: () => new Promise((resolve) => setImmediate(resolve, false)) });

async function serve(...handlers) {
  const server = express()
    .set('env', 'test')
    .use(...handlers)
    .listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { port: server.address().port };
}

describe.each([
  ['a server', undefined],
  ['a host that may freeze', 'test'],
])('a response under countIf on %s', (_, lambda) => {
  beforeEach(() => {
    vi.stubEnv('AWS_LAMBDA_FUNCTION_NAME', lambda);
    return () => vi.unstubAllEnvs();
  });

  test.each([
    ['throws', (_req, res) => res.json('made').missing()],
    ['destroys the request', (req, res) => res.end('"made"') && req.destroy()],
    ['destroys the response', (_req, res) => res.end('"made"').destroy()],
  ])('arrives though its handler then %s', async (_, handler) => {
    const slow = () => rateLimit({ ...ONCE, countIf: () => latch() });
    const target = await serve(slow(), slow(), handler);
    expect(await get(target)).toMatchObject({ status: 200, body: '"made"' });
  });

  test('is a 500 if the handler ends it with something that cannot be sent', async () => {
    const target = await serve(slowRefund(), (_req, res) => void res.end(42));
    expect((await get(target)).status).toBe(500);
  });

  test('to HEAD gains no Content-Length', async () => {
    const target = await serve(slowRefund(), (_req, res) => void res.end());
    expect((await get({ ...target, method: 'HEAD' })).headers).not.toHaveProperty('content-length');
  });

  test.each([
    ['a body', (res) => res.end('café'), { body: 'café', headers: { 'content-length': '5' } }],
    ['no body', (res) => res.status(204).end(), { status: 204, body: '' }],
    [
      'chunks',
      (res) => res.write('a') && res.end('b'),
      { body: 'ab', headers: { 'transfer-encoding': 'chunked' } },
    ],
    [
      'a file',
      (res) => res.sendFile(new URL(import.meta.url).pathname),
      { body: expect.stringMatching(/^\/\/ What.*\}\);\n$/s) },
    ],
  ])('arrives as it was written: %s', async (_, write, expected) => {
    const target = await serve(slowRefund(), (_req, res) => void write(res));
    for (let i = 0; i < 2; i++) expect(await get(target)).toMatchObject({ status: 200, ...expected });
  });

  test('is refunded before the write that completes its Content-Length', async () => {
    const target = await serve(slowRefund(), (_req, res) => void res.set('Content-Length', 2).write('ok'));
    for (let i = 0; i < 2; i++) expect(await get(target)).toMatchObject({ status: 200, body: 'ok' });
  });

  test('cannot be changed by a handler that answers twice', async () => {
    const second = latch();
    const target = await serve(slowRefund(), (_req, res) => {
      res.status(401).end('no');
      try {
        res.status(200).cookie('session', 'secret').send('welcome');
      } catch ({ code }) {
        second.open(code);
      }
    });
    const { status, headers, body } = await get(target);
    expect([status, headers['set-cookie'], body]).toEqual([401, undefined, 'no']);
    expect(await second).toBe('ERR_HTTP_HEADERS_SENT');
  });

  test('streams all that comes before its end', async () => {
    const seen = latch();
    const target = await serve(slowRefund(), async (_req, res) => {
      res.write('first');
      res.end(await seen);
    });
    const [response] = await once(request({ host: '127.0.0.1', ...target }).end(), 'response');
    expect(`${await once(response, 'data')}`).toBe('first');
    seen.open('last');
    expect(`${await once(response, 'data')}`).toBe('last');
  });

  test("keeps Fastify from running the handler after a hook's answer", async () => {
    const handler = vi.fn(async () => 'secret');
    const onRequest = forFastify({ ...ONCE, countIf: async () => true });
    const preHandler = async (_request, reply) => void reply.code(401).send('no');
    const app = fastify().get('/', { onRequest, preHandler }, handler);
    await app.listen({ port: 0, host: '127.0.0.1' });
    onTestFinished(() => app.close());
    expect(await get({ port: app.server.address().port })).toMatchObject({ status: 401, body: 'no' });
    expect(handler).not.toHaveBeenCalled();
  });
});

test.each(['before', 'after'])(
  'a shadow limit %s express-rate-limit leaves it req.rateLimit',
  async (place) => {
    const trial = rateLimit({ limit: 0, window: '1h', shadow: true });
    const live = expressRateLimit({ limit: 5 });
    const target = await serve(place === 'before' ? [trial, live] : [live, trial], (req, res) =>
      res.json([req.rateLimit.used, trial.decisionOf(req).wouldRefuse]),
    );
    expect((await get(target)).body).toBe('[1,true]');
  },
);

test("a fetch handler's error goes on to the runtime, and countIf sees a 500", async () => {
  const countIf = vi.fn((_request, response) => response.status < 500);
  const limited = forFetch({ ...ONCE, key: () => 'ann', countIf });
  const handler = limited(() => Promise.reject(new Error('broken')));
  for (let i = 0; i < 2; i++)
    await expect(handler(new Request('http://localhost/'))).rejects.toThrow('broken');
  expect(countIf.mock.calls.map(([, { status }]) => status)).toEqual([500, 500]);
});

test.each([
  ['a Response', new Response(null, { status: 302 }), 302],
  ["SvelteKit's redirect", { status: 303, location: '/' }, 303],
  ["a failed call's error", Object.assign(new Error('upstream'), { status: 401 }), 500],
  [
    "an API client's error",
    Object.assign(new Error('upstream'), { status: 401, headers: new Headers() }),
    500,
  ],
  ['an error with a digest', Object.assign(new Error('broken'), { digest: '401' }), 500],
  ['nothing', undefined, 500],
])('countIf sees the status that a fetch handler means by throwing %s', async (_, thrown, status) => {
  const countIf = vi.fn((_request, _response) => true);
  const handler = forFetch({ ...ONCE, key: () => 'ann', countIf })(() => Promise.reject(thrown));
  await expect(handler(new Request('http://localhost/'))).rejects.toBe(thrown);
  expect(countIf.mock.calls[0][1].status).toBe(status);
});

test.each([undefined, null])(
  'a fetch handler that returns %s keeps its charge and frees its slot',
  async (nothing) => {
    const limits = { rate: { limit: 5, window: '1h' }, slots: { concurrent: 1, hold: '1h' } };
    const limited = forFetch({ limits, key: () => 'ann', countIf: () => false });
    for (let i = 0; i < 2; i++)
      expect(await limited(() => nothing)(new Request('http://localhost/'))).toBe(nothing);
    expect((await limited.limiter.peek('ann')).limits.rate.remaining).toBe(3);
  },
);

test("a fetch handler's Response.error() is passed on", async () => {
  const handler = forFetch({ ...ONCE, key: () => 'ann' })(() => Response.error());
  expect((await handler(new Request('http://localhost/'))).type).toBe('error');
});

test('a page that is fetched from a Next.js site is an answer like any other', async () => {
  const page = () => new Response('page', { headers: { 'x-middleware-rewrite': '/other' } });
  const handler = forFetch({ concurrent: 1, key: () => 'ann' })(page);
  expect(await (await handler(new Request('http://localhost/'))).text()).toBe('page');
});

test('Express counts each request though they share res.locals', async () => {
  const locals = {};
  const share = (_req, res, next) => Object.assign(res, { locals }) && next();
  const target = await serve(share, rateLimit({ ...ONCE, limit: 2 }), (_req, res) => res.end());
  expect(tally(await Promise.all(times(50, () => get(target))))).toEqual({ 200: 2, 429: 48 });
});

describe('Fastify', () => {
  async function serveRoute(options, handler) {
    const app = fastify().get('/', options, handler);
    await app.listen({ port: 0, host: '127.0.0.1' });
    onTestFinished(() => app.close());
    return { port: app.server.address().port };
  }

  test('charges nothing for a held request that handlerTimeout has answered', async () => {
    const limits = { rate: { limit: 5, window: '1h' }, slots: { concurrent: 1 } };
    const onRequest = forFastify({ limits, key: () => 'ann', maxWait: '1m' });
    const { limiter } = onRequest;
    const target = await serveRoute({ onRequest, handlerTimeout: 20 }, async () => 'ok');
    const first = await limiter.consume('ann');
    expect((await get(target)).status).toBe(503);
    await limiter.release(first);
    expect((await limiter.wait('ann')).limits.rate.remaining).toBe(3);
  });

  test('sends the headers with a hijacked reply', async () => {
    const target = await serveRoute({ onRequest: forFastify(ONCE) }, (_request, reply) => {
      reply.hijack().raw.writeHead(200, { 'X-Own': 'yes' }).end();
    });
    expect((await get(target)).headers).toMatchObject({ 'x-own': 'yes', 'x-ratelimit-remaining': '0' });
  });

  test("lets no earlier hook's Cache-Control stand on a refusal", async () => {
    const cache = async (_request, reply) => void reply.header('Cache-Control', 'public');
    const target = await serveRoute(
      { onRequest: [cache, forFastify({ ...ONCE, limit: 0 })] },
      async () => 'ok',
    );
    expect((await get(target)).headers['cache-control']).toBe('no-store');
  });
});

describe('withEnd', () => {
  const turn = () => new Promise(setImmediate);

  test.each([
    ['is read to its end', ({ source }) => source.close()],
    ['fails', ({ source }) => source.error(new Error('broken'))],
    ['is cancelled', ({ reader }) => reader.cancel()],
    ['loses its client', ({ client }) => client.abort()],
  ])('calls onEnd once when a stream %s, and no sooner', async (_, end) => {
    let source;
    const body = new ReadableStream({
      start(controller) {
        source = controller;
      },
    });
    const [onEnd, client] = [vi.fn(), new AbortController()];
    const request = new Request('http://localhost/', { signal: client.signal });
    const response = withEnd(request, new Response(body), undefined, onEnd);
    const reader = response.body.getReader();
    source.enqueue(Uint8Array.of(1));
    expect((await reader.read()).value).toEqual(Uint8Array.of(1));
    await turn();
    expect(onEnd).toHaveBeenCalledTimes(0);
    await end({ source, reader, client });
    await turn();
    expect(onEnd).toHaveBeenCalledTimes(1);
    client.abort();
    await turn();
    expect(onEnd).toHaveBeenCalledTimes(1);
  });

  test('calls onEnd after two seconds only if nothing has begun to read the body', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => vi.useRealTimers());
    const [ofRead, ofDropped] = [vi.fn(), vi.fn()];
    const wrap = (onEnd) => withEnd(new Request('http://localhost/'), new Response('text'), undefined, onEnd);
    wrap(ofRead).body.getReader();
    wrap(ofDropped);
    await vi.advanceTimersByTimeAsync(2000);
    expect([ofRead.mock.calls.length, ofDropped.mock.calls.length]).toEqual([0, 1]);
  });

  test.each([
    ['GET', null],
    ['HEAD', 'unread'],
  ])('calls onEnd at once for %s with the body %j', (method, body) => {
    const onEnd = vi.fn();
    const request = new Request('http://localhost/', { method });
    withEnd(request, new Response(body), undefined, onEnd);
    expect(onEnd).toHaveBeenCalledTimes(1);
  });
});
