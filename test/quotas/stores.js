// Real stores for the tests of quotas and abuse. Everything made here ends with the test or file that made it.
import { fileURLToPath } from 'node:url';
import { Redis as Upstash } from '@upstash/redis';
import { Cluster, Redis } from 'ioredis';
import { redisStore, upstashStore } from 'spillway/redis';
import { afterAll, beforeAll, describe, onTestFinished } from 'vitest';
import { STORES } from '../stores/clocked.js';
import { startNode } from '../support/processes.js';
import { startCluster, startRedis } from '../support/redis.js';
import { startUpstashBridge } from '../support/upstash-bridge.js';
import { START, stopClocks, times } from './support.js';

const INSTANCE = fileURLToPath(new URL('instance.js', import.meta.url));

/**
 * Starts a Redis for the file, and describes `tests` on memory, on the real script and on SQLite. They get a function that
 * opens an empty store on stopped clocks, and gives it with the function that moves them on.
 */
export function describeOnEachStore(tests) {
  let server;
  beforeAll(async () => {
    server = await startRedis();
  });
  afterAll(() => server.stop());
  describe.each(['memory', 'ioredis 6', 'SQLite'])('on %s', (name) =>
    tests(async (now = START) => {
      await server.cli('flushall');
      const advance = stopClocks(now);
      const { store, close } = await STORES[name](server.url);
      onTestFinished(close);
      return { store, advance };
    }),
  );
}

export async function ownRedis() {
  const server = await startRedis();
  onTestFinished(() => server.stop());
  return server;
}

export function connect(client) {
  onTestFinished(() => client.disconnect());
  return client.on('error', () => {});
}

/** Each starts its servers, and gives a function that makes the store of one more instance. */
export const DEPLOYMENTS = {
  async 'one Redis'() {
    const { url } = await ownRedis();
    return () => redisStore(connect(new Redis(url)));
  },
  async 'a Cluster'() {
    const cluster = await startCluster();
    onTestFinished(cluster.stop);
    return () => redisStore(connect(new Cluster(cluster.seeds)));
  },
  async Upstash() {
    const { url, token, stop } = await startUpstashBridge((await ownRedis()).url);
    onTestFinished(stop);
    return () => upstashStore(new Upstash({ url, token }));
  },
};

/** Processes that each run one limiter. instance.js lists what they can be asked. */
export function processesWith(count, url, options) {
  return times(count, async () => {
    const child = await startNode(INSTANCE, [url, JSON.stringify(options)], { execArgv: ['--expose-gc'] });
    onTestFinished(() => child.stop());
    return child;
  });
}
