// Valkey GLIDE, and Bun's own client.
import { Decoder, GlideClient, GlideClusterClient } from '@valkey/valkey-glide';
import { redisStore, upstashStore } from 'spillway/redis';
import { expect, onTestFinished, test } from 'vitest';
import { env, path, RUNTIMES } from '../edge/runtimes.js';
import { stopLater } from '../faults/rig.js';
import { run } from '../support/examples.js';
import { until } from '../support/processes.js';
import { startCluster, startRedis } from '../support/redis.js';
import { clusterClient, expectExact, limitOf5, plainClient } from './support.js';

async function glide(Client, { port }, options = {}) {
  const addresses = [{ host: '127.0.0.1', port }];
  const client = await Client.createClient({ addresses, requestTimeout: 10_000, ...options });
  onTestFinished(() => client.close());
  return client;
}

test.each(['String', 'Bytes'])(
  'a GLIDE client that decodes to %s shares a count and controls',
  async (decoder) => {
    const redis = stopLater(await startRedis());
    const client = await glide(GlideClient, redis, { defaultDecoder: Decoder[decoder] });
    const fleet = [limitOf5(redisStore(client)), limitOf5(redisStore(plainClient(redis)))];
    await expectExact(fleet);
    await fleet[1].block('blocked', '1h');
    expect(await fleet[0].blocks()).toMatchObject([{ key: 'blocked' }]);
  },
);

test('a GLIDE Cluster client shares a count', async () => {
  const cluster = stopLater(await startCluster());
  const client = await glide(GlideClusterClient, cluster.nodes[0]);
  await expectExact([limitOf5(redisStore(client)), limitOf5(redisStore(clusterClient(cluster)))]);
});

test('a GLIDE client comes through an outage, and upstashStore refuses it unharmed', async () => {
  const redis = stopLater(await startRedis());
  const client = await glide(GlideClient, redis);
  expect(() => upstashStore(client)).toThrow(/redisStore/);
  const limiter = limitOf5(redisStore(client), { timeout: '500ms' });
  await until('Redis to answer', async () => !(await limiter.peek('k')).degraded);
  await redis.kill();
  expect(await limiter.consume('k')).toMatchObject({ allowed: true, degraded: true });
  await redis.restart();
  await until('Redis to be back', async () => !(await limiter.peek('k')).degraded);
  expect([(await limiter.peek('k')).remaining, await client.ping()]).toEqual([4, 'PONG']);
});

test("Bun's own client counts exactly, and stays open", async () => {
  const redis = stopLater(await startRedis());
  const [bun, flags] = RUNTIMES.Bun;
  const printed = await run(bun, [...flags, path('../hosts/bun-client.js'), redis.url], { env });
  expect(JSON.parse(printed)).toEqual([7, 0, 'PONG']);
});
