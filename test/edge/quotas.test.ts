import { once } from 'node:events';
import { request } from 'node:http';
import { Redis } from 'ioredis';
import { createLimiter } from 'spillway';
import { redisStore } from 'spillway/redis';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { tally, times } from '../http/support/client.js';
import { until } from '../support/processes.js';
import { startRedis } from '../support/redis.js';
import { startUpstashBridge } from '../support/upstash-bridge.js';
import { bundle, startWorker } from './workerd.js';

const script = await bundle(new URL('./apps/quota-worker.js', import.meta.url));
const redis = await startRedis();
const bridge = await startUpstashBridge(redis.url);
const client = new Redis(redis.url);
afterAll(() => {
  client.disconnect();
  return bridge.stop().then(redis.stop);
});

describe.each(['hono', 'fetch'])('spillway/%s on workerd', (adapter) => {
  async function route(name) {
    await client.flushall();
    const { port, get, logged } = await startWorker(script, bridge);
    const path = `/${adapter}/${name}`;
    const usage = async () => JSON.parse((await get(`${path}/usage`)).body);
    return {
      logged,
      usage,
      get: (query = '') => get(`${path}?${query}`),
      allFree: () => until('the slots to be free', async () => (await usage()).remaining === 2, 5000),
      open: async (query) =>
        (
          await once(
            request({ host: '127.0.0.1', port, path: `${path}?${query}`, agent: false }).end(),
            'response',
          )
        )[0],
    };
  }

  test('slots are freed when a stream ends, a handler throws or a client leaves', async () => {
    const { get, open, allFree, logged } = await route('slots');
    expect((await get('chunks=3')).body).toBe('...');
    await allFree();
    expect((await get('throw=yes')).status).toBe(500);
    await allFree();
    const streams = [await open('chunks=9999'), await open('chunks=9999')];
    expect((await get()).status).toBe(429);
    for (const stream of streams) stream.destroy();
    await allFree();
    expect(logged.filter((line) => /spillway|promise|hung/i.test(line))).toEqual([]);
  });

  test('a stream keeps its slot for longer than hold', async () => {
    const { open, usage } = await route('renewed');
    const stream = await open('chunks=9999');
    let size = 0;
    stream.on('data', ({ length }) => (size += length));
    await until('over two seconds of the stream', () => size > 120);
    expect((await usage()).remaining).toBe(1);
    stream.destroy();
  });

  test('held requests each get the slot', async () => {
    const { get, logged } = await route('queue');
    expect([tally(await Promise.all(times(6, () => get('chunks=2')))), logged]).toEqual([{ 200: 6 }, []]);
  });

  test('costs, a calendar month and peek', async () => {
    const { get, usage, logged } = await route('quota');
    expect((await usage()).limits.tokens.remaining).toBe(100);
    expect((await get('cost=60')).headers.ratelimit).toMatch(/^"tokens";r=40;t=\d+, "monthly";r=440;t=\d+$/);
    expect((await get('cost=60')).status).toBe(429);
    expect([(await usage()).limits.monthly.remaining, logged]).toEqual([440, []]);
  });

  test('resetIf clears the count, and a ban is listed for other instances', async () => {
    const { get, logged } = await route('login');
    const statuses = [];
    for (const status of [401, 200, 401, 401, 200]) statuses.push((await get(`status=${status}`)).status);
    expect(statuses).toEqual([401, 200, 401, 401, 429]);
    expect(Math.round((await get()).headers['retry-after'] / 60)).toBe(60);
    const limiter = createLimiter({ name: 'login', limit: 2, window: '1m', store: redisStore(client) });
    onTestFinished(() => limiter.close({ maxWait: '0s' }));
    await until('the ban to be listed', async () => (await limiter.blocks()).length === 1, 5000);
    expect(logged).toEqual([]);
  });

  test("a running isolate learns of another instance's override", async () => {
    const { get, usage } = await route('quota');
    await get('cost=1');
    const limits = { tokens: { limit: 100, window: '1h' } };
    const limiter = createLimiter({ name: 'quota', limits, store: redisStore(client) });
    onTestFinished(() => limiter.close({ maxWait: '0s' }));
    await limiter.overrideAll({ limit: { tokens: 7 } });
    await until('the override', async () => (await usage()).limits.tokens.limit === 7, 5000);
  });
});
