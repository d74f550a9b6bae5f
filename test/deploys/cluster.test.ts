import { Cluster } from 'ioredis';
import { redisStore } from 'spillway/redis';
import { expect, onTestFinished, test } from 'vitest';
import { connect } from '../quotas/stores.js';
import { limiterWith, times } from '../quotas/support.js';
import { until } from '../support/processes.js';
import { startCluster } from '../support/redis.js';

const MONTH = { limit: 1000, period: 'month' };
const RENAMED = { limits: { burst: { limit: 100, window: '1s' }, monthly: MONTH } };

test('a renamed limit that starts while the shard with its aliases is frozen finds its counts on the others', async () => {
  const { nodes, seeds, stop } = await startCluster();
  onTestFinished(stop);
  const start = async (options) => {
    const client = connect(new Cluster(seeds));
    await Promise.all((await client.ping().then(() => client.nodes())).map((node) => node.ping()));
    return limiterWith({ ...options, store: redisStore(client) });
  };
  const old = await start(MONTH);
  await times(30, (i) => old.consume(`k${i}`, { cost: 990 }));
  await (await start(RENAMED)).peek('k0');
  const keysOn = async (node, pattern) => (await node.cli('keys', pattern)).split('\n').filter(Boolean);
  const onEach = (pattern) => Promise.all(nodes.map((node) => keysOn(node, pattern)));
  await until('the copies', async () => (await onEach('*#aliases:api')).flat().length === 12);
  const home = (await onEach('*{fleet}:aliases:api')).findIndex((keys) => keys.length > 0);
  const healthy = (await onEach('*:api:k*'))
    .toSpliced(home, 1)
    .flat()
    .map((name) => name.split(':').at(-1));

  const next = await start({ ...RENAMED, timeout: '2s' });
  nodes[home].process.kill('SIGSTOP');
  const decisions = await Promise.all(healthy.map((key) => next.consume(key, { cost: 11 })));
  nodes[home].process.kill('SIGCONT');
  expect(healthy.length).toBeGreaterThan(10);
  expect(new Set(decisions.map(({ allowed, degraded }) => allowed || degraded))).toEqual(new Set([false]));
});
