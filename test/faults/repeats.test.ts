import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { redisStore } from 'spillway/redis';
import { describe, expect, test, vi } from 'vitest';
import {
  allowed,
  burst,
  closeLater,
  DECISIONS,
  degraded,
  IOREDIS,
  limiterOn,
  onTestFinished,
  redisBehindProxy,
  stallEventLoop,
  storeAnswers,
} from './rig.js';

/** This policy charges nothing, so any charge would be the late batch's. */
const DENY = { onStoreFailure: 'deny' };

describe.each(IOREDIS)('%s', (_, { Redis }) => {
  async function setUp(options, clientOptions = {}) {
    const { redis, proxy } = await redisBehindProxy();
    const client = closeLater(new Redis(proxy.url, clientOptions));
    const limiter = limiterOn(redisStore(client), { stats: false, ...options });
    // A cut must fall on a batch that ran, and not on one whose script Redis lacked.
    const loader = limiterOn(redisStore(closeLater(new Redis(redis.url))), {
      name: 'loader',
      stats: false,
      timeout: '10s',
    });
    await loader.consume('a');
    await loader.peek('a');
    await loader.close();
    const remaining = async (key) => {
      await storeAnswers(limiter);
      return (await limiter.peek(key)).remaining;
    };
    return { redis, proxy, client, limiter, remaining };
  }

  test.concurrent('a batch that is sent again gets its first answer', async () => {
    const { proxy, limiter, remaining } = await setUp({ timeout: '10s' });
    await storeAnswers(limiter);
    const cut = proxy.cutBeforeReply(DECISIONS);
    const [few, many] = await Promise.all([burst(limiter, 'few', 4), burst(limiter, 'many', 15), cut]);
    expect([allowed(few), allowed(many), degraded([...few, ...many])]).toEqual([4, 10, 0]);
    expect(await remaining('few')).toBe(6);
  });

  test.concurrent('a refund that is sent again gives back once', async () => {
    const { proxy, limiter, remaining } = await setUp({ timeout: '10s' });
    const [decision] = await burst(limiter, 'a', 6);
    await Promise.all([proxy.cutBeforeReply(/"refund"/), limiter.refund(decision)]);
    expect(await remaining('a')).toBe(5);
  });

  test('so does one that is sent again after a long stall of the process', async () => {
    const { proxy, limiter, remaining } = await setUp({ timeout: '600ms' });
    await storeAnswers(limiter);
    const [decision] = await burst(limiter, 'a', 6);
    const stall = proxy.cutBeforeReply(/"refund"/).then(() => stallEventLoop(2800));
    await Promise.all([stall, limiter.refund(decision)]);
    expect(await remaining('a')).toBe(5);
  });

  test.concurrent('a reset that is sent again does not forget what came after it', async () => {
    const { redis, proxy, client, limiter, remaining } = await setUp({ timeout: '10s' });
    const other = limiterOn(redisStore(closeLater(new Redis(redis.url))), { timeout: '10s' });
    await burst(limiter, 'a', 10);
    const cut = proxy.cutBeforeReply(/"reset"/);
    const reset = limiter.reset('a');
    await cut;
    proxy.stall();
    await burst(other, 'a', 7);
    proxy.resume();
    await reset;
    expect([client.status, await remaining('a')]).toEqual(['ready', 3]);
  });

  test.concurrent.each([
    ['in the network', (proxy) => proxy.stall('requests')],
    [
      "in the client's queue",
      (proxy) => {
        proxy.stall();
        proxy.cut();
      },
    ],
  ])('requests that were held %s are not charged later', async (_where, hold) => {
    const { proxy, limiter, remaining } = await setUp(DENY);
    await storeAnswers(limiter);
    hold(proxy);
    expect(degraded(await burst(limiter, 'a', 10))).toBe(10);
    await sleep(20);
    proxy.resume();
    expect(await remaining('a')).toBe(10);
  });

  test('nor are those from before the first connection, on a server whose clock is an hour ahead', async () => {
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 3_600_000, shouldAdvanceTime: true });
    onTestFinished(() => vi.useRealTimers());
    const { proxy, limiter, remaining } = await setUp(DENY);
    proxy.stall();
    expect(degraded(await burst(limiter, 'a', 10))).toBe(10);
    proxy.resume();
    expect(await remaining('a')).toBe(10);
  });

  test.concurrent('nor are those that a restarted Redis gets, with no memory of the sender', async () => {
    const { redis, proxy, client, limiter, remaining } = await setUp(DENY);
    await storeAnswers(limiter);
    proxy.stall('replies');
    expect(degraded(await burst(limiter, 'a', 10))).toBe(10);
    await Promise.all([once(client, 'close'), redis.kill()]);
    await redis.restart();
    proxy.resume();
    expect(await remaining('a')).toBe(10);
  });

  test.concurrent.each([
    { autoResendUnfulfilledCommands: false },
    { maxRetriesPerRequest: 0 },
    { commandTimeout: 30 },
  ])('with %j, a cut costs one charge and ends in recovery', async (clientOptions) => {
    const { proxy, limiter, remaining } = await setUp({}, clientOptions);
    await storeAnswers(limiter);
    await Promise.all([proxy.cutBeforeReply(DECISIONS), limiter.consume('a')]);
    expect(await remaining('a')).toBe(9);
  });
});
