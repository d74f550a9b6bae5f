// The script exactly as shipped, on Redis's own clock.
import { Redis } from 'ioredis';
import { createLimiter } from 'spillway';
import { redisStore } from 'spillway/redis';
import { afterAll, afterEach, beforeAll, expect, it, vi } from 'vitest';
import { until } from '../support/processes.js';
import { startRedis } from '../support/redis.js';
import { worstWindow } from '../support/spans.js';

let server;
let clients;
beforeAll(async () => {
  server = await startRedis();
  clients = [new Redis(server.url), new Redis(server.url)];
});
afterEach(() => vi.useRealTimers());
afterAll(async () => {
  for (const client of clients) client.disconnect();
  await server.stop();
});

const pair = (options) =>
  clients.map((client) =>
    createLimiter({ store: redisStore(client), timeout: '10s', stats: false, ...options }),
  );

it.each([-5000, 5000])('ignores a server’s clock that is %d ms off', async (skewMs) => {
  const [right, wrong] = pair({ name: `skew${skewMs}`, limit: 2, window: '4s', timeout: '2s' });
  await right.consume('k');
  vi.useFakeTimers({ now: Date.now() + skewMs, toFake: ['Date'] });
  expect(await wrong.consume('k')).toMatchObject({ allowed: true, remaining: 0, degraded: false });
  expect(await wrong.consume('k')).toMatchObject({ allowed: false, degraded: false });
});

it('creates nothing for a peek, or for a refund after the key expired', async () => {
  const [limiter] = pair({ name: 'brief', limit: 5, window: '50ms' });
  const decision = await limiter.consume('k');
  await until('the key to expire', async () => (await clients[0].exists('spillway:brief:k')) === 0);
  await limiter.refund(decision);
  await limiter.peek('k');
  expect(await clients[0].exists('spillway:brief:k')).toBe(0);
});

it('carries a block and a reset to another instance', async () => {
  const [here, there] = pair({ name: 'blocks', limit: 5, window: '1s' });
  await here.block('k', '1h');
  expect((await there.consume('k')).retryAfterMs).toBeGreaterThan(3_500_000);
  await here.reset('k');
  await until('the reset to arrive', async () => (await there.consume('k')).allowed);
});

it('never holds more than the limit in a window, and keeps an expiry through every kind of write', async () => {
  const limiters = pair({ name: 'edge', limit: 100, window: '1s' });
  const admissions = [];
  const lifetimes = [];
  await until('three windows of permits to pass', async () => {
    const from = Date.now();
    const decisions = await Promise.all(Array.from({ length: 30 }, (_, i) => limiters[i % 2].consume('k')));
    admissions.push([from, Date.now(), decisions.filter(({ allowed }) => allowed).length]);
    lifetimes.push(await clients[0].pttl('spillway:edge:k'));
    return admissions.reduce((sum, [, , permits]) => sum + permits, 0) >= 300;
  });
  expect(worstWindow(admissions, 1000)).toBe(100);
  expect(lifetimes).not.toContain(-1);
});
