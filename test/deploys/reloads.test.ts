// A dev server builds the store and the middleware again at each edit, on the client that it keeps.
import { createRequire } from 'node:module';
import { Redis } from 'ioredis';
import { expect, onTestFinished, test } from 'vitest';
import { connect, ownRedis } from '../quotas/stores.js';
import { allowed, times } from '../quotas/support.js';
import { until } from '../support/processes.js';

const require = createRequire(import.meta.url);

/** It loads the package again too, as a bundler's dev server does. */
function rebuild(client) {
  for (const path of Object.keys(require.cache))
    if (/dist.[^/]*\.cjs$/.test(path)) delete require.cache[path];
  const store = require('spillway/redis').redisStore(client);
  const options = { name: 'api', limit: 100, window: '1h', store, logger: { warn() {}, error() {} } };
  const { limiter } = require('spillway/express').rateLimit(options);
  onTestFinished(() => limiter.close());
  return limiter;
}

test('after 19 reloads there is one heartbeat, and an outage admits the whole limit', async () => {
  const server = await ownRedis();
  const client = connect(new Redis(server.url));
  let limiter;
  for (let i = 0; i < 20; i++) {
    limiter = rebuild(client);
    await limiter.consume('warm-up');
  }
  const beatOf = async () =>
    Number((await server.cli('zrange', 'spillway:#{fleet}:expiries:', 0, 0, 'withscores')).split('\n')[1]);
  const first = await until('a heartbeat', beatOf);
  await until('more heartbeats', async () => (await beatOf()) > first + 1000);
  expect(await server.cli('zcard', 'spillway:#{fleet}:members:')).toBe('1');
  expect(client.listenerCount('ready')).toBeLessThan(3);
  await server.kill();
  expect(allowed(await times(120, () => limiter.consume('k')))).toBe(100);
  await server.restart();
});

test('what a closed limiter admitted in an outage is charged through the store that is made next', async () => {
  const server = await ownRedis();
  const client = connect(new Redis(server.url));
  const first = rebuild(client);
  await first.peek('k');
  server.process.kill('SIGSTOP');
  expect(allowed(await times(15, () => first.consume('k')))).toBe(15);
  await first.close();
  const next = rebuild(client);
  server.process.kill('SIGCONT');
  await until('Redis to be back', async () => !(await next.peek('k')).degraded);
  expect((await next.peek('k')).remaining).toBe(85);
});
