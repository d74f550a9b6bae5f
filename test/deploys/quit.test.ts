// close(), and then the client's own way to end.
import { setTimeout as sleep } from 'node:timers/promises';
import { Cluster, Redis } from 'ioredis';
import { Redis as Redis5 } from 'ioredis5';
import { createClient, createCluster } from 'redis';
import { nodeRedisStore, redisStore } from 'spillway/redis';
import { expect, onTestFinished, test } from 'vitest';
import { connect, ownRedis } from '../quotas/stores.js';
import { limiterWith } from '../quotas/support.js';
import { until } from '../support/processes.js';
import { startCluster } from '../support/redis.js';

test('a run that is working when the limiter is closed has its true cost in Redis', async () => {
  const { url } = await ownRedis();
  const options = { limits: { tokens: { limit: 1000, window: '1h' }, jobs: { concurrent: 1 } } };
  const redis = connect(new Redis(url));
  const limiter = limiterWith({ ...options, store: redisStore(redis) });
  let stopped;
  await limiter.run('k', async (decision) => {
    stopped = limiter.close().then(() => redis.quit());
    await sleep(200);
    await limiter.settle(decision, { tokens: 600 });
  });
  await stopped;
  const { limits } = await limiterWith({ ...options, store: redisStore(connect(new Redis(url))) }).peek('k');
  expect(limits).toMatchObject({ tokens: { remaining: 400 }, jobs: { remaining: 1 } });
});

/** A client that has lost Redis tries again only after the test is over, so a `quit` that waits for that never ends. */
const NEVER_MS = 600_000;

async function throughIoredis(Client) {
  const server = await ownRedis();
  const client = connect(new Client(server.url, { retryStrategy: () => NEVER_MS }));
  return { store: redisStore(client), kill: server.kill, quit: () => client.quit() };
}

const CLIENTS = {
  'ioredis 6': () => throughIoredis(Redis),
  'ioredis 5': () => throughIoredis(Redis5),
  async 'an ioredis Cluster'() {
    const { seeds, stop } = await startCluster();
    onTestFinished(stop);
    const client = connect(new Cluster(seeds, { clusterRetryStrategy: () => NEVER_MS }));
    const kill = () =>
      stop().then(() => until('the client to notice', () => client.status === 'reconnecting'));
    return { store: redisStore(client), kill, quit: () => client.quit() };
  },
  async "the redis package's Cluster"() {
    const { nodes, stop } = await startCluster();
    onTestFinished(stop);
    const client = await createCluster({ rootNodes: [{ url: nodes[0].url }] }).connect();
    const hasNoticed = () => client.masters.every((node) => !node.client.isReady);
    const kill = () => stop().then(() => until('the client to notice', hasNoticed));
    return { store: nodeRedisStore(client), kill, quit: () => client.close() };
  },
  async 'the redis package'() {
    const server = await ownRedis();
    const client = await createClient({ url: server.url }).connect();
    return { store: nodeRedisStore(client), kill: server.kill, quit: () => client.close() };
  },
};

test.each(Object.keys(CLIENTS))(
  'while Redis is down, %s has nothing of ours to wait for',
  async (name) => {
    const { store, kill, quit } = await CLIENTS[name]();
    const limiter = limiterWith({ limit: 100, window: '1h', timeout: '500ms', store });
    await until('Redis to answer', async () => !(await limiter.peek('k')).degraded);
    await kill();
    expect(await limiter.consume('k')).toMatchObject({ allowed: true, degraded: true });
    await limiter.close();
    await quit();
    expect(limiter.log.join()).toMatch(/closed in an outage/);
  },
  30_000,
);
