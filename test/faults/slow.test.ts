// A Redis that is slow or far away costs a wait, and no accuracy.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { createClient } from 'redis';
import { nodeRedisStore, redisStore } from 'spillway/redis';
import { describe, expect, test } from 'vitest';
import { makeCertificate } from '../support/certificate.js';
import { until } from '../support/processes.js';
import { startProxy } from '../support/proxy.js';
import { startRedis } from '../support/redis.js';
import { floodDuring, freeze, LOGIN, spend, startFleet } from './fleet.js';
import {
  allowed,
  burst,
  closeLater,
  degraded,
  IOREDIS,
  limiterOn,
  onTestFinished,
  redisBehindProxy,
  stopLater,
  storeAnswers,
} from './rig.js';

describe.concurrent('five instances admit nothing extra, and degrade nothing', () => {
  test.for([
    ['in a pause of 600 ms', ({ redis }) => freeze(redis, 600)],
    ["behind another client's slow command", ({ redis }) => redis.cli('debug', 'sleep', 0.6)],
    [
      'while Redis is 400 ms away',
      ({ proxy }) => {
        proxy.latencyMs = 400;
        return sleep(3000);
      },
    ],
  ])('%s', async ([, slowness], { annotate }) => {
    const servers = await redisBehindProxy(['--enable-debug-command', 'yes']);
    const [logins] = await startFleet(servers.proxy.url, LOGIN);
    await spend(logins, 'spent', 5);
    await logins[0].block('blocked', '1h');
    const fault = slowness(servers);
    const floods = await Promise.all(
      ['spent', 'blocked', 'new'].map((key) => floodDuring(fault, logins, key)),
    );
    await annotate(`${floods.flat().length} requests`);
    expect([floods.map(allowed), degraded(floods.flat())]).toEqual([[0, 0, 5], 0]);
    expect(logins.flatMap(({ log }) => log)).toEqual([]);
  });

  test.each([
    ...IOREDIS.map(([name, { Redis: Client }]) => [name, (url) => redisStore(closeLater(new Client(url)))]),
    [
      'redis',
      (url) => {
        const client = createClient({ url });
        void client.connect();
        onTestFinished(() => client.destroy());
        return nodeRedisStore(client);
      },
    ],
  ])('as %s makes its first connections to a Redis that is 400 ms away', async (_, storeAt) => {
    const { proxy } = await redisBehindProxy(['--requirepass', 'secret']);
    proxy.latencyMs = 400;
    const url = `redis://:secret@127.0.0.1:${proxy.port}/1`;
    const logins = Array.from({ length: 5 }, () => limiterOn(storeAt(url), LOGIN));
    const decisions = (await Promise.all(logins.map((limiter) => burst(limiter, 'a', 4)))).flat();
    expect([allowed(decisions), degraded(decisions), logins.flatMap(({ log }) => log)]).toEqual([5, 0, []]);
  });
});

describe.concurrent('a cold start', () => {
  test('is exact with a new client for each request, over TLS and 100 ms away', async ({ annotate }) => {
    const certificate = makeCertificate();
    onTestFinished(certificate.remove);
    const redis = stopLater(await startRedis([], undefined, certificate));
    const proxy = stopLater(await startProxy(redis.port, { latencyMs: 100 }));
    const tls = { ca: certificate.ca, servername: certificate.host };
    const decisions = [];
    const startedAt = performance.now();
    for (let i = 0; i < 8; i++) {
      const client = closeLater(new Redis({ host: '127.0.0.1', port: proxy.port, tls }));
      decisions.push(await limiterOn(redisStore(client), LOGIN).consume('a'));
    }
    await annotate(`${Math.round((performance.now() - startedAt) / 8)} ms a request`);
    expect(decisions.map(({ remaining }) => remaining)).toEqual([4, 3, 2, 1, 0, 0, 0, 0]);
    expect([allowed(decisions), degraded(decisions)]).toEqual([5, 0]);
  });

  test('takes one round trip once connected, if Redis has the scripts', async () => {
    const { redis, proxy } = await redisBehindProxy();
    // The block gives the new instance a notice to read as well.
    const earlier = limiterOn(redisStore(closeLater(new Redis(redis.url))));
    await earlier.consume('other');
    await earlier.block('other', '1h');
    const client = closeLater(new Redis(proxy.url));
    await once(client, 'ready');
    // With this timeout, a wait for a second round trip would outlast the test.
    const limiter = limiterOn(redisStore(client), { timeout: '1m' });
    proxy.stall('replies');
    const pending = limiter.consume('a');
    await until('the charge', async () => (await redis.cli('exists', 'spillway:api:a')) === '1');
    proxy.resume();
    proxy.stall('requests');
    expect(await pending).toMatchObject({ remaining: 9, degraded: false });
    proxy.resume();
  }, 30_000);
});

test.concurrent('a limiter that gives up on a slow Redis takes nothing from a more patient one', async () => {
  const { proxy } = await redisBehindProxy();
  const client = closeLater(new Redis(proxy.url));
  const store = redisStore(client);
  const hasty = limiterOn(store, { name: 'hasty', timeout: '50ms' });
  const patient = limiterOn(store, { name: 'patient', timeout: '10s' });
  await storeAnswers(patient);
  const { stream } = client;
  proxy.latencyMs = 1500;
  expect((await hasty.consume('a')).degraded).toBe(true);
  const decisions = await spend([patient], 'a', 2);
  expect([allowed(decisions), degraded(decisions), patient.log, stream.destroyed]).toEqual([2, 0, [], false]);
  proxy.latencyMs = 0;
});
