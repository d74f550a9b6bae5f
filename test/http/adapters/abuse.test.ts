import { createLimiter } from 'spillway';
import { expect, onTestFinished, test, vi } from 'vitest';
import { until } from '../../support/processes.js';
import { latch, onEachFramework, stopClock, withRedis } from '../support/suite.js';

const { onEachStore } = await withRedis();
const [WRONG, RIGHT] = [{ 'x-status': 401 }, { 'x-status': 200 }];
const handler = (request) => Number(request.header('x-status') ?? 200);
const at = (address, more) => ({ 'x-forwarded-for': address, ...more });

onEachStore(({ limit, serve, from, header, storeOptions }) => {
  const isSuccess = from((response) => response.status === 200);
  const TWO = { limit: 2, window: '1h', key: () => 'ann' };

  test('resetIf clears the count before the response ends', async () => {
    const resetIf = async (...args) => isSuccess(...args);
    const app = await serve(limit({ ...TWO, resetIf }), { handler });
    expect(await app.statuses(WRONG, RIGHT, WRONG, WRONG, RIGHT)).toEqual([401, 200, 401, 401, 429]);
  });

  test("an entry's resetIf clears that entry alone, beside countIf", async () => {
    const api = limit({
      key: () => 'ann',
      limits: { pair: { limit: 5, window: '1h', resetIf: isSuccess }, address: { limit: 9, window: '1h' } },
      countIf: from((response) => response.status >= 400),
    });
    await (await serve(api, { handler })).statuses(WRONG, WRONG, RIGHT, WRONG);
    expect((await api.limiter.peek('ann')).limits).toMatchObject({
      pair: { remaining: 4 },
      address: { remaining: 6 },
    });
  });

  test('resetIf lifts no block', async () => {
    const api = limit({ ...TWO, resetIf: isSuccess });
    const app = await serve(api, { handler: () => api.limiter.block('ann', '1h') });
    expect(await app.statuses({}, {})).toEqual([200, 429]);
  });

  test('a request that a later middleware refuses clears nothing', async () => {
    const api = limit({ ...TWO, resetIf: from((response) => response.status !== 401) });
    const app = await serve([api, limit({ ...TWO, limit: 1, name: 'later' })], { handler });
    expect(await app.statuses(WRONG, RIGHT)).toEqual([401, 429]);
    expect((await api.limiter.peek('ann')).remaining).toBe(0);
  });

  test('a client that left clears nothing', async () => {
    const api = limit({ ...TWO, resetIf: () => true });
    const held = latch();
    const app = await serve(api, { handler: () => held });
    const leaving = new AbortController();
    const sent = app.get({}, leaving.signal).catch(() => {});
    await until('the handler', () => app.handled === 1);
    leaving.abort();
    await sent;
    await app.idle();
    held.open();
    await new Promise(setImmediate);
    expect((await api.limiter.peek('ann')).remaining).toBe(1);
  });

  test('a resetIf that fails is logged, and keeps the count', async () => {
    const api = limit({ ...TWO, resetIf: () => Promise.reject(new Error('broken')) });
    expect(await (await serve(api)).statuses({}, {}, {})).toEqual([200, 200, 429]);
    expect(api.logged[0]).toMatch(/resetIf failed.*broken/);
  });

  test('a ban sets Retry-After', async () => {
    const app = await serve(limit({ limit: 1, window: '1m', ban: { for: '1h' } }));
    await app.get();
    for (const { status, headers } of [await app.get(), await app.get()])
      expect([status, Math.round(headers['retry-after'] / 60)]).toEqual([429, 60]);
  });

  test('a block on an address refuses that client whatever its key', async () => {
    const api = limit({ limit: 9, window: '1h', key: header('x-user'), trustProxy: 1 });
    await api.limiter.block({ address: '192.0.2.1' }, '1h');
    const ann = { 'x-user': 'ann' };
    const app = await serve(api);
    expect(await app.statuses(at('192.0.2.1', ann), at('192.0.2.1'), at('192.0.2.2', ann))).toEqual([
      429, 429, 200,
    ]);
  });

  test.each([48, 64])(
    "a block covers the shared limiter's subnet under an ipv6Subnet of %i",
    async (ipv6Subnet) => {
      const limiter = createLimiter({ ...storeOptions(), limit: 9, window: '1h' });
      const app = await serve(limit({ limiter, ipv6Subnet, key: header('x-user'), trustProxy: 1 }));
      await limiter.block({ address: '2001:db8:0:100::1' }, '1h');
      const inside = '2001:db8:0:1ff::2';
      expect(
        await app.statuses(at(inside), at(inside, { 'x-user': 'ann' }), at('2001:db8:0:200::1')),
      ).toEqual([429, 429, 200]);
    },
  );

  test("reset, block and unblock reach a key that was the client's own IPv6 address", async () => {
    const api = limit({ limit: 1, window: '1h', key: header('x-forwarded-for'), trustProxy: 1 });
    const app = await serve(api);
    const ip = '2001:db8::1';
    expect(await app.statuses(at(ip), at('2001:db8::2'))).toEqual([200, 429]);
    await api.limiter.reset(ip);
    await api.limiter.block(ip, '1h');
    expect(await app.statuses(at(ip))).toEqual([429]);
    await api.limiter.unblock(ip);
    expect(await app.statuses(at(ip))).toEqual([200]);
  });
});

onEachFramework(({ limit, serve }) => {
  const ONE = { limit: 1, window: '1h' };

  test('bans grow, and are forgotten', async () => {
    const moveOn = stopClock();
    const app = await serve(limit({ ...ONE, ban: { for: ['1m', '15m'], forgive: true } }));
    const bans = [];
    for (const pauseMs of [60_000, 900_000, 900_000 + 86_400_000, 0]) {
      expect(await app.statuses({})).toEqual([200]);
      bans.push((await app.get()).headers['retry-after']);
      moveOn(pauseMs);
    }
    expect(bans).toEqual(['60', '900', '900', '60']);
  });

  test('onDecision hears each decision once, and changes nothing even by throwing', async () => {
    const heard = [];
    const onDecision = ({ name, key, decision }) => {
      heard.push([name, key, decision.allowed]);
      decision.allowed = true;
      throw new Error('broken');
    };
    const app = await serve(limit({ ...ONE, onDecision }));
    expect(await app.statuses({}, {})).toEqual([200, 429]);
    expect(heard).toEqual([
      ['default', '@127.0.0.1', true],
      ['default', '@127.0.0.1', false],
    ]);
  });

  test("beside a shared limiter, onDecision hears only this middleware's decisions", async () => {
    const [own, all] = [[], []];
    const limiter = createLimiter({ ...ONE, onDecision: ({ key }) => all.push(key) });
    const app = await serve(limit({ limiter, key: () => 'ann', onDecision: ({ key }) => own.push(key) }));
    await app.get();
    await limiter.consume('bob');
    expect([own, all]).toEqual([['ann'], ['ann', 'bob']]);
  });

  test('an onRefused that only logs still ends in a 429', async () => {
    const lines = [];
    const app = await serve(limit({ limit: 0, window: '1h', onRefused: () => void lines.push('refused') }));
    const { status, headers } = await refusalOf(app, () => lines.length > 0);
    expect([status, headers['retry-after'], app.handled, app.errors]).toEqual([429, '3600', 0, []]);
  });
});

// Nest's onRefused gives a body. It has no response to answer on, and no `next`.
onEachFramework(
  ({ limit, serve }) => {
    const NONE = { limit: 0, window: '1h' };

    test('an onRefused may answer later, from a callback', async () => {
      const api = limit({ ...NONE, onRefused: (_req, res) => void setTimeout(() => res.send('later'), 20) });
      expect([(await (await serve(api)).get()).body, api.logged]).toEqual(['later', []]);
    });
  },
  ['Express 4', 'Express 5', 'Fastify 5'],
);

onEachFramework(
  ({ limit, serve }) => {
    test('an onRefused that calls next() runs the handler, with one warning', async () => {
      const api = limit({ limit: 0, window: '1h', onRefused: (_req, _res, next) => next() });
      expect(await (await serve(api)).statuses({}, {})).toEqual([200, 200]);
      expect(api.logged).toEqual([expect.stringContaining('onRefused called next()')]);
    });

    test('an answer that comes after the default is dropped', async () => {
      let late;
      const api = limit({
        limit: 0,
        window: '1h',
        onRefused: (_req, res, next) => {
          late = { res, next };
        },
      });
      const app = await serve(api);
      expect((await refusalOf(app, () => late)).status).toBe(429);
      late.res.json('late');
      late.next();
      expect([app.handled, api.logged]).toEqual([0, [expect.stringContaining('sent no response')]]);
    });
  },
  ['Express 4', 'Express 5'],
);

/** Sends a request and, once `isRefused`, skips the time that an `onRefused` has for a late answer. */
async function refusalOf(app, isRefused) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => vi.useRealTimers());
  const response = app.get();
  while (!isRefused()) await new Promise(setImmediate);
  await vi.advanceTimersByTimeAsync(2000);
  return response;
}
