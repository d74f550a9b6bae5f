import { redisStore } from 'spillway/redis';
import { expect, test } from 'vitest';
import { degraded, keysOf, stopLater } from '../faults/rig.js';
import { spillway, topWhen } from '../observe/support.js';
import { until } from '../support/processes.js';
import { startCluster, startRedis } from '../support/redis.js';
import { clusterClient, expectExact, limitOf5, plainClient, usageKeys } from './support.js';

test('the default leaves four of 16 primaries idle, and more partitions reach them all', async () => {
  // Nodes meet sooner with a short timeout, but on a busy machine they would go on to fail each other.
  const cluster = stopLater(await startCluster({ primaries: 16, args: ['--cluster-node-timeout', 3000] }));
  for (const node of cluster.nodes) await node.cli('config', 'set', 'cluster-node-timeout', 15_000);
  const client = clusterClient(cluster);
  const flush = () => Promise.all(cluster.nodes.map((node) => node.cli('flushall')));

  for (const [partitions, busy] of [
    [undefined, 12],
    [16, 16],
    [48, 16],
    [1024, 16],
  ]) {
    const [first, second] = [1, 2].map(() => limitOf5(redisStore(client, { partitions })));
    await expectExact([first, second]);
    expect(degraded(await Promise.all(keysOf(500).map((key) => first.consume(key))))).toBe(0);
    const held = await Promise.all(cluster.nodes.map((node) => usageKeys(node)));
    expect(held.filter((keys) => keys.length > 0)).toHaveLength(busy);
    await flush();
  }
});

test('a command learns the number from the store, and instances that disagree are logged', async () => {
  const cluster = stopLater(await startCluster());
  const at = ['--redis', cluster.nodes[0].url];
  const key = (...words) => spillway(['key', ...words, ...at]);
  const refusal = (text) => ({ code: 2, stderr: expect.stringContaining(text) });
  const first = limitOf5(redisStore(clusterClient(cluster), { partitions: 16 }));
  await first.consume('ann');
  await topWhen('the limiter', at, ({ limiters }) => limiters.length > 0);
  expect((await key('show', 'api', 'ann')).stdout).toContain('4 left');
  await key('reset', 'api', 'ann');
  expect((await first.peek('ann')).remaining).toBe(5);
  expect(await key('reset', 'api', 'ann', '--partitions', '12')).toMatchObject(
    refusal('is 12, but instances use 16'),
  );
  expect(first.log).toEqual([]);

  const second = limitOf5(redisStore(clusterClient(cluster)));
  await second.consume('ann');
  await topWhen('the warning', at, ({ warnings }) =>
    warnings.join().includes('disagree on partitions (12 and 16)'),
  );
  await until('both logs', () => first.log.length > 0 && second.log.length > 0);
  expect(await key('reset', 'api', 'ann')).toMatchObject(refusal('instances use 12 and 16'));
  expect((await key('show', 'api', 'ann', '--partitions', '12')).stdout).toContain('4 left');

  await first.close();
  await until('the new number to stand', async () =>
    (await key('show', 'api', 'ann')).stdout.includes('4 left'),
  );
  expect(first.log).toEqual([expect.stringMatching(/has partitions: 16 and another .* has 12/)]);
  expect(second.log).toEqual([expect.stringMatching(/has partitions: 12 and another .* has 16/)]);
});

test('on one Redis the option moves no key, and a wrong value is refused all the same', async () => {
  const redis = stopLater(await startRedis());
  const client = plainClient(redis);
  await expectExact([limitOf5(redisStore(client, { partitions: 16 })), limitOf5(redisStore(client))]);
  for (const partitions of [0, 1.5, 1025, '16', null, NaN]) {
    expect(() => redisStore(client, { partitions })).toThrow(
      /partitions must be a whole number from 1 to 1024/,
    );
  }
});
