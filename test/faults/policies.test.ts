import { setTimeout as sleep } from 'node:timers/promises';
import { Redis as Upstash } from '@upstash/redis';
import { Hono } from 'hono';
import { Redis } from 'ioredis';
import { createClient } from 'redis';
import { rateLimit } from 'spillway/hono';
import { nodeRedisStore, redisStore, upstashStore } from 'spillway/redis';
import { describe, expect, test } from 'vitest';
import { until } from '../support/processes.js';
import { startProxy } from '../support/proxy.js';
import { startRedis } from '../support/redis.js';
import { startUpstashBridge } from '../support/upstash-bridge.js';
import {
  allowed,
  burst,
  closeLater,
  DECISIONS,
  degraded,
  expectOneOutage,
  limiterOn,
  onTestFinished,
  settlesAtOnce,
  stopLater,
  storeAnswers,
  survive,
} from './rig.js';

/** Each gives a client with default options, whose own connection runs through a proxy. */
const CLIENTS = {
  async redisStore(redis) {
    const proxy = stopLater(await startProxy(redis.port));
    const client = closeLater(new Redis(proxy.url));
    return { proxy, client, store: redisStore(client) };
  },
  async nodeRedisStore(redis) {
    const proxy = stopLater(await startProxy(redis.port));
    const client = createClient({ url: proxy.url });
    const store = nodeRedisStore(client);
    await client.connect();
    onTestFinished(() => client.destroy());
    return { proxy, client, store };
  },
  async upstashStore(redis) {
    const { url, token } = stopLater(await startUpstashBridge(redis.url));
    const proxy = stopLater(await startProxy(Number(new URL(url).port)));
    return { proxy, store: upstashStore(new Upstash({ url: `http://127.0.0.1:${proxy.port}`, token })) };
  },
};

describe.concurrent.each(Object.keys(CLIENTS))('%s', (kind) => {
  async function setUp() {
    const redis = stopLater(await startRedis());
    return { redis, ...(await CLIENTS[kind](redis)) };
  }

  /** A limiter that has refused the key "spent", and whose store has then gone silent. */
  async function inOutage(onStoreFailure) {
    const { proxy, store } = await setUp();
    await storeAnswers(limiterOn(store, { timeout: '10s', stats: false }));
    const limiter = limiterOn(store, { onStoreFailure });
    expect(allowed(await burst(limiter, 'spent', 11))).toBe(10);
    proxy.stall();
    expect((await limiter.consume('first')).degraded).toBe(true);
    const recover = async () => {
      proxy.resume();
      await storeAnswers(limiter);
      expectOneOutage(limiter, new RegExp(`no answer in 1000 ms.*'${onStoreFailure}'`));
    };
    return { limiter, recover };
  }

  test.each([
    ['local', 10, 10],
    ['allow', 30, 0],
    ['deny', 0, 0],
  ])("'%s' admits %i of 30 without I/O, and charges Redis %i", async (policy, expected, charged) => {
    const { limiter, recover } = await inOutage(policy);
    const decisions = burst(limiter, 'a', 30);
    expect(await settlesAtOnce(decisions)).toBe(true);
    expect([allowed(await decisions), degraded(await decisions)]).toEqual([expected, 30]);
    for (const { limit, resetMs, retryAfterMs } of (await decisions).slice(expected)) {
      expect([limit, resetMs > 0, retryAfterMs > 0 && retryAfterMs < Infinity]).toEqual([10, true, true]);
    }
    expect(limiter.stats()).toMatchObject({ degraded: 31, store: { outages: 1, isDown: true } });
    await recover();
    expect((await limiter.peek('first')).remaining).toBe(10 - Math.min(1, charged));
    expect((await limiter.peek('a')).remaining).toBe(10 - charged);
  });

  test('a key that was being refused stays refused', async () => {
    const { limiter, recover } = await inOutage('local');
    await sleep(800);
    expect(await limiter.consume('spent')).toMatchObject({ allowed: false, degraded: true, remaining: 0 });
    await recover();
  });

  test("'split' holds the total among three instances", async () => {
    const { redis, proxy, store } = await setUp();
    const fleet = [1, 2, 3].map(() => limiterOn(store, { onStoreFailure: 'split' }));
    for (const limiter of fleet) await storeAnswers(limiter);
    await until(
      'all to join',
      async () => (await redis.cli('zcard', 'spillway:#{fleet}:members:api')) === '3',
    );
    // Each instance hears of the others at its next heartbeat.
    await sleep(1200);
    proxy.stall();
    const bursts = await Promise.all(fleet.map((limiter) => burst(limiter, 'a', 20)));
    expect(bursts.map(allowed).sort()).toEqual([3, 3, 4]);
    expect(await fleet[0].consume('b', { cost: 5 })).toMatchObject({ allowed: false, retryAfterMs: 1000 });
    expect((await fleet[0].consume('b', { cost: 11 })).retryAfterMs).toBe(Infinity);
    proxy.resume();
  });

  test("an error from Redis is a failure: 'deny' answers 503, and the log names it without the key", async () => {
    const { redis, store } = await setUp();
    const limiter = limiterOn(store, { onStoreFailure: 'deny', timeout: '10s' });
    const app = new Hono().use(rateLimit({ limiter, key: () => 'secret' })).get('/', (c) => c.text('ok'));
    expect((await app.request('/')).status).toBe(200);
    await redis.cli('config', 'set', 'maxmemory', 1);
    const { status, headers } = await app.request('/');
    expect([status, headers.get('retry-after')]).toEqual([503, '1']);
    await redis.cli('config', 'set', 'maxmemory', 0);
    await storeAnswers(limiter);
    expectOneOutage(limiter, /OOM/);
    expect(limiter.log.join()).not.toContain('secret');
  });

  test('a command whose reply is cut is charged once', async () => {
    const { proxy, store } = await setUp();
    const limiter = limiterOn(store, { timeout: '10s', stats: false });
    await storeAnswers(limiter);
    await limiter.consume('loads the script');
    const cut = proxy.cutBeforeReply(DECISIONS);
    expect((await limiter.consume('a')).allowed).toBe(true);
    await cut;
    await storeAnswers(limiter);
    expect((await limiter.peek('a')).remaining).toBe(9);
  });

  test('kill -9 and a restart are survived under load', async (context) => {
    const { redis, client, store } = await setUp();
    const fault = async ({ outage }) => {
      await redis.kill();
      await outage();
      await redis.restart();
    };
    expectOneOutage(await survive(context, { store, client, fault, losesCounts: true }), /lost its store/, {
      isEmptied: true,
    });
  });
});
