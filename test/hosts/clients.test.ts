import { Redis as Upstash } from '@upstash/redis';
import * as redis6 from 'redis';
import * as redis4 from 'redis4';
import { nodeRedisStore, redisStore, upstashStore } from 'spillway/redis';
import { Redis as Upstash135 } from 'upstash135';
import { afterAll, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { limiterOn, stopLater } from '../faults/rig.js';
import { until } from '../support/processes.js';
import { startProxy } from '../support/proxy.js';
import { startCluster, startRedis } from '../support/redis.js';
import { startSentinel } from '../support/sentinel.js';
import { startUpstashBridge } from '../support/upstash-bridge.js';
import { clusterClient, expectExact, limitOf5, plainClient, usageKeys } from './support.js';

const [redis, cluster] = await Promise.all([startRedis(), startCluster()]);
const [sentinel, bridge] = await Promise.all([startSentinel(redis), startUpstashBridge(redis.url)]);
afterAll(() => Promise.all([bridge, sentinel, redis, cluster].map((server) => server.stop())));
beforeEach(async () => {
  for (const server of [redis, ...cluster.nodes]) {
    await Promise.all([server.cli('flushall'), server.cli('script', 'flush')]);
  }
});

const { url } = redis;
const rootNodes = cluster.nodes.map((node) => ({ url: node.url }));
const { BLOB_STRING, NUMBER } = redis6.RESP_TYPES;
const commandOptions = { typeMapping: { [BLOB_STRING]: Buffer, [NUMBER]: String } };

async function connected(client) {
  await client.connect();
  // In legacy mode, the functions that return promises are under `v4`.
  onTestFinished(
    () => client.destroy?.() ?? (client.options?.legacyMode ? client.v4 : client).disconnect?.(),
  );
  return client;
}

describe('a client of the redis package shares an exact count with ioredis', () => {
  test.each([
    ['version 4', () => redis4.createClient({ url })],
    ['version 4 in legacy mode', () => redis4.createClient({ url, legacyMode: true })],
    ['a pool', () => redis6.createClientPool({ url })],
    ['Sentinel', () => redis6.createSentinel({ name: 'main', sentinelRootNodes: [sentinel.address] })],
    ['Buffers for text, and text for numbers', () => redis6.createClient({ url, commandOptions })],
    ['a keyPrefix, which does not apply', () => redis6.createClient({ url, keyPrefix: 'app:' })],
  ])('%s', async (_, create) => {
    const stores = [nodeRedisStore(await connected(create())), redisStore(plainClient(redis))];
    await expectExact(stores.map((store) => limitOf5(store)));
  });

  test.each([
    ['a Cluster', () => redis6.createCluster({ rootNodes })],
    ['a Cluster of version 4', () => redis4.createCluster({ rootNodes })],
    ['a Cluster with a keyPrefix', () => redis6.createCluster({ rootNodes, keyPrefix: 'app:' })],
  ])('%s', async (_, create) => {
    const stores = [nodeRedisStore(await connected(create())), redisStore(clusterClient(cluster))];
    await expectExact(stores.map((store) => limitOf5(store)));
    expect(await usageKeys(...cluster.nodes)).toHaveLength(20);
  });
});

test.each([
  ['pool', () => redis6.createClientPool({ url })],
  ['Cluster', () => redis6.createCluster({ rootNodes })],
  ['Cluster that connects lazily', () => redis6.createCluster({ rootNodes, minimizeConnections: true })],
  ['Sentinel client', () => redis6.createSentinel({ name: 'main', sentinelRootNodes: [sentinel.address] })],
])('requests that beat the connection of a %s are counted', async (_, create) => {
  const client = create();
  const connecting = connected(client);
  await Promise.all([connecting, expectExact([limitOf5(nodeRedisStore(client))])]);
});

test("an error that a pool has got over is not given as a later outage's cause", async () => {
  const proxy = stopLater(await startProxy(redis.port));
  const pool = await connected(redis6.createClientPool({ url: proxy.url }));
  const store = nodeRedisStore(pool);
  const failed = new Promise((resolve) => pool.once('error', resolve));
  proxy.cut();
  const { message } = await failed;
  await expectExact([limitOf5(store)]);

  proxy.stall();
  const limiter = limiterOn(store, { name: 'later', timeout: '50ms' });
  expect((await limiter.consume('a')).degraded).toBe(true);
  expect(limiter.log).toEqual([expect.not.stringContaining(message)]);
  proxy.resume();
});

describe.each([
  ['@upstash/redis', Upstash],
  ['@upstash/redis 1.35.0', Upstash135],
])('%s', (_, Client) => {
  test.each([
    {},
    { enableAutoPipelining: false },
    { automaticDeserialization: false },
    { responseEncoding: false },
  ])('shares an exact count with ioredis, given %j', async (options) => {
    const client = new Client({ url: bridge.url, token: bridge.token, ...options });
    await expectExact([limitOf5(upstashStore(client)), limitOf5(redisStore(plainClient(redis)))]);
  });

  test("a wrong token is logged, without the user's key", async () => {
    const limiter = limitOf5(upstashStore(new Client({ url: bridge.url, token: 'wrong' })));
    expect((await limiter.consume('hunter2')).degraded).toBe(true);
    expect(limiter.log.join()).toContain('Unauthorized');
    expect(limiter.log.join()).not.toContain('hunter2');
  });
});

test('what is not a client is refused at construction, with what to pass', () => {
  const ioredis = plainClient(redis);
  const nodeRedis = redis6.createClient({ url });
  for (const wrong of [nodeRedis.legacy(), ioredis, url, undefined]) {
    expect(() => nodeRedisStore(wrong)).toThrow(/client must be .*createClient\(\), createCluster\(\)/);
  }
  for (const wrong of [nodeRedis, url]) {
    expect(() => redisStore(wrong)).toThrow(/client must be a client of ioredis.*nodeRedisStore/);
  }
  for (const wrong of [nodeRedis, ioredis]) {
    expect(() => upstashStore(wrong)).toThrow(/client must be an @upstash\/redis client/);
  }
});

test("in an outage, a queue that holds the application's commands is read once and kept", async () => {
  const proxy = stopLater(await startProxy(redis.port));
  const client = plainClient(proxy);
  await client.ping();
  const limiter = limiterOn(redisStore(client), { timeout: '100ms' });
  const [looks, copies] = ['peekFront', 'toArray'].map((name) => vi.spyOn(client.commandQueue, name));
  proxy.stall();
  const reply = client.incr('visits');
  await limiter.consume('a');

  await until('the connection to be found stuck', () => copies.mock.calls.length > 0);
  looks.mockClear();
  await until('several more checks', () => looks.mock.calls.length >= 6);
  expect(copies).toHaveBeenCalledTimes(1);
  proxy.resume();
  expect(await reply).toBe(1);
});
