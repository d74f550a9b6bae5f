import { setTimeout as sleep } from 'node:timers/promises';
// Servers that speak Redis's protocol, and are not one stock Redis 7.
import { createClient } from 'redis';
import { nodeRedisStore, redisStore } from 'spillway/redis';
import { describe, expect, onTestFinished, test } from 'vitest';
import { allowed, stopLater } from '../faults/rig.js';
import { spillway, topWhen } from '../observe/support.js';
import { interceptCalls } from '../support/ioredis.js';
import { until } from '../support/processes.js';
import { startCluster, startOneEndpointCluster, startRedis } from '../support/redis.js';
import { startTwemproxy, TWEMPROXY_OPTIONS } from '../support/twemproxy.js';
import { clusterClient, expectExact, limitOf5, ONE_ENDPOINT, plainClient, usageKeys } from './support.js';

/** `key` shows that a key which `expectExact` flooded is spent, and resets it. */
async function expectKeyCommandsWork(store, args) {
  await topWhen('the limiter to be published', args, ({ limiters }) => limiters.length > 0);
  expect(await spillway(['key', 'show', 'api', 'key-3', ...args])).toMatchObject({
    stdout: expect.stringContaining('0 left'),
    stderr: '',
  });
  expect((await spillway(['key', 'reset', 'api', 'key-3', ...args])).code).toBe(0);
  expect(await limitOf5(store).consume('key-3')).toMatchObject({ remaining: 4, degraded: false });
}

test.each([{}, { hash_tag: '{}' }])(
  'Twemproxy with %j is exact, and one shard serves the commands',
  async (settings) => {
    const proxy = stopLater(await startTwemproxy(settings));
    const stores = Array.from({ length: 6 }, () => redisStore(plainClient(proxy, TWEMPROXY_OPTIONS)));
    await expectExact(stores.map((store) => limitOf5(store)));

    const shard = await until('the statistics', async () => {
      for (const each of proxy.shards)
        if ((await each.cli('exists', 'spillway:#{fleet}:summaries')) === '1') return each;
    });
    await expectKeyCommandsWork(stores[0], ['--redis', shard.url]);
  },
);

describe.each(ONE_ENDPOINT)('a cluster with one endpoint that %s', (_, kind) => {
  const connect = (server) => plainClient(server, { enableReadyCheck: false });

  test('is exact through plain clients, and serves the commands', async () => {
    const server = stopLater(await startOneEndpointCluster(kind));
    const nodeRedis = await createClient({ url: server.url }).connect();
    onTestFinished(() => nodeRedis.destroy());
    const stores = [redisStore(connect(server)), nodeRedisStore(nodeRedis)];
    await expectExact(stores.map((store) => limitOf5(store)));
    await expectKeyCommandsWork(stores[0], ['--redis', server.url]);
  });
});

test.each([undefined, 16])(
  'with partitions %s, a plain client and a Cluster client share a count',
  async (partitions) => {
    const server = stopLater(await startOneEndpointCluster());
    // Alone, a node does not know its own address.
    await server.cli('config', 'set', 'cluster-announce-ip', '127.0.0.1');
    const clients = [
      plainClient(server),
      clusterClient({ seeds: [{ host: '127.0.0.1', port: server.port }] }),
    ];
    await expectExact(clients.map((client) => limitOf5(redisStore(client, { partitions }))));
    expect(await usageKeys(server)).toHaveLength(20);
  },
);

test('key finds a count among other than 12 partitions', async () => {
  const cluster = stopLater(await startCluster());
  const store = redisStore(clusterClient(cluster), { partitions: 16 });
  await expectExact([limitOf5(store)]);
  const at = ['--redis', cluster.nodes[0].url];
  await expectKeyCommandsWork(store, [...at, '--partitions', '16']);
  expect(await spillway(['key', 'reset', 'api', 'a', ...at, '--partitions', '1025'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--partitions must be a whole number from 1 to 1024'),
  });
});

test('a reply with integers first and text later, as from Dragonfly, gives numbers', async () => {
  const client = plainClient(stopLater(await startRedis()));
  // `take` turns every batch down.
  client.evalshaBuffer = async () => null;
  const call = client.call.bind(client);
  client.call = async (...args) =>
    (await call(...args)).map((item, i) => (i > 0 && typeof item === 'number' ? `${item}` : item));
  await expectExact([limitOf5(redisStore(client))]);
});

test('a server that does not know KEEPTTL, as Redis 5 does not, keeps the limit and the log names the version', async () => {
  const client = plainClient(stopLater(await startRedis()));
  // Redis 7 gives the same syntax error for this word as Redis 5 gives for that one.
  interceptCalls(client, (command, [script, ...rest], send) =>
    send(command, [script.replaceAll('KEEPTTL', 'UNHEARD'), ...rest]),
  );
  const limiter = limitOf5(redisStore(client), { onStoreFailure: 'deny' });
  const decisions = [];
  // Hits in different milliseconds add slices to the log, which is the write that keeps an expiry.
  for (let i = 0; i < 20; i++, await sleep(2)) decisions.push(await limiter.consume('a'));
  expect(allowed(decisions)).toBeLessThanOrEqual(5);
  expect(limiter.log[0]).toMatch(/Redis 6/);
});
