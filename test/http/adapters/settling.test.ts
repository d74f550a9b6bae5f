// Charges that change after the decision: countIf, and the methods of a middleware's `.limiter`.
import { expect, onTestFinished, test, vi } from 'vitest';
import { until } from '../../support/processes.js';
import { remainingOfPassed, tally, times } from '../support/client.js';
import { latch, withRedis } from '../support/suite.js';

const { onEachStore, onRedis, freeze } = await withRedis();
const FIVE = { limit: 5, window: '1h' };

onEachStore(({ limit, serve, from, header }) => {
  const countIf = from(({ status }) => status === 401);
  const checkPassword = (request) => (request.header('x-password') === 'right' ? 200 : 401);
  const left = async ({ limiter }) => (await limiter.peek('127.0.0.1')).remaining;

  test('countIf lets 5 of 50 parallel wrong passwords reach the handler', async () => {
    const allDecided = latch();
    const middleware = limit({ ...FIVE, countIf });
    const app = await serve(middleware, {
      handler: (request) => allDecided.then(() => checkPassword(request)),
    });
    let refused = 0;
    const attempt = async () => {
      const response = await app.get({ 'x-password': 'wrong' });
      if (response.status === 429) refused++;
      return response;
    };
    const attempts = times(50, attempt);
    await until('every attempt to be decided', () => refused + app.handled === 50);
    allDecided.open();
    expect(tally(await Promise.all(attempts))).toEqual({ 401: 5, 429: 45 });
    expect([app.handled, await left(middleware)]).toEqual([5, 0]);
  });

  test('countIf refunds a success, and only its own charge', async () => {
    const middleware = limit({ ...FIVE, countIf: async (...args) => countIf(...args) });
    const app = await serve(middleware, { handler: checkPassword });
    await app.statuses({}, {});
    for (let i = 0; i < 6; i++) {
      expect(remainingOfPassed([await app.get({ 'x-password': 'right' })])).toEqual([2]);
      expect(await left(middleware)).toBe(3);
    }
  });

  test('countIf refunds nothing to a client that drops the connection', async () => {
    const dropped = latch();
    const middleware = limit({ ...FIVE, countIf: () => false });
    const app = await serve(middleware, { handler: () => dropped });
    const drop = new AbortController();
    const attempts = Promise.allSettled(times(5, () => app.get({}, drop.signal)));
    await until('the attempts to arrive', () => app.handled === 5);
    drop.abort();
    await attempts;
    await app.idle();
    dropped.open();
    expect((await app.get()).status).toBe(429);
    expect(await left(middleware)).toBe(0);
  });

  test('countIf sees the status of a handler that threw', async () => {
    const seen = latch();
    const middleware = limit({ ...FIVE, countIf: from(({ status }) => seen.open(status)) });
    await (await serve(middleware, { handler: () => Promise.reject(new Error('broken')) })).get();
    expect(await seen).toBe(500);
  });

  test('a countIf that fails keeps the charge, and is logged', async () => {
    const middleware = limit({ ...FIVE, countIf: () => Promise.reject(new Error('broken')) });
    const app = await serve(middleware);
    expect((await app.get()).status).toBe(200);
    await until('the log line', () => middleware.logged.length > 0);
    expect(middleware.logged).toEqual([expect.stringMatching(/countIf failed.*broken/)]);
    expect([await left(middleware), app.errors]).toEqual([4, []]);
  });

  test('a handler reserves, then settles, and never gets back more than its charge', async () => {
    const middleware = limit({ limit: 10_000, window: '1h', cost: 4000 });
    const handler = async ({ header, decision }) => {
      for (const amount of header('x-unused').split(','))
        await middleware.limiter.refund(decision, Number(amount));
    };
    const app = await serve(middleware, { handler });
    await app.get({ 'x-unused': '2500' });
    expect(await left(middleware)).toBe(8500);
    await app.get({ 'x-unused': '2500,2500,2500' });
    expect(await left(middleware)).toBe(8500);
  });

  test.each([
    ['an address as text', {}, '127.0.0.1'],
    ['an { address }', { key: () => undefined }, { address: '127.0.0.1' }],
    ['a key', { key: () => 'ann' }, 'ann'],
    [
      'a key whose plan depends on the request',
      { key: () => 'ann', limit: () => 5, window: () => '1m' },
      'ann',
    ],
  ])('block and reset act on %s', async (_, options, key) => {
    const middleware = limit({ ...FIVE, ...options });
    const app = await serve(middleware);
    await app.get();
    await middleware.limiter.block(key, '2h');
    const { status, headers } = await app.get();
    expect(status).toBe(429);
    expect(Number(headers['retry-after'])).toBeGreaterThan(7100);
    await middleware.limiter.reset(key);
    expect(remainingOfPassed([await app.get()])).toEqual([4]);
  });

  test("blocking one user leaves the site's other users alone", async () => {
    const middleware = limit({
      limits: { user: { ...FIVE, key: header('x-key') }, site: { ...FIVE, key: () => 'all' } },
    });
    await middleware.limiter.block('ann', '1h');
    expect(await (await serve(middleware)).statuses({ 'x-key': 'ann' }, { 'x-key': 'bob' })).toEqual([
      429, 200,
    ]);
  });

  test('wait shares the count of the requests', async () => {
    const middleware = limit({ limit: 2, window: '1h' });
    const app = await serve(middleware);
    await app.get();
    expect(await middleware.limiter.wait('127.0.0.1')).toMatchObject({ allowed: true, remaining: 0 });
    expect(await middleware.limiter.wait('127.0.0.1', { maxWait: '1m' })).toMatchObject({ allowed: false });
    expect((await app.get()).status).toBe(429);
  });

  test('wait holds a handler until the charge of its request has run out', async () => {
    const middleware = limit({ limit: 1, window: '100ms' });
    const handler = async () => ((await middleware.limiter.wait('127.0.0.1')).allowed ? 200 : 500);
    const app = await serve(middleware, { handler });
    const start = Date.now();
    expect((await app.get()).status).toBe(200);
    expect(Date.now() - start).toBeGreaterThanOrEqual(99);
  });
});

onRedis(({ framework, limit, serve }) => {
  /** The order in which the client gets its response and a frozen store goes on to take the refund. */
  async function eventsAroundRefund() {
    const asked = latch();
    const countIf = () => {
      asked.open(freeze());
      return false;
    };
    const api = limit({ ...FIVE, countIf });
    const app = await serve(api);
    const events = [];
    const response = app.get().finally(() => events.push('response'));
    const thaw = await asked;
    // A whole request to another server gives a response that was not held the time to arrive.
    await (await serve(limit({ ...FIVE, skip: () => true }))).get();
    events.push('thaw');
    thaw();
    expect((await response).status).toBe(200);
    expect((await api.limiter.peek('127.0.0.1')).remaining).toBe(5);
    return events;
  }

  test('on a host that may freeze, the response does not end until the store has taken the refund', async () => {
    vi.stubEnv('AWS_LAMBDA_FUNCTION_NAME', 'test');
    onTestFinished(() => vi.unstubAllEnvs());
    expect(await eventsAroundRefund()).toEqual(['thaw', 'response']);
  });

  test('elsewhere it waits only where the handler returns it', async () => {
    const isReturned = ['hono', 'fetch'].includes(framework.family);
    expect(await eventsAroundRefund()).toEqual(isReturned ? ['thaw', 'response'] : ['response', 'thaw']);
  });
});
