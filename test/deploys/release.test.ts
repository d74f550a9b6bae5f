// A deploy from release 0.2.0 that also moves its limit into `limits`.
import { Redis } from 'ioredis';
import { redisStore } from 'spillway/redis';
import { expect, onTestFinished, test } from 'vitest';
import { spillway } from '../observe/support.js';
import { connect, ownRedis } from '../quotas/stores.js';
import { allowed, limiterWith, times } from '../quotas/support.js';
import { until } from '../support/processes.js';
import { lacksRelease, loadRelease } from '../support/release.js';

const MONTH = { limit: 20, period: 'month', ban: { for: '1h' } };
const RENAMED = { limits: { burst: { limit: 100, window: '1s' }, monthly: MONTH } };
const isPublished = (server, text) =>
  until('the description', async () =>
    (await server.cli('get', 'spillway:#{fleet}:limiter:api')).includes(text),
  );

test.skipIf(lacksRelease('0.2.0'))(
  "keeps 0.2.0's counts, overrides and bans, and counts exactly beside it",
  async () => {
    const release = loadRelease('0.2.0');
    const server = await ownRedis();
    const store = release.redisStore(connect(new Redis(server.url)));
    const old = release.createLimiter({ name: 'api', ...MONTH, timeout: '30s', store });
    onTestFinished(() => old.close());
    await old.override('vip', { limit: 50 });
    await times(21, () => old.consume('banned'));
    await old.consume('k', { cost: 5 });
    await isPublished(server, 'month');

    const next = limiterWith({ ...RENAMED, store: redisStore(connect(new Redis(server.url))) });
    expect(allowed(await times(30, (i) => [old, next][i % 2].consume('k')))).toBe(15);
    expect((await next.peek('vip')).limits).toMatchObject({ monthly: { limit: 50 }, burst: { limit: 100 } });
    expect(await next.blocks()).toContainEqual(expect.objectContaining({ key: 'banned', limit: 'monthly' }));
    expect(next.log).toEqual([]);
  },
  240_000,
);

test("the key commands act on a renamed limit's count, under its present name", async () => {
  const server = await ownRedis();
  const start = (options) => limiterWith({ ...options, store: redisStore(connect(new Redis(server.url))) });
  const old = start(MONTH);
  await times(21, () => old.consume('k'));
  await old.override('vip', { limit: 50 });
  await old.close();
  const next = start(RENAMED);
  await next.peek('k');
  await isPublished(server, 'monthly');
  const key = async (...args) => (await spillway(['key', ...args, '--redis', server.url])).stdout;
  const json = async (...args) => JSON.parse(await key(...args, '--json'));

  expect((await json('show', 'api', 'k')).limits[1]).toMatchObject({
    name: 'monthly',
    used: 20,
    isBanned: true,
  });
  expect(await json('blocks')).toMatchObject([{ kind: 'ban', part: 'monthly' }]);
  await key('override', 'api', 'vip', '--part', 'burst', '--limit', '7');
  expect((await json('overrides'))[0].limits).toEqual({ burst: 7, monthly: 50 });
  await key('reset', 'api', 'k', '--part', 'monthly');
  expect(await next.blocks()).toEqual([]);
  expect((await next.peek('k')).limits.monthly.remaining).toBe(20);
  expect((await next.peek('vip')).limits).toMatchObject({ burst: { limit: 7 }, monthly: { limit: 50 } });
});
