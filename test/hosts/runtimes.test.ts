// Hosts on which timers do not run as they do on a server.
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { createLimiter } from 'spillway';
import { rateLimit } from 'spillway/fetch';
import { redisStore } from 'spillway/redis';
import { afterAll, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { allowed, degraded, stopLater } from '../faults/rig.js';
import { run } from '../support/examples.js';
import { startNode } from '../support/processes.js';
import { startRedis } from '../support/redis.js';
import { expectExact, limitOf5, plainClient } from './support.js';

const INSTANCE = fileURLToPath(new URL('instance.js', import.meta.url));

const redis = await startRedis();
afterAll(() => redis.stop());
beforeEach(() => redis.cli('flushall'));

describe('on Lambda', () => {
  const env = { ...process.env, AWS_LAMBDA_FUNCTION_NAME: 'api' };
  const startFunction = async () => stopLater(await startNode(INSTANCE, [redis.url], { env }));

  test('what needs timers is refused at construction, by name', async () => {
    const instance = await startFunction();
    for (const strategy of ['lease', 'split', 'sync', 'tiered']) {
      expect(await instance.ask({ strategy })).toMatch(new RegExp(`strategy.*${strategy}`));
    }
    expect(await instance.ask({ onStoreFailure: 'split' })).toMatch(/onStoreFailure.*split/);
    expect(await instance.ask({ strategy: 'exact' })).toBe('accepted');
  });

  test('three processes that are frozen between requests admit exactly the limit', async () => {
    const fleet = await Promise.all([startFunction(), startFunction(), startFunction()]);
    const answers = [];
    for (let i = 0; i < 120; i++) {
      // This freeze outlasts the default timeout, and must not be taken for Redis's silence.
      if (i === 3) await sleep(1200);
      const instance = fleet[i % fleet.length];
      instance.kill('SIGCONT');
      answers.push(await instance.ask({ key: 'a' }));
      instance.kill('SIGSTOP');
    }
    expect([allowed(answers), degraded(answers), answers.flatMap(({ log }) => log)]).toEqual([30, 0, []]);
  });
});

test('Lambda Managed Instances, which never freeze, run every strategy', async () => {
  const lambda = {
    AWS_LAMBDA_FUNCTION_NAME: 'api',
    AWS_LAMBDA_INITIALIZATION_TYPE: 'lambda-managed-instances',
  };
  const instance = stopLater(await startNode(INSTANCE, [redis.url], { env: { ...process.env, ...lambda } }));
  for (const strategy of ['lease', 'split', 'sync', 'tiered'])
    expect(await instance.ask({ strategy })).toBe('accepted');
});

test("a Vercel route, which gets no context, keeps its process awake until its slot's release is in Redis", async () => {
  const awaited = [];
  vi.stubGlobal(Symbol.for('@vercel/request-context'), {
    get: () => ({ waitUntil: (work) => awaited.push(work) }),
  });
  onTestFinished(() => vi.unstubAllGlobals());
  const options = { name: 'api', concurrent: 1, timeout: '10s' };
  const limited = rateLimit({ ...options, key: () => 'k', store: redisStore(plainClient(redis)) });
  onTestFinished(() => limited.limiter.close());
  const response = await limited(() => new Response('Hello'))(new Request('http://localhost/'), {
    params: {},
  });
  await response.text();
  expect(awaited).toHaveLength(1);
  await awaited[0];
  const other = createLimiter({ ...options, store: redisStore(plainClient(redis)) });
  onTestFinished(() => other.close());
  expect((await other.peek('k')).remaining).toBe(1);
});

test.each([
  ['each of four workers', [4], {}, 4],
  ['the second process of PM2', [0], { NODE_APP_INSTANCE: '1' }, 1],
  ['no process that is alone', [0], {}, 0],
  ['no worker under split({ instances })', [4, 'split'], {}, 0],
])('the memory store warns once in %s', async (_, args, env, warnings) => {
  const script = fileURLToPath(new URL('worker-processes.js', import.meta.url));
  const printed = await run(process.execPath, [script, ...args], { env: { ...process.env, ...env } });
  expect(printed.split('\n').filter(Boolean)).toEqual(
    Array(warnings).fill(expect.stringContaining('redisStore')),
  );
});

test('consume answers where there is no setImmediate', async () => {
  const instance = stopLater(await startNode(INSTANCE, [redis.url, 'setImmediate']));
  expect(await instance.ask({ key: 'a' })).toEqual({ allowed: true, degraded: false, log: [] });
}, 15_000);

test("consume answers under a test runner's fake timers", async () => {
  const client = plainClient(redis);
  await client.ping();
  vi.useFakeTimers();
  const limiter = limitOf5(redisStore(client));
  onTestFinished(() => vi.useRealTimers());
  await expectExact([limiter]);
  await limiter.close();
}, 15_000);
