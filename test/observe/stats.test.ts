import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { MeterProvider, MetricReader } from '@opentelemetry/sdk-metrics';
import { Redis } from 'ioredis';
import { createLimiter } from 'spillway';
import { redisStore } from 'spillway/redis';
import { describe, expect, onTestFinished, test } from 'vitest';
import { until } from '../support/processes.js';
import { startProxy } from '../support/proxy.js';
import { startRedis } from '../support/redis.js';
import { longTailed, seeded } from '../support/traffic.js';
import { quiet } from './support.js';

async function send(limiter, key, times) {
  for (let i = 0; i < times; i++) await limiter.consume(key);
}

async function onRedis(options) {
  const redis = await startRedis();
  const client = new Redis(redis.url);
  const store = redisStore(client);
  const limiter = createLimiter({
    name: 'api',
    limit: 3,
    window: '1m',
    timeout: '2s',
    logger: quiet,
    store,
    ...options,
  });
  onTestFinished(async () => {
    client.disconnect();
    await limiter.close();
    await redis.stop();
  });
  return { redis, client, limiter };
}

describe('counts', () => {
  test('decisions are counted, and looks are not', async () => {
    const limiter = createLimiter({ limit: 3, window: '1m' });
    await send(limiter, 'ann', 6);
    await send(limiter, '@bob', 2);
    await limiter.peek('cy');
    const stats = limiter.stats();
    expect(stats).toMatchObject({ allowed: 5, refused: 3, wouldRefuse: 0, degraded: 0 });
    expect(stats.hotKeys).toEqual([
      { key: 'ann', share: expect.closeTo(0.75), count: 6, refused: 3 },
      { key: '@bob', share: expect.closeTo(0.25), count: 2, refused: 0 },
    ]);
    expect(stats.refusedKeys).toEqual([stats.hotKeys[0]]);
  });

  test('shadow mode names whom it would refuse', async () => {
    const limiter = createLimiter({ limit: 3, window: '1m', shadow: true });
    await send(limiter, 'ann', 5);
    expect(limiter.stats()).toMatchObject({
      allowed: 5,
      refused: 0,
      wouldRefuse: 2,
      refusedKeys: [{ key: 'ann', refused: 2 }],
    });
  });

  test('store calls, batches and an outage', async () => {
    const { client, limiter } = await onRedis({ onStoreFailure: 'local' });
    await Promise.all(['a', 'b', 'c', 'd'].map((key) => limiter.consume(key)));
    const { store } = limiter.stats();
    expect(store).toMatchObject({
      calls: 1,
      operations: 4,
      batchSize: { p50: 4, p99: 4 },
      outages: 0,
      isDown: false,
    });
    expect(store.latencyMs.p50).toBeGreaterThan(0);
    client.disconnect();
    await send(limiter, 'e', 8);
    expect(limiter.stats()).toMatchObject({
      allowed: 7,
      refused: 5,
      degraded: 8,
      store: { outages: 1, isDown: true },
    });
  });

  test('stats: false counts nothing and publishes nothing', async () => {
    const { client, limiter } = await onRedis({ stats: false });
    await send(limiter, 'ann', 5);
    await limiter.close();
    expect(limiter.stats()).toMatchObject({ allowed: 0, refused: 0, hotKeys: [], store: { calls: 0 } });
    expect([...(await client.keys('*summar*')), ...(await client.keys('*limiter*'))]).toEqual([]);
  });

  test('a first decision that Redis answers slowly is published all the same', async () => {
    const { redis, client } = await onRedis();
    const proxy = await startProxy(redis.port, { latencyMs: 100 });
    const distant = new Redis(proxy.url);
    onTestFinished(() => {
      distant.disconnect();
      return proxy.stop();
    });
    const store = redisStore(distant);
    await createLimiter({ name: 'far', limit: 3, window: '1m', timeout: '5s', store }).consume('ann');
    await until('the summary', () => client.zcard('spillway:#{fleet}:summaries'), 10_000);
  });

  test('a call that limiters share is published once in all', async () => {
    const { client } = await onRedis();
    const common = { limit: 3, window: '1m', timeout: '5s', store: redisStore(client) };
    const limiters = ['a', 'b'].map((name) => createLimiter({ name, ...common }));
    for (let i = 0; i < 4; i++) await Promise.all(limiters.map((limiter) => limiter.consume(i)));
    await Promise.all(limiters.map((limiter) => limiter.close()));
    const summaries = await client.mget(await client.keys('*:summary:*'));
    expect(summaries.map((text) => JSON.parse(text).stats.store.calls)).toEqual([2, 2]);
    expect(limiters.map((limiter) => limiter.stats().store.calls)).toEqual([4, 4]);
  });

  test('all that is published is small and expires', async () => {
    const { client, limiter } = await onRedis();
    await Promise.all(Array.from({ length: 3000 }, (_, i) => limiter.consume(`${i % 500}`.padEnd(100, 'x'))));
    await limiter.close();
    const keys = await client.keys('*fleet*');
    expect(keys.map((key) => key.split(':')[2])).toEqual(
      expect.arrayContaining(['summaries', 'summary', 'limiter']),
    );
    for (const key of keys) {
      expect(await client.pttl(key)).toBeGreaterThan(0);
      expect(await client.memory('USAGE', key)).toBeLessThan(32_768);
    }
  });
});

describe('hot keys', () => {
  function onClock(options = {}) {
    const clock = { now: 0 };
    const real = performance.now;
    performance.now = () => clock.now;
    onTestFinished(() => {
      performance.now = real;
    });
    return { clock, limiter: createLimiter({ limit: 1e9, window: '1h', ...options }) };
  }

  test('counts halve in 30 seconds, and unread old traffic does not take new traffic with it', async () => {
    const { clock, limiter } = onClock();
    await send(limiter, 'old', 1024);
    clock.now = 300_000;
    await send(limiter, 'new', 8);
    expect(limiter.stats().hotKeys).toMatchObject([
      { key: 'new', count: 8 },
      { key: 'old', count: 1 },
    ]);
    clock.now += 15_000;
    expect(limiter.stats().hotKeys[0].count).toBe(6);
    clock.now += 86_400_000;
    expect(limiter.stats().hotKeys).toEqual([]);
  });

  test('shares hold when only a sample is counted, even of traffic with a rhythm', async () => {
    const { clock, limiter } = onClock();
    for (let i = 0; i < 300_000; i++) {
      clock.now += 1 / 200;
      await limiter.consume(i % 10 === 0 ? 'tenth' : i % 2 === 1 ? 'half' : `cold-${i % 50_000}`);
    }
    const [half, tenth] = limiter.stats().hotKeys;
    expect([half.key, tenth.key]).toEqual(['half', 'tenth']);
    expect(Math.abs(half.share - 0.5)).toBeLessThan(0.02);
    expect(Math.abs(tenth.share - 0.1)).toBeLessThan(0.02);
    expect(Math.abs(half.count / 150_000 - 1)).toBeLessThan(0.07);

    clock.now += 3_600_000;
    limiter.stats();
    await send(limiter, 'trickle', 3);
    expect(limiter.stats().hotKeys).toMatchObject([{ key: 'trickle', count: 3 }]);
  });

  test('a quiet key that is refused is not lost among busy keys that pass', async () => {
    const { clock, limiter } = onClock();
    const random = seeded(1);
    await limiter.block('quiet', '1h');
    for (let i = 0; i < 50_000; i++) {
      clock.now += 0.1;
      await limiter.consume(i % 10_000 === 0 ? 'quiet' : `key-${longTailed(random, 1e6)}`);
    }
    expect(limiter.stats().refusedKeys).toMatchObject([{ key: 'quiet', refused: 5, count: 5 }]);
  });

  test('memory does not grow from 200,000 keys to a million', () => {
    const script = fileURLToPath(new URL('heap.js', import.meta.url));
    const { heaps, refused } = JSON.parse(
      execFileSync(process.execPath, ['--expose-gc', script], { encoding: 'utf8' }),
    );
    expect(refused).toBe(1_000_000);
    // One byte a key would be more than this.
    expect(heaps.at(-1) - heaps[0]).toBeLessThan(600_000);
  });
});

test('an OpenTelemetry SDK reads every instrument, with no key in a label, until the limiter closes', async () => {
  class Reader extends MetricReader {
    async onForceFlush() {}
    async onShutdown() {}
  }
  const reader = new Reader();
  const meter = new MeterProvider({ readers: [reader] }).getMeter('app');
  const { limiter } = await onRedis({ meter });
  const trial = createLimiter({ name: 'trial', limit: 1, window: '1m', shadow: true, meter });
  await Promise.all(Array.from({ length: 5 }, () => limiter.consume('secret-key')));
  await send(trial, 'secret-key', 3);

  const read = async () => {
    const { resourceMetrics, errors } = await reader.collect();
    expect(errors).toEqual([]);
    const points = resourceMetrics.scopeMetrics[0].metrics.flatMap(({ descriptor, dataPoints }) =>
      dataPoints.map(({ attributes, value }) => [
        [descriptor.name, ...Object.values(attributes)].join(' '),
        value,
      ]),
    );
    return Object.fromEntries(points);
  };
  const values = await read();
  expect(values).toMatchObject({
    'spillway.decisions api allowed': 3,
    'spillway.decisions api refused': 2,
    'spillway.decisions trial allowed': 1,
    'spillway.decisions trial would_refuse': 2,
    'spillway.degraded api': 0,
    'spillway.store.calls api': 1,
    'spillway.store.operations api': 1,
    'spillway.store.outages api': 0,
    'spillway.store.down api': 0,
    'spillway.store.latency api 99': limiter.stats().store.latencyMs.p99 / 1000,
    'spillway.hottest_key.share api': expect.closeTo(1),
  });
  expect(Object.keys(values).join()).not.toContain('secret');

  await Promise.all([send(limiter, 'other', 1), send(trial, 'other', 1)]);
  await trial.close();
  const later = await read();
  expect(later['spillway.decisions api allowed']).toBe(4);
  expect(later['spillway.decisions trial allowed']).not.toBe(2);
});
