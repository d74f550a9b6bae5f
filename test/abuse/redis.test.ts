import { Redis } from 'ioredis';
import { lease } from 'spillway';
import { createHttpLimiter } from 'spillway/http';
import { redisStore } from 'spillway/redis';
import { expect, onTestFinished, test, vi } from 'vitest';
import { connect, DEPLOYMENTS, ownRedis, processesWith } from '../quotas/stores.js';
import { allowed, limiterWith, times } from '../quotas/support.js';
import { until } from '../support/processes.js';

const LOGIN = { limit: 5, window: '15m', ban: { after: 3, for: ['1h', '1d'], forgive: true } };
const AN_HOUR = expect.closeTo(3_570_000, -5);

test('parallel guesses on three processes get the limit, and bring one ban', async () => {
  const fleet = await processesWith(3, (await ownRedis()).url, LOGIN);
  const guess = async (count) =>
    (await Promise.all(fleet.map((it) => it.ask(['consume', 'k', count])))).flat();
  expect(allowed(await guess(100))).toBe(5);
  expect(await guess(1)).toMatchObject(Array(3).fill({ allowed: false, retryAfterMs: AN_HOUR }));
});

test.each(Object.keys(DEPLOYMENTS))(
  'on %s, another instance meets a ban, lists it and lifts it',
  async (name) => {
    const newStore = await DEPLOYMENTS[name]();
    const instance = () => limiterWith({ store: newStore(), ...LOGIN });
    const [first, second] = [instance(), instance()];
    const keys = ['a', 'b', 'c', 'd'];
    const askEach = (limiter) => Promise.all(keys.map((key) => limiter.consume(key)));
    const listedBy = async (limiter) => (await limiter.blocks()).map(({ key }) => key).sort();
    await times(8, () => askEach(first));
    expect(await askEach(second)).toMatchObject(Array(4).fill({ allowed: false, retryAfterMs: AN_HOUR }));
    expect([await listedBy(first), await listedBy(second)]).toEqual([keys, keys]);
    await second.unblock('a');
    await second.reset('b');
    expect((await askEach(instance())).map((it) => it.allowed)).toEqual([true, true, false, false]);
    expect(await listedBy(first)).toEqual(['c', 'd']);
  },
);

test('a ban holds while Redis is dead, and is put back when it restarts empty', async () => {
  const server = await ownRedis();
  const instance = (timeout) =>
    limiterWith({ store: redisStore(connect(new Redis(server.url))), ...LOGIN, timeout });
  const [first, second] = [instance('30s'), instance('500ms')];
  await times(8, () => first.consume('k'));
  await first.close();
  await until('the ban to be heard', async () => (await second.blocks()).length === 1);
  await server.kill();
  expect(await second.consume('k')).toMatchObject({ allowed: false, degraded: true, retryAfterMs: AN_HOUR });
  await server.restart();
  const third = instance('30s');
  await until('the ban to be back', async () => !(await third.peek('k')).allowed);
});

test('past the size of the list, every banned key is refused, and a heartbeat stays small', async () => {
  const server = await ownRedis();
  const options = { limit: 1, window: '1h', ban: { for: '1h' } };
  const [banner] = await processesWith(1, server.url, options);
  const { passed, listed } = await banner.ask(['sweep', 0, 15_000, 2]);
  expect(passed).toBe(0);
  expect(listed).toBeLessThanOrEqual(11_000);

  const store = redisStore(connect(new Redis(server.url)));
  const other = limiterWith({ store, ...options });
  const exchange = vi.spyOn(store, 'exchange');
  expect(allowed(await times(15_000, (i) => other.consume(i)))).toBe(0);
  expect((await other.consume(15_000)).allowed).toBe(true);
  expect((await other.blocks()).length).toBe(10_000);
  const sizes = await Promise.all(
    exchange.mock.results.map(async ({ value }) => (await value).controls.length),
  );
  expect([Math.max(...sizes), sizes.at(-1)]).toEqual([5000, 0]);
});

test('a refusal that is remembered bans nobody once its charge has been refunded elsewhere', async () => {
  const newStore = await DEPLOYMENTS['one Redis']();
  const [a, b] = [0, 1].map(() =>
    limiterWith({ store: newStore(), limit: 1, window: '1h', ban: { after: 2, for: '1d' } }),
  );
  const charge = await a.consume('k');
  expect((await b.consume('k')).allowed).toBe(false);
  await a.refund(charge);
  expect([(await b.consume('k')).allowed, await b.blocks()]).toEqual([true, []]);
});

test('under lease(), three instances in turn pass the whole limit before they ban', async () => {
  const newStore = await DEPLOYMENTS['one Redis']();
  const options = { limit: 100, window: '1h', strategy: lease(), ban: { for: '1d' } };
  const fleet = [0, 1, 2].map(() => limiterWith({ store: newStore(), ...options }));
  const decisions = [];
  for (let i = 0; i < 101; i++) decisions.push(await fleet[i % 3].consume('k'));
  expect([allowed(decisions), decisions[100].retryAfterMs]).toEqual([100, 86_400_000]);
});

test('the refusal that brings a ban waits for one script, and a good login for no more than its refund', async () => {
  const store = (await DEPLOYMENTS['one Redis']())();
  const http = createHttpLimiter({
    name: 'api',
    store,
    timeout: '30s',
    ...LOGIN,
    key: () => 'k',
    resetIf: () => true,
  });
  onTestFinished(() => http.limiter.close());
  await http.limiter.blocks();
  const [run, exchange] = [vi.spyOn(store, 'run'), vi.spyOn(store, 'exchange')];
  const login = await http.check({ headers: {}, socket: {} });
  await login.onStatus(true);
  expect(run).toHaveBeenCalledTimes(2);
  await http.limiter.blocks();
  expect((await Promise.all(exchange.mock.results.map(({ value }) => value))).at(-1).version).toBe(0);

  await times(7, () => http.limiter.consume('k'));
  run.mockClear();
  // The list of bans is written in the background.
  exchange.mockRejectedValue(new Error('not now'));
  expect((await http.limiter.consume('k')).retryAfterMs).toEqual(AN_HOUR);
  expect(run).toHaveBeenCalledTimes(1);
  exchange.mockRestore();
});
