// What the fault tests share. Everything made here ends with the test that made it.
import { AsyncLocalStorage } from 'node:async_hooks';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import * as ioredis6 from 'ioredis';
import * as ioredis5 from 'ioredis5';
import { createLimiter } from 'spillway';
import { aroundEach, expect } from 'vitest';
import { until } from '../support/processes.js';
import { startProxy } from '../support/proxy.js';
import { startRedis } from '../support/redis.js';

export const IOREDIS = [
  ['ioredis 6', ioredis6],
  ['ioredis 5', ioredis5],
];

export const ALGORITHMS = ['sliding-log', 'sliding-window', 'token-bucket', 'fixed-window'];
/** A batch for either script, as opposed to a heartbeat. */
export const DECISIONS = /#sent:/;

const currentTest = new AsyncLocalStorage();
aroundEach((run, context) => currentTest.run(context, run));

/** Vitest's own cannot tell which of several concurrent tests is calling. */
export const onTestFinished = (cleanUp) => currentTest.getStore().onTestFinished(cleanUp);

export function stopLater(server) {
  onTestFinished(() => server.stop());
  return server;
}

export function closeLater(client) {
  onTestFinished(() => client.disconnect());
  return client;
}

export async function redisBehindProxy(args) {
  const redis = stopLater(await startRedis(args));
  return { redis, proxy: stopLater(await startProxy(redis.port)) };
}

/** A limiter of 10 an hour, with the lines that it logs in `log`. */
export function limiterOn(store, options = {}) {
  const log = [];
  const logger = { warn: (line) => log.push(line), error: (line) => log.push(line) };
  const limit = options.limits ? {} : { limit: 10, window: '1h' };
  const limiter = createLimiter({ name: 'api', store, logger, ...limit, ...options });
  onTestFinished(() => limiter.close({ maxWait: '0s' }));
  return Object.assign(limiter, { log });
}

export const keysOf = (count, prefix = 'key') => Array.from({ length: count }, (_, i) => `${prefix}-${i}`);
export const allowed = (decisions) => decisions.filter((decision) => decision.allowed).length;
export const degraded = (decisions) => decisions.filter((decision) => decision.degraded).length;

export function burst(limiter, key, count) {
  return Promise.all(Array.from({ length: count }, () => limiter.consume(key)));
}

/** Resolves once the store answers for each of `keys`. */
export function storeAnswers(limiter, keys = ['nobody']) {
  return until(
    'the store to answer',
    async () => degraded(await Promise.all(keys.map((key) => limiter.peek(key)))) === 0,
  );
}

/** Whether `promise` settles before the event loop turns, and so without I/O or a timer. */
export async function settlesAtOnce(promise) {
  let isSettled = false;
  promise.then(() => (isSettled = true));
  for (let i = 0; i < 100; i++) await undefined;
  return isSettled;
}

export function stallEventLoop(ms) {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}

/** Floods 100 keys, and makes up one new key a round, until `stop()`. */
function startLoad(limiter) {
  const load = { keys: keysOf(100), worstMs: 0, degradedAt: 0, admitted: new Map() };
  const pending = new Set();
  const send = async (key) => {
    const sentAt = performance.now();
    const decision = await limiter.consume(key);
    load.worstMs = Math.max(load.worstMs, performance.now() - sentAt);
    if (decision.degraded) load.degradedAt = performance.now();
    const counts = load.admitted.get(key) ?? { byStore: 0, byPolicy: 0 };
    if (decision.allowed) counts[decision.degraded ? 'byPolicy' : 'byStore']++;
    load.admitted.set(key, counts);
  };
  let round = 0;
  const timer = setInterval(() => {
    // The flooded keys change every half second, so that some are always short of their limit.
    const flooded = load.keys.slice((round % 5) * 20, (round % 5) * 20 + 20);
    const keys = flooded.map((key) => `${key}-${Math.floor(round / 100)}`);
    const answers = Promise.all([...keys, `new-${round++}`].map(send)).then(() => pending.delete(answers));
    pending.add(answers);
  }, 5);
  onTestFinished(() => clearInterval(timer));
  load.stop = () => {
    clearInterval(timer);
    return Promise.all(pending);
  };
  return load;
}

/**
 * Runs `fault` under load, and checks all that surviving it means. `fault` resolves once a healthy primary
 * is there again. The time to recover runs from then or, given a `client`, from when that has reconnected.
 */
export async function survive({ annotate }, { store, client, fault, losesCounts = false, startsUp = true }) {
  const limiter = limiterOn(store);
  let readyAt = 0;
  client?.on('ready', () => (readyAt = performance.now()));
  if (startsUp) await storeAnswers(limiter, keysOf(100));
  const load = startLoad(limiter);
  await sleep(150);
  limiter.log.length = startsUp ? 0 : limiter.log.length;

  const outage = () => until('the outage to be noticed', () => limiter.stats().store.isDown);
  await fault({ limiter, outage: () => outage().then(() => sleep(600)) });
  const mendedAt = performance.now();
  await storeAnswers(limiter, load.keys);
  // Those keys may miss a partition of a Cluster.
  await until('the outage to end', () => !limiter.stats().store.isDown);
  const recoveredAt = performance.now();
  await sleep(100);
  await load.stop();

  const recoveryMs = recoveredAt - Math.max(mendedAt, readyAt);
  const figures = [load.worstMs, recoveryMs, recoveredAt - mendedAt].map(Math.round);
  await annotate(
    `worst answer ${figures[0]} ms; recovery ${figures[1]} ms (${figures[2]} ms after the mend)`,
  );
  for (const { byStore, byPolicy } of load.admitted.values()) {
    expect(byPolicy).toBeLessThanOrEqual(10);
    expect(byStore).toBeLessThanOrEqual(losesCounts ? 20 : 10);
  }

  const key = randomUUID();
  const other = limiterOn(store, { timeout: '10s' });
  const decisions = (await Promise.all([burst(limiter, key, 8), burst(other, key, 8)])).flat();
  expect([allowed(decisions), degraded(decisions)]).toEqual([10, 0]);
  return limiter;
}

/** One line going down, which names the cause, and one coming back. A store that `isEmptied` may add its own. */
export function expectOneOutage({ log }, cause, { isEmptied = false } = {}) {
  expect(log.filter((line) => !isEmptied || !line.includes('counts were lost'))).toEqual([
    expect.stringMatching(cause),
    expect.stringContaining('has its store back'),
  ]);
}

/** Resolves once the replica has all that was written. A link that is newly up may carry nothing for a second. */
export async function caughtUp(primary, replica) {
  const offsetOf = async (server) =>
    Number((await server.cli('info', 'replication')).match(/master_repl_offset:(\d+)/)[1]);
  const written = await offsetOf(primary);
  await until('the replica to catch up', async () => (await offsetOf(replica)) >= written);
}

/** Each key in a Redis, with its time to live. */
export async function lifetimes(server) {
  const script =
    "local t = {} for _, k in ipairs(redis.call('KEYS', '*')) do t[k] = redis.call('PTTL', k) end return cjson.encode(t)";
  return Object.entries(JSON.parse(await server.cli('eval', script, 0)));
}
