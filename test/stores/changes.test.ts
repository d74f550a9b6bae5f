// A key's window, algorithm or clock changes under it.
import { createLimiter } from 'spillway';
import { afterAll, afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { silentLogger } from '../support/logger.js';
import { startRedis } from '../support/redis.js';
import { worstWindow } from '../support/spans.js';
import { STORES } from './clocked.js';

const ALGORITHMS = ['sliding-log', 'sliding-window', 'token-bucket', 'fixed-window'];
const PAIRS = ALGORITHMS.flatMap((a, i) => ALGORITHMS.slice(i + 1).map((b) => [a, b]));
const HOUR = 3_600_000;
const MIDNIGHT = Date.UTC(2030, 0, 1);
const SHORT_WINDOWS = { '1s': 1000, '1m': 60_000, '1h': HOUR, '5h': 5 * HOUR, '12h': 12 * HOUR };

const redis = await startRedis();
afterAll(() => redis.stop());
let names = 0;

const pass = (ms) => vi.advanceTimersByTime(ms);
const step = (ms) => vi.setSystemTime(Date.now() + ms);
async function passed(limiter, length, options = undefined, key = 'k') {
  const decisions = await Promise.all(Array.from({ length }, () => limiter.consume(key, options)));
  return decisions.filter(({ allowed }) => allowed).length;
}

describe.each(['memory', 'ioredis 6', 'SQLite'])('%s', (kind) => {
  let opened;
  const made = [];
  // Fake timers start performance.now() again, which a store that has been used does not expect.
  beforeEach(async () => {
    opened = await STORES[kind](redis.url);
    vi.useFakeTimers({ now: MIDNIGHT, toFake: ['Date', 'performance'] });
    names++;
  });
  afterEach(async () => {
    await Promise.all(made.splice(0).map((limiter) => limiter.close()));
    opened.close();
    vi.useRealTimers();
  });

  /** The limiters of one test have one name, and so share their counts. */
  function make(options) {
    const logger = silentLogger();
    const common = { name: `l${names}`, store: opened.store, stats: false, timeout: '30s', logger };
    made.push(createLimiter({ ...common, ...options }));
    return made.at(-1);
  }

  describe.each(ALGORITHMS)('%s', (algorithm) => {
    // This bucket takes three days to refill, so it too gives nothing back within one.
    const daily = algorithm === 'token-bucket' ? { limit: 1, burst: 3 } : { limit: 3 };
    const SHORT_CALLS = {
      peek: (short, key) => short.peek(key),
      consume: (short, key) => short.consume(key),
      wait: (short, key) => short.wait(key, { maxWait: '0s' }),
      refund: async (short, key) => short.refund(await short.consume(key)),
      async block(short, key) {
        await short.block(key, '2d');
        await short.consume(key);
        await short.block(key, '0s');
      },
    };

    it.each(Object.entries(SHORT_WINDOWS))("keeps a day's count through calls under %s", async (window) => {
      const day = make({ ...daily, window: '1d', algorithm });
      const shorts = ALGORITHMS.map((other) => make({ limit: 10, window, algorithm: other }));
      const cases = Object.entries(SHORT_CALLS).flatMap(([name, call]) =>
        shorts.map((short, i) => ({ key: `${name} under ${ALGORITHMS[i]}`, call, short })),
      );
      const onEach = (act) => Promise.all(cases.map(act));
      await onEach(({ key }) => day.consume(key, { cost: 3 }));
      for (const gapMs of [2000, 13 * HOUR, 4 * HOUR, 3 * HOUR, 3.9 * HOUR]) {
        pass(gapMs);
        await onEach(({ key, call, short }) => call(short, key));
      }
      const leaks = await onEach(async ({ key }) => ((await day.consume(key)).allowed ? [key] : []));
      expect(leaks.flat()).toEqual([]);
    });

    it("keeps a day's count through one call with a short window, and through a refund of it", async () => {
      const day = make({ ...daily, window: '1d', algorithm });
      expect(await passed(day, 3)).toBe(3);
      pass(10_000);
      const decision = await day.consume('k', { window: '1s' });
      expect(decision.allowed).toBe(true);
      await day.refund(decision);
      expect(await passed(day, 3)).toBe(0);
    });

    it.each(Object.entries(SHORT_WINDOWS))(
      'enforces its own limit under %s beside a day',
      async (window, ms) => {
        const day = make({ limit: 1000, window: '1d', algorithm });
        const short = make({ limit: 5, window, algorithm });
        await day.consume('k');
        await short.consume('k');
        const rounds = [];
        for (let i = 0; i < 4; i++) {
          pass(2 * ms);
          await day.consume('k', { cost: 0 });
          rounds.push(await passed(short, 8));
        }
        expect(rounds).toEqual([5, 5, 5, 5]);
      },
    );

    it("gives a day's permits back on time, though a short window keeps asking", async () => {
      const day = make({ limit: 24, window: '1d', algorithm });
      const short = make({ limit: 5, window: '1s', algorithm });
      await day.consume('k', { cost: 24 });
      for (let i = 0; i < 96; i++) {
        pass(HOUR / 2);
        await short.consume('k', { cost: 0 });
        await day.consume('k', { cost: 0 });
      }
      expect(await passed(day, 30)).toBe(24);
    });

    it('forgets a whole day at a reset under a short window', async () => {
      const day = make({ limit: 3, window: '1d', algorithm });
      await passed(day, 3);
      await make({ limit: 5, window: '1s', algorithm }).reset('k');
      expect(await passed(day, 5)).toBe(3);
    });

    it.each(['0s', 'reset'])('counts a key alike after a long block is lifted by %s', async (how) => {
      const limiter = make({ limit: 100, window: '1s', algorithm });
      for (const key of ['lifted', 'plain']) await limiter.consume(key, { cost: 7 });
      await limiter.block('lifted', '30d');
      await limiter.consume('lifted');
      if (how === 'reset') for (const key of ['lifted', 'plain']) await limiter.reset(key);
      else await limiter.block('lifted', how);
      for (let i = 0; i < 200; i++) {
        pass(13);
        const [lifted, plain] = await Promise.all(
          ['lifted', 'plain'].map((key) => limiter.consume(key, { cost: 2 })),
        );
        expect(lifted).toEqual(plain);
      }
    });

    it('refuses no steady client after the clock steps back, or forward', async () => {
      const limiter = make({ limit: 10, window: '1s', algorithm });
      for (const stepMs of [0, -HOUR, 2 * HOUR, -300, -HOUR - 700, -40 * 24 * HOUR]) {
        step(stepMs);
        for (let i = 0; i < 15; i++, pass(200)) expect((await limiter.consume('k')).allowed).toBe(true);
      }
    });

    it.each(['consume', 'peek'])(
      'keeps a key spent for no longer after the clock steps back, by %s',
      async (ask) => {
        const limiter = make({ limit: 10, window: '1s', algorithm });
        await passed(limiter, 10);
        step(-HOUR);
        const { allowed, retryAfterMs } = await limiter[ask]('k');
        expect(allowed).toBe(false);
        // A sliding window's permits fade in the window after theirs.
        expect(retryAfterMs).toBeLessThanOrEqual(algorithm === 'sliding-window' ? 1100 : 1000);
        pass(retryAfterMs);
        expect((await limiter[ask]('k')).allowed).toBe(true);
      },
    );
  });

  it('makes no block or override longer when the clock steps back', async () => {
    const limiter = make({ limit: 5, window: '1s' });
    const mapped = make({
      name: `m${names}`,
      limits: { a: { limit: 5, window: '1s', key: (k) => `eu:${k}` } },
    });
    await Promise.all([limiter.block('k', '10s'), mapped.block('k', '10s')]);
    await limiter.override('vip', { limit: 50, for: '10s' });
    const look = () => Promise.all([limiter.consume('k'), mapped.consume('k'), limiter.consume('vip')]);
    step(-HOUR);
    pass(1);
    expect(await look()).toMatchObject([{ allowed: false }, { allowed: false }, { limit: 50 }]);
    pass(10_100);
    expect(await look()).toMatchObject([{ allowed: true }, { allowed: true }, { limit: 5 }]);
  });

  it('refills a bucket at each new rate, and keeps what is missing when its burst changes', async () => {
    const bucket = (limit, burst) => make({ algorithm: 'token-bucket', window: '1s', limit, burst });
    expect(await passed(bucket(1, 100), 120)).toBe(100);
    const fast = bucket(10, 10);
    expect(await passed(fast, 5)).toBe(0);
    let granted = 0;
    for (let i = 0; i < 400; i++) {
      pass(30);
      granted += await passed(fast, 1);
    }
    // Twelve seconds refill 120, of which 90 pay for the larger burst.
    expect(granted).toBe(30);
    expect(await passed(bucket(10, 50), 60)).toBe(40);
  });

  describe.each(PAIRS)('a fleet half on %s and half on %s', (...algorithms) => {
    /** The times at which a client of `perSecond` is let in, over 12 s. */
    async function admissions(limit, perSecond, run) {
      const fleet = algorithms.map((algorithm) => make({ limit, window: '1s', algorithm }));
      const times = [];
      pass(437);
      for (let i = 0; i < 12 * perSecond; i++, pass(1000 / perSecond)) {
        const { allowed } = await fleet[Math.floor(i / run) % 2].consume(`k${run}`);
        if (allowed) times.push([Date.now(), Date.now(), 1]);
      }
      return times;
    }

    it.each([1, 7])('refuses no client at half its limit, in runs of %d', async (run) => {
      expect(await admissions(10, 5, run)).toHaveLength(60);
    });

    it.each([1, 7])(
      'holds a client at three times its limit to about the limit, in runs of %d',
      async (run) => {
        const times = await admissions(10, 30, run);
        expect(times.length).toBeGreaterThanOrEqual(100);
        expect(times.length).toBeLessThanOrEqual(160);
        expect(worstWindow(times, 1000)).toBeLessThanOrEqual(25);
      },
    );
  });

  it('gives keys that differ only by a lone surrogate one count', async () => {
    const limiter = make({ limit: 1, window: '1h' });
    for (const stem of ['ann', 'x'.repeat(200)]) {
      const keys = Array.from({ length: 50 }, (_, i) => stem + String.fromCharCode(0xd800 + i));
      const decisions = await Promise.all(keys.map((key) => limiter.consume(key)));
      expect(decisions.filter(({ allowed }) => allowed)).toHaveLength(1);
    }
  });
});
