import { createHttpLimiter } from 'spillway/http';
import { expect, onTestFinished, test } from 'vitest';
import { until } from '../../support/processes.js';
import { times } from '../support/client.js';
import { latch, withRedis } from '../support/suite.js';

const { onEachStore } = await withRedis();

onEachStore(({ limit, serve, from }) => {
  /** One slot, which the first request keeps until `open()`. `send` resolves once its request is in line. */
  async function behindOne() {
    const [arrived, handled, first] = [[], [], latch()];
    const api = limit({
      key: from((request) => arrived.push(request.header('x-id')) && 'ann'),
      limits: { rate: { limit: 10, window: '1h' }, open: { concurrent: 1 } },
      maxWait: '1m',
      priority: from(async (request) => (request.header('x-id') === 'urgent' ? 1 : undefined)),
    });
    const app = await serve(api, { handler: (request) => handled.push(request.header('x-id')) && first });
    const responses = [];
    async function send(id, signal) {
      responses.push(
        app.get({ 'x-id': id }, signal).then(
          ({ status }) => status,
          () => 'left',
        ),
      );
      await until('the request to arrive', () => arrived.includes(id));
    }
    return { api, app, send, handled, open: () => first.open() ?? Promise.all(responses) };
  }

  test('held requests go on in the order that they came', async () => {
    const { send, handled, open } = await behindOne();
    for (const id of 'abcd') await send(id);
    expect(handled).toEqual(['a']);
    expect(await open()).toEqual([200, 200, 200, 200]);
    expect(handled.join('')).toBe('abcd');
  });

  test('a higher priority goes first, and stats() counts those that wait', async () => {
    const { api, send, handled, open } = await behindOne();
    for (const id of ['a', 'b', 'c', 'urgent']) await send(id);
    await until('three to wait', () => api.limiter.stats().waiting === 3);
    await open();
    expect(handled).toEqual(['a', 'urgent', 'b', 'c']);
  });

  test('a client that leaves is not charged, and its handler does not run', async () => {
    const { api, app, send, handled, open } = await behindOne();
    const leaving = new AbortController();
    await send('a');
    await send('b', leaving.signal);
    leaving.abort();
    await app.idle(1);
    await send('c');
    expect(await open()).toEqual([200, 'left', 200]);
    expect([handled, app.errors]).toEqual([['a', 'c'], []]);
    expect((await api.limiter.peek('ann')).limits.rate.remaining).toBe(8);
  });

  test('a request waits for the rate', async () => {
    const app = await serve(limit({ limit: 1, window: '30ms', maxWait: '1m' }));
    expect((await Promise.all(times(3, () => app.get()))).map(({ status }) => status)).toEqual([
      200, 200, 200,
    ]);
  });

  test('one that would wait longer is refused at once, with the true wait', async () => {
    const app = await serve(limit({ limit: 1, window: '1h', maxWait: '30m' }));
    await app.get();
    const { status, headers } = await app.get();
    expect([status, Math.round(headers['retry-after'] / 60)]).toEqual([429, 60]);
  });

  test('one whose slot does not come in time is refused', async () => {
    const api = limit({ concurrent: 1, key: () => 'ann', maxWait: '30ms' });
    await api.limiter.consume('ann');
    expect(await (await serve(api)).get()).toMatchObject({ status: 429, headers: { 'retry-after': '1' } });
  });
});

test('a middleware holds 1,000 requests across all keys, and past that admits only those with room', async () => {
  const adapter = {
    peer: () => '192.0.2.1',
    header() {},
    state: (it) => it,
    signal: (it) => it.leaving.signal,
  };
  const http = createHttpLimiter({ limit: 1, window: '1m', maxWait: '1h', key: (it) => it.key }, adapter);
  onTestFinished(() => http.limiter.close({ maxWait: '0s' }));
  const check = (key, leaving = new AbortController()) => http.check({ key, leaving });
  for (let key = 0; key <= 1000; key++) await check(key);

  const leaving = new AbortController();
  let answered = 0;
  const held = times(1000, (key) => check(key, leaving).then(() => answered++));
  expect((await check(1000)).refusal.status).toBe(429);
  expect((await check('new')).refusal).toBeUndefined();
  expect(answered).toBe(0);

  leaving.abort();
  await Promise.all(held);
  const next = check(1000);
  await new Promise(setImmediate);
  await http.limiter.reset(1000);
  expect((await next).refusal).toBeUndefined();
});
