import { createLimiter } from 'spillway';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it, vi } from 'vitest';
import { silentLogger } from '../support/logger.js';
import { startRedis } from '../support/redis.js';
import { STORES } from './clocked.js';

const ALGORITHMS = ['sliding-log', 'sliding-window', 'token-bucket', 'fixed-window'];
const MIDNIGHT = Date.UTC(2030, 0, 1);

let redis;
let names = 0;
beforeAll(async () => {
  redis = await startRedis();
});
afterAll(() => redis.stop());

const pass = (ms) => vi.advanceTimersByTime(ms);
const burst = (limiter, length, key = 'k') => Promise.all(Array.from({ length }, () => limiter.consume(key)));
const passed = async (...args) => (await burst(...args)).filter((decision) => decision.allowed).length;

describe.each(Object.keys(STORES))('%s', (kind) => {
  let opened;
  const made = [];
  // `performance.now()` starts again with each test, and a store's client takes it never to go back.
  beforeEach(async () => {
    opened = await STORES[kind](redis.url);
    vi.useFakeTimers({ now: MIDNIGHT, toFake: ['Date', 'performance'] });
  });
  afterEach(async () => {
    await Promise.all(made.splice(0).map((limiter) => limiter.close({ maxWait: '0s' })));
    await opened.close();
    vi.useRealTimers();
  });

  function make(options) {
    const logger = silentLogger();
    made.push(
      createLimiter({
        name: `l${++names}`,
        store: opened.store,
        stats: false,
        timeout: '30s',
        logger,
        ...options,
      }),
    );
    return made.at(-1);
  }

  describe.each(ALGORITHMS)('%s', (algorithm) => {
    const limiterOf = (limit, options = {}) => make({ limit, window: '1m', algorithm, ...options });

    it('passes exactly the limit of a burst, in order', async () => {
      const decisions = await burst(limiterOf(5), 10);
      expect(decisions.map((it) => it.remaining)).toEqual([4, 3, 2, 1, 0, 0, 0, 0, 0, 0]);
      expect(decisions.map((it) => it.allowed)).toEqual([...Array(5).fill(true), ...Array(5).fill(false)]);
      expect(decisions[0]).toMatchObject({ limit: 5, retryAfterMs: 0, degraded: false });
    });

    it('charges nothing for a refusal or a peek', async () => {
      const limiter = limiterOf(5);
      await limiter.consume('k', { cost: 3 });
      expect(await limiter.consume('k', { cost: 5 })).toMatchObject({ allowed: false, remaining: 2 });
      expect(await limiter.peek('k', { cost: 2 })).toMatchObject({ allowed: true, remaining: 2 });
      expect(await limiter.peek('k', { cost: 3 })).toMatchObject({ allowed: false, remaining: 2 });
      expect(await limiter.consume('k', { cost: 2 })).toMatchObject({ allowed: true, remaining: 0 });
      expect(await limiter.consume('k', { cost: 0 })).toMatchObject({ allowed: true, remaining: 0 });
    });

    it('lets a client that keeps retrying back in on time', async () => {
      const limiter = limiterOf(2);
      await burst(limiter, 2);
      const { retryAfterMs } = await limiter.consume('k');
      for (let i = 0; i < 9; i++) {
        pass(retryAfterMs / 10);
        expect((await limiter.consume('k')).allowed).toBe(false);
      }
      pass(retryAfterMs / 10 - 1);
      expect(await limiter.consume('k')).toMatchObject({ allowed: false, retryAfterMs: 1 });
      pass(1);
      expect((await limiter.consume('k')).allowed).toBe(true);
    });

    it('never passes a limit of 0, or a cost above the limit', async () => {
      const never = { allowed: false, retryAfterMs: Infinity };
      expect(await limiterOf(0).consume('k')).toMatchObject(never);
      expect(await limiterOf(0).consume('k', { cost: 0 })).toMatchObject(never);
      expect(await limiterOf(5).consume('k', { cost: 6 })).toMatchObject({ ...never, remaining: 5 });
    });

    it('applies a new limit on the next request', async () => {
      const limiter = limiterOf(2);
      await burst(limiter, 3);
      expect(await limiter.consume('k', { limit: 4 })).toMatchObject({
        allowed: true,
        limit: 4,
        remaining: 1,
      });
      expect(await limiter.consume('k', { limit: 1 })).toMatchObject({ allowed: false, remaining: 0 });
    });

    it('keeps the count when the algorithm changes', async () => {
      await burst(limiterOf(5, { name: `was-${kind}-${algorithm}` }), 3);
      const other = ALGORITHMS[(ALGORITHMS.indexOf(algorithm) + 1) % 4];
      expect(await passed(limiterOf(5, { name: `was-${kind}-${algorithm}`, algorithm: other }), 5)).toBe(2);
    });

    it('settles a reservation, and refunds no more than was charged', async () => {
      const limiter = limiterOf(10_000);
      await limiter.consume('k', { cost: 1000 });
      const reserved = await limiter.consume('k', { cost: 4000 });
      await limiter.refund(reserved, 2500);
      expect((await limiter.peek('k')).remaining).toBe(7500);
      await limiter.refund(reserved, 9999);
      await limiter.refund(reserved);
      await limiter.refund(await limiter.consume('k', { cost: 9500 }));
      await limiter.refund(await limiter.peek('k'));
      expect((await limiter.peek('k')).remaining).toBe(9000);
    });

    it('credits no later window, and nothing from before a reset', async () => {
      const limiter = limiterOf(5);
      const old = await limiter.consume('k', { cost: 5 });
      pass(120_000);
      const recent = await limiter.consume('k', { cost: 5 });
      await limiter.refund(old);
      expect((await limiter.peek('k')).remaining).toBe(0);
      await limiter.reset('k');
      const fresh = await limiter.consume('k', { cost: 5 });
      await limiter.refund(recent);
      expect((await limiter.peek('k')).remaining).toBe(0);
      await limiter.refund(fresh);
      expect((await limiter.peek('k')).remaining).toBe(5);
    });

    it('blocks for longer than the window, until a reset or a block of no time', async () => {
      const limiter = limiterOf(5);
      await limiter.block('k', '1h');
      pass(3_599_000);
      expect(await limiter.consume('k')).toMatchObject({ allowed: false, remaining: 0, retryAfterMs: 1000 });
      pass(1000);
      expect((await limiter.consume('k')).remaining).toBe(4);
      await limiter.block('k', '1h');
      await limiter.block('k', '0s');
      expect((await limiter.consume('k')).remaining).toBe(3);
      await limiter.block('k', '1h');
      await limiter.reset('k');
      expect((await limiter.consume('k')).remaining).toBe(4);
    });

    it('gives nothing back when the clock runs backwards', async () => {
      const limiter = limiterOf(5);
      await burst(limiter, 4);
      vi.setSystemTime(MIDNIGHT - 90_000);
      expect(await passed(limiter, 5)).toBe(1);
    });
  });

  it('keeps odd keys and other limiters apart', async () => {
    const long = 'x'.repeat(2048);
    const keys = [
      '__proto__',
      'a',
      'a:b',
      '{x}',
      'x',
      '@1.2.3.4',
      '\\@1.2.3.4',
      { address: '1.2.3.4' },
      '1.2.3.4',
    ];
    keys.push(`${long}1`, `${long}2`, 'a b\r\n', 'é', 7);
    for (const name of [kind, `${kind}:a`]) {
      const limiter = make({ name, limit: 1, window: '1m' });
      for (const key of [...keys, 'b']) expect(await passed(limiter, 2, key)).toBe(1);
    }
  });

  it('holds the default algorithm to the limit across a window’s edge', async () => {
    const limiter = make({ limit: 100, window: '1s' });
    await limiter.consume('k');
    pass(900);
    const before = await passed(limiter, 200);
    pass(200);
    expect([before, await passed(limiter, 200)]).toEqual([99, 1]);
  });

  it('resets a fixed day at midnight UTC', async () => {
    const limiter = make({ limit: 1, window: '1d', algorithm: 'fixed-window' });
    pass(86_400_000 - 5000);
    expect((await limiter.consume('k')).resetMs).toBe(5000);
  });

  it('gives a bucket its burst, then its rate', async () => {
    const limiter = make({ limit: 3, window: '1s', algorithm: 'token-bucket', burst: 10 });
    expect(await passed(limiter, 20)).toBe(10);
    pass(2000);
    expect(await passed(limiter, 20)).toBe(6);
  });

  it('weighs the previous sliding window by its overlap', async () => {
    const limiter = make({ limit: 100, window: '1m', algorithm: 'sliding-window' });
    await limiter.consume('k', { cost: 100 });
    pass(75_000);
    expect((await limiter.peek('k')).remaining).toBe(25);
  });

  it('charges several limits all or none, and waits for the longest', async () => {
    const limiter = make({ limits: { second: { limit: 2, window: '1s' }, day: { limit: 4, window: '1d' } } });
    expect(await passed(limiter, 5)).toBe(2);
    expect(await limiter.consume('k')).toMatchObject({
      retryAfterMs: 1000,
      limits: { day: { remaining: 2 } },
    });
    pass(1000);
    expect(await passed(limiter, 5)).toBe(2);
    expect(await limiter.consume('k')).toMatchObject({ limit: 4, retryAfterMs: 86_399_000 });
  });

  it('leaves a site-wide limit alone when a user is over theirs, or blocked', async () => {
    const site = { limit: 100, window: '1m', key: () => 'all' };
    const limiter = make({ limits: { site, user: { limit: 2, window: '1m' } } });
    expect(await passed(limiter, 50, 'greedy')).toBe(2);
    await limiter.block('banned', '1h');
    expect(await passed(limiter, 5, 'banned')).toBe(0);
    const decision = await limiter.consume('modest');
    expect(decision).toMatchObject({ remaining: 1, limits: { site: { remaining: 97 } } });
    await limiter.refund(decision);
    expect(await limiter.peek('modest')).toMatchObject({ remaining: 2, limits: { site: { remaining: 98 } } });
  });
});
