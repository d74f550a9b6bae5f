// One limiter's options are edited, and a limiter of the same name takes over its counts.
import { describe, expect, test, vi } from 'vitest';
import { describeOnEachStore } from '../quotas/stores.js';
import { ALGORITHMS, allowed, limiterWith, START, times } from '../quotas/support.js';

const HOUR = 3_600_000;
const MONTH = { limit: 1000, period: 'month', ban: { for: '1h' } };
const BURST = { limit: 10, window: '1s' };
const SHAPES = {
  'one limit': MONTH,
  'an entry': { limits: { monthly: MONTH } },
  'an entry beside a burst limit': { limits: { burst: BURST, monthly: MONTH } },
  'a renamed entry': { limits: { quota: MONTH, burst: BURST } },
  'swapped names': { limits: { burst: MONTH, monthly: BURST } },
  "an entry beside one with the limiter's name": { limits: { api: BURST, monthly: MONTH } },
};
const EDITS = Object.keys(SHAPES).flatMap((from) => Object.keys(SHAPES).map((to) => [from, to]));

/** A limiter, with its monthly limit's name and that limit's part of a decision. */
function deploy(store, options) {
  const limiter = limiterWith({ ...options, store, stats: false });
  const name = Object.keys(options.limits ?? {}).find((entry) => options.limits[entry] === MONTH) ?? 'api';
  const monthOf = async (decided) => {
    const decision = await decided;
    return decision.limits?.[name] ?? decision;
  };
  return { limiter, name, look: (key) => monthOf(limiter.peek(key)) };
}

describeOnEachStore((open) => {
  test.each(EDITS)(
    'from %s to %s and back, the month, its override and its ban are kept',
    async (from, to) => {
      const { store } = await open();
      const old = deploy(store, SHAPES[from]);
      await old.limiter.charge('spent', { [old.name]: 990 });
      await old.limiter.override('vip', { limit: { [old.name]: 5000 } });
      await old.limiter.charge('banned', { [old.name]: 1000 });
      await old.limiter.consume('banned');

      const next = deploy(store, SHAPES[to]);
      await next.limiter.charge('spent', { [next.name]: 3 });
      await next.limiter.override('friend', { limit: { [next.name]: 2000 } });
      for (const { limiter, name, look } of [next, old, deploy(store, SHAPES[from])]) {
        expect(await Promise.all(['spent', 'vip', 'friend'].map(look))).toMatchObject([
          { remaining: 7 },
          { limit: 5000 },
          { limit: 2000 },
        ]);
        expect(await limiter.blocks()).toMatchObject([{ key: 'banned', kind: 'ban', limit: name }]);
        const others = Object.values((await limiter.peek('vip')).limits ?? {}).map(({ limit }) => limit);
        expect(others.filter((limit) => limit === 5000).length).toBeLessThanOrEqual(1);
        expect(limiter.log).toEqual([]);
      }
      await next.limiter.reset('banned');
      expect([await old.limiter.blocks(), (await next.look('banned')).allowed]).toEqual([[], true]);
    },
  );

  test('of two entries with the old window, the one with the old limit continues it', async () => {
    const { store } = await open();
    await limiterWith({ store, ...MONTH }).charge('k', 990);
    const next = limiterWith({ store, limits: { tokens: { limit: 5e6, period: 'month' }, calls: MONTH } });
    expect((await next.peek('k')).limits).toMatchObject({
      tokens: { remaining: 5e6 },
      calls: { remaining: 10 },
    });
  });

  test('the log says so if no entry plainly continues a limit, and the way back finds its count', async () => {
    const { store } = await open();
    await limiterWith({ store, ...MONTH }).charge('k', 990);
    const next = limiterWith({ store, limits: { a: { ...MONTH, limit: 5 }, b: { ...MONTH, limit: 7 } } });
    expect((await next.peek('k')).remaining).toBe(5);
    expect(next.log).toEqual([expect.stringMatching(/"api".*ambiguous.*"a", "b"/)]);
    expect((await limiterWith({ store, ...MONTH }).peek('k')).remaining).toBe(10);
  });

  test('a process with only some of the entries shares them, and is no deploy', async () => {
    const { store } = await open();
    const daily = { limit: 50, period: 'day' };
    await limiterWith({ store, limits: { monthly: MONTH, daily } }).consume('k');
    await limiterWith({ store, limits: { monthly: MONTH } }).charge('k', 9);
    const next = limiterWith({ store, limits: { quota: MONTH, today: daily } });
    expect((await next.peek('k')).limits).toMatchObject({
      quota: { remaining: 990 },
      today: { remaining: 49 },
    });
  });

  /** Deploys each set of limits in turn, and spends 3 of each limit in the first. Gives the last one's state. */
  async function afterDeploys(first, ...later) {
    const { store } = await open();
    let limiter = limiterWith({ store, limits: first });
    await limiter.consume('k', { cost: 3 });
    for (const limits of later) {
      limiter = limiterWith({ store, limits });
      await limiter.peek('k');
    }
    const parts = Object.entries((await limiter.peek('k')).limits);
    return [
      Object.fromEntries(parts.map(([name, { limit, remaining }]) => [name, limit - remaining])),
      limiter.log.length,
    ];
  }
  const per = (window, limit = 10) => ({ limit, window });

  test.each([
    [
      'an entry keeps its count when another takes its old window',
      [{ a: per('1h') }, { a: per('1d'), b: per('1h', 5) }],
      { a: 3, b: 0 },
      1,
    ],
    [
      'entries with different names and windows stay apart',
      [{ reads: per('1h') }, { writes: per('1d') }],
      { writes: 0 },
      1,
    ],
    [
      'a removed entry passes nothing to an unrelated later one',
      [{ a: per('1d'), b: per('1h') }, { a: per('1d') }, { a: per('1d'), c: per('1h', 5) }],
      { a: 3, c: 0 },
      1,
    ],
    [
      'a rename is found though a process with fewer entries starts first',
      [{ a: per('1d'), b: per('1h') }, { c: per('1d') }, { c: per('1d'), d: per('1h') }],
      { c: 3, d: 3 },
      0,
    ],
    [
      'processes with different entries of one limiter stay apart',
      [{ a: per('1h'), b: per('1h') }, { a: per('1h') }, { b: per('1h') }, { a: per('1h'), b: per('1h') }],
      { a: 3, b: 3 },
      0,
    ],
  ])('%s', async (_, deploys, used, warnings) => {
    expect(await afterDeploys(...deploys)).toEqual([used, warnings]);
  });

  test.each([{ limit: 2000, algorithm: 'token-bucket' }, { limit: 2000 }])(
    'a bucket that follows %o still has its own debts paid off',
    async (earlier) => {
      const { store, advance } = await open();
      await limiterWith({ store, window: '1m', ...earlier }).consume('k', { cost: 1500 });
      const bucket = limiterWith({ store, limit: 1000, window: '1m', algorithm: 'token-bucket' });
      advance(60_000);
      await bucket.settle(await bucket.consume('k'), 10_000);
      advance(500_000);
      expect((await bucket.consume('k')).allowed).toBe(false);
    },
  );

  test("a small charge to a bucket that follows a month leaves the month's count", async () => {
    const { store } = await open();
    const old = limiterWith({ store, limit: 1000, period: 'month' });
    await old.consume('k', { cost: 990 });
    await limiterWith({ store, limit: 100, window: '1h', algorithm: 'token-bucket' }).charge('k', 1);
    expect((await old.peek('k')).remaining).toBe(9);
  });

  test("a renamed limiter's first requests are charged once under each limit", async () => {
    const { store } = await open();
    await limiterWith({ store, ...MONTH }).consume('other');
    const next = limiterWith({ store, limits: { burst: BURST, monthly: { limit: 1000, period: 'month' } } });
    expect(allowed(await times(12, () => next.consume('k')))).toBe(10);
  });

  test('a key that is now and then asked about under another window is still banned', async () => {
    const { store, advance } = await open();
    const limiter = limiterWith({ store, limit: 5, window: '1m', ban: { after: 3, for: '1d' } });
    await limiter.consume('k', { window: '1h' });
    for (let i = 1; i < 100; i++, advance(1000))
      await limiter.consume('k', i % 10 === 0 ? { window: '1h', limit: 1000 } : {});
    expect(await limiter.blocks()).toMatchObject([{ key: 'k', kind: 'ban' }]);
  });

  test('two deploys that start at one moment share a count', async () => {
    const { store } = await open();
    const fleet = Object.values(SHAPES).map((options) => deploy(store, options));
    await Promise.all(fleet.map(({ limiter }) => limiter.consume('k')));
    for (const { look } of fleet) expect((await look('k')).remaining).toBe(1000 - fleet.length);
  });

  describe.each(ALGORITHMS)('%s', (algorithm) => {
    const longestWaitMs = (windowMs) => (algorithm === 'sliding-window' ? 2 : 1) * windowMs;

    test.each([{ period: 'day' }, ...ALGORITHMS.map((old) => ({ window: '1d', algorithm: old }))])(
      'at 10 a second after %o bans no key for its old requests, and still bans one for new ones',
      async (span) => {
        const { store, advance } = await open(START + HOUR);
        const old = limiterWith({ store, limit: 10_000, ...span });
        await times(50, () => old.consume('many'));
        await times(9, () => old.consume('few'));
        const next = limiterWith({ store, ...BURST, algorithm, ban: { for: '1h' } });
        for (const key of ['many', 'many', 'few', 'few', 'few']) {
          const { retryAfterMs } = await next.consume(key);
          expect(retryAfterMs).toBeLessThanOrEqual(longestWaitMs(1000));
        }
        expect(await next.blocks()).toEqual([]);
        advance(2000);
        expect(allowed(await times(11, () => next.consume('many')))).toBe(10);
        expect(await next.blocks()).toMatchObject([{ key: 'many', kind: 'ban' }]);
      },
    );

    test.each([{ period: 'day' }, { window: '1d' }, { window: '1m', algorithm }])(
      'at 10 a minute after 10,000 under %o makes a key that used 5,000 wait one window',
      async (span) => {
        const { store, advance } = await open(START + HOUR);
        const old = limiterWith({ store, limit: 10_000, ...span });
        await old.consume('k', { cost: 5000 });
        const next = limiterWith({ store, limit: 10, window: '1m', algorithm });
        const { retryAfterMs } = await next.consume('k');
        expect(retryAfterMs).toSatisfy((ms) => ms > 0 && ms <= longestWaitMs(60_000));
        expect((await old.peek('k')).remaining).toBe(5000);
        advance(retryAfterMs);
        expect((await next.consume('k')).allowed).toBe(true);
      },
    );

    test('refuses a cost of 0 to a key in debt, and not to one that is only spent', async () => {
      const { store, advance } = await open();
      const limiter = limiterWith({ store, limit: 75, window: '1m', algorithm });
      const decisions = [];
      for (let i = 0; i < 3; i++) {
        decisions.push(await limiter.consume('k', { cost: 0 }));
        await limiter.settle(decisions[i], 50);
      }
      expect(decisions.map((decision) => decision.allowed)).toEqual([true, true, false]);
      advance(decisions[2].retryAfterMs);
      await limiter.consume('spent', { cost: 75 });
      expect(allowed(await Promise.all(['k', 'spent'].map((key) => limiter.consume(key, { cost: 0 }))))).toBe(
        2,
      );
    });

    test('keeps a key spent whose charges add up past 2^48', async () => {
      const { store, advance } = await open();
      const limiter = limiterWith({ store, limit: 1e12, window: '1h', algorithm });
      for (let i = 0; i < 281; i++, advance(1)) await limiter.charge('k', 1e12);
      await limiter.charge('k', 2 ** 48 - 281e12 + 5);
      expect(await limiter.consume('k')).toMatchObject({ allowed: false, remaining: 0, degraded: false });
    });
  });

  test.each(['50s', '59s', '40s'])(
    'a log of 5 a minute keeps its count through one call under %s',
    async (window) => {
      const { store, advance } = await open();
      const limiter = limiterWith({ store, limit: 5, window: '1m' });
      await limiter.consume('k');
      advance(14_000);
      await times(4, () => limiter.consume('k'));
      advance(window === '59s' ? 59_500 : 51_000);
      expect((await limiter.consume('k', { window })).allowed).toBe(true);
      expect(allowed(await times(5, () => limiter.consume('k')))).toBe(0);
    },
  );

  // Two zones an hour apart stand for two versions of one zone's data.
  test.each(['early, early', 'early, late', 'late, early', 'late, late'])(
    'instances whose midnights differ grant a month once, asked first between them and after them: %s',
    async (firsts) => {
      const { store } = await open(Date.UTC(2027, 0, 20));
      const month = (timeZone) => limiterWith({ store, limit: 10, period: 'month', timeZone });
      const [early, late] = [month('Etc/GMT+7'), month('Etc/GMT+8')];
      const [between, after] = firsts
        .split(', ')
        .map((first) => (first === 'early' ? [early, late] : [late, early]));
      const passed = [];
      for (const hours of [-100, 6.5, 7.5, 8.5, 100, 28 * 24 + 8.5]) {
        vi.advanceTimersByTime(Date.UTC(2027, 1, 1) + hours * HOUR - Date.now());
        for (const limiter of hours < 8 ? between : after)
          passed.push(allowed(await times(12, () => limiter.consume('k'))));
      }
      expect(passed.filter(Boolean)).toEqual([10, 10, 10]);
    },
  );
});
