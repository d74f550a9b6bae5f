import { describe, expect, test } from 'vitest';
import { describeOnEachStore } from '../quotas/stores.js';
import { ALGORITHMS, allowed, limiterWith, times } from '../quotas/support.js';

const [SECOND, MINUTE, DAY] = [1000, 60_000, 86_400_000];

describeOnEachStore((open) => {
  async function start(ban, more = { limit: 2, window: '10s' }) {
    const { store, advance } = await open();
    const logins = limiterWith({ store, ...more, ...(ban && { ban }) });
    const waitMs = async (key = 'k') => (await logins.consume(key)).retryAfterMs;
    /** Spends the limit, and gives the wait that the next request is told. */
    const offend = async (key = 'k') => {
      expect([await waitMs(key), await waitMs(key)]).toEqual([0, 0]);
      return waitMs(key);
    };
    return { logins, advance, waitMs, offend };
  }

  test('bans grow, the last repeats, and refusals during one do not extend it', async () => {
    const { advance, waitMs, offend } = await start({ for: ['1m', '15m', '1d'] });
    for (const banMs of [MINUTE, 15 * MINUTE, DAY, DAY]) {
      expect(await offend()).toBe(banMs);
      advance(banMs - 5 * SECOND);
      expect([await waitMs(), await waitMs()]).toEqual([5 * SECOND, 5 * SECOND]);
      advance(5 * SECOND);
    }
  });

  test.each([
    [undefined, DAY],
    ['1h', 60 * MINUTE],
  ])(
    'with remember %s, past bans are forgotten %i ms after the last one ends',
    async (remember, rememberMs) => {
      const { advance, offend } = await start({ for: ['1m', '15m'], remember });
      await Promise.all([offend('early'), offend('late')]);
      advance(MINUTE + rememberMs - 1);
      expect(await offend('early')).toBe(15 * MINUTE);
      advance(1);
      expect(await offend('late')).toBe(MINUTE);
    },
  );

  test('only `after` refusals in one window bring a ban, and the next ban needs as many', async () => {
    const { advance, waitMs, offend } = await start({ after: 3, for: ['1m', '15m'] });
    for (let i = 0; i < 2; i++, advance(10 * SECOND))
      expect([await offend(), await waitMs()]).toEqual([10 * SECOND, 10 * SECOND]);
    for (const banMs of [MINUTE, 15 * MINUTE]) {
      expect([await offend(), await waitMs(), await waitMs()]).toEqual([10 * SECOND, 10 * SECOND, banMs]);
      advance(banMs);
    }
  });

  test('refunds that make no room for the refused request take back no refusal', async () => {
    const { logins } = await start({ after: 3, for: '1h' }, { limit: 100, window: '1m' });
    const held = await times(2, () => logins.consume('k', { cost: 50 }));
    for (const decision of held) {
      await logins.consume('k', { cost: 50 });
      await logins.settle(decision, 49);
    }
    expect((await logins.consume('k', { cost: 50 })).retryAfterMs).toBe(60 * MINUTE);
  });

  test("the refund of an earlier fixed window's charge undoes no ban", async () => {
    const fixed = { limit: 2, window: '10s', algorithm: 'fixed-window' };
    const { logins, advance, offend, waitMs } = await start({ for: '1h' }, fixed);
    advance((await logins.consume('clock')).resetMs - 1);
    const early = await logins.consume('k');
    advance(1);
    await offend();
    await logins.refund(early);
    expect(await waitMs()).toBe(60 * MINUTE);
  });

  test.each(ALGORITHMS)(
    'with forgive and %s, undoing a ban loses no refund and no charge',
    async (algorithm) => {
      const { logins } = await start({ for: '1h', forgive: true }, { limit: 100, window: '1d', algorithm });
      const banned = async (key, cost) => {
        const held = await times(2, () => logins.consume(key, { cost: 50 }));
        await logins.consume(key, { cost });
        return held;
      };
      for (const decision of await banned('refunded', 60)) await logins.refund(decision);
      expect(await logins.peek('refunded')).toMatchObject({ allowed: true, remaining: 100 });
      const [raised, lowered] = await banned('charged', 10);
      await logins.settle(raised, 90);
      await logins.settle(lowered, 40);
      expect((await logins.peek('charged')).allowed).toBe(false);
    },
  );

  test("an unblock brings no ban while the count lasts, though that is longer than the limiter's window", async () => {
    const { logins, advance } = await start({ for: ['5m', '1h'] });
    await times(3, () => logins.consume('k', { window: '15m' }));
    await logins.unblock('k');
    advance(MINUTE);
    expect((await logins.consume('k', { window: '15m' })).retryAfterMs).toBe(14 * MINUTE);
  });

  test('a short block on a key that is banned is listed as short', async () => {
    const { logins, offend } = await start({ for: '1h' });
    await offend();
    await logins.block('k', '1m');
    expect((await logins.blocks())[0].remainingMs).toBeLessThanOrEqual(MINUTE);
  });

  test('with forgive, the whole limit is back when the ban ends', async () => {
    const { advance, offend } = await start(
      { for: ['1m', '2m'], forgive: true },
      { limit: 2, window: '15m' },
    );
    expect(await offend()).toBe(MINUTE);
    advance(MINUTE);
    expect(await offend()).toBe(2 * MINUTE);
  });

  test('without forgive, the wait is the longer of the ban and the count', async () => {
    const { advance, waitMs, offend } = await start({ for: ['1m', '1h'] }, { limit: 2, window: '15m' });
    expect(await offend()).toBe(15 * MINUTE);
    advance(MINUTE);
    expect(await waitMs()).toBe(60 * MINUTE);
  });

  test.each([1, 5])('a burst of refusals brings one ban, with after: %i', async (after) => {
    const { logins, advance, offend } = await start({ after, for: ['1m', '15m'] });
    expect(allowed(await times(200, () => logins.consume('k')))).toBe(2);
    expect(await logins.blocks()).toEqual([{ key: 'k', kind: 'ban', limit: 'api', remainingMs: MINUTE }]);
    advance(MINUTE);
    expect(await offend()).toBe(after === 1 ? 15 * MINUTE : 10 * SECOND);
  });

  test('unblock lifts a ban and keeps the count and the past; reset forgets all three', async () => {
    const { logins, advance, offend } = await start({ for: ['1m', '15m', '1d'] });
    await offend();
    await logins.unblock('k');
    expect([await logins.blocks(), (await logins.peek('k')).retryAfterMs]).toEqual([[], 10 * SECOND]);
    advance(10 * SECOND);
    expect(await offend()).toBe(15 * MINUTE);
    await logins.reset('k');
    expect(await logins.blocks()).toEqual([]);
    expect(await offend()).toBe(MINUTE);
  });

  test('an unblock brings no longer ban, though the count is still spent', async () => {
    const { logins, advance, waitMs, offend } = await start(
      { for: ['5m', '1h'] },
      { limit: 2, window: '15m' },
    );
    await offend();
    await logins.unblock('k');
    expect([await waitMs(), await waitMs(), await logins.blocks()]).toEqual([15 * MINUTE, 15 * MINUTE, []]);
    advance(15 * MINUTE);
    expect(await offend()).toBe(60 * MINUTE);
  });

  describe.each(
    ALGORITHMS.flatMap((it) => [
      [it, true],
      [it, false],
    ]),
  )('%s, forgive: %s', (algorithm, forgive) => {
    const started = (ban) =>
      start({ for: ['1d', '2d'], forgive, ...ban }, { limit: 3, window: '1h', algorithm });

    test('a ban is undone when a charge behind it is given back, and the other charges still count', async () => {
      const { logins, advance, waitMs } = await started();
      const charges = [];
      for (let i = 0; i < 3; i++, advance(1)) charges.push(await logins.consume('k'));
      expect(await waitMs()).toBe(DAY);
      for (const charge of charges.slice(1)) await logins.refund(charge);
      expect([await logins.blocks(), (await logins.peek('k')).remaining]).toEqual([[], 2]);
      // It was no past ban either.
      expect([await waitMs(), await waitMs(), await waitMs()]).toEqual([0, 0, DAY]);
    });

    test('a ban stands while too little is given back, or once an operator has blocked the key', async () => {
      const { logins } = await started();
      const [small, blocked] = await Promise.all(
        ['small', 'blocked'].map((key) => logins.consume(key, { cost: 3 })),
      );
      await Promise.all([logins.consume('small', { cost: 2 }), logins.consume('blocked')]);
      await logins.block('blocked', '1m');
      await Promise.all([logins.refund(small, 1), logins.refund(blocked)]);
      expect([
        (await logins.peek('small')).retryAfterMs,
        (await logins.peek('blocked')).retryAfterMs,
      ]).toEqual([DAY, DAY]);
      await logins.refund(small, 1);
      expect((await logins.peek('small')).allowed).toBe(true);
    });

    test('refusals on the way to a ban are taken back with the charge behind them', async () => {
      const { logins } = await started({ after: 2 });
      for (let i = 0; i < 3; i++) {
        const charge = await logins.consume('k', { cost: 3 });
        expect([charge.allowed, (await logins.consume('k')).retryAfterMs < DAY]).toEqual([true, true]);
        await logins.refund(charge);
      }
    });
  });

  test('the release of a slot undoes no ban', async () => {
    const { logins, waitMs } = await start({ for: '1m' }, { concurrent: 1 });
    const held = await logins.consume('k');
    expect(await waitMs()).toBe(MINUTE);
    await logins.release(held);
    expect(await waitMs()).toBe(MINUTE);
  });

  test("neither a peek nor a refusal under an operator's block counts toward a ban", async () => {
    const { logins, advance, waitMs, offend } = await start({ for: ['1m', '15m'] });
    await logins.consume('k', { cost: 2 });
    expect((await logins.peek('k')).allowed).toBe(false);
    await logins.block('k', '20s');
    await logins.block('k', '1s');
    expect(await waitMs()).toBe(20 * SECOND);
    expect((await logins.wait('k', { maxWait: '1s' })).allowed).toBe(false);
    expect(await logins.blocks()).toEqual([{ key: 'k', kind: 'block', remainingMs: 20 * SECOND }]);
    advance(20 * SECOND);
    expect(await offend()).toBe(MINUTE);
  });

  test('a ban is on the key of the entry that refused, and blocks() gives a key that unblock takes', async () => {
    const limits = {
      team: { limit: 2, window: '10s', key: (key) => key.split('/')[0].repeat(101), ban: { for: '1h' } },
      user: { limit: 1, window: '10s' },
    };
    const { logins, advance, waitMs } = await start(undefined, { limits });
    expect([await waitMs('a/1'), await waitMs('a/1'), await waitMs('a/2')]).toEqual([0, 10 * SECOND, 0]);
    expect(await logins.consume('a/3')).toMatchObject({
      retryAfterMs: 60 * MINUTE,
      limits: { team: { retryAfterMs: 60 * MINUTE }, user: { allowed: true, remaining: 1 } },
    });
    advance(MINUTE);
    expect([await waitMs('a/4'), await waitMs('b/1')]).toEqual([59 * MINUTE, 0]);
    const [ban] = await logins.blocks();
    expect(ban).toMatchObject({ limit: 'team', key: { digest: expect.any(String) } });
    await logins.unblock(ban.key);
    expect(await waitMs('a/4')).toBe(0);
  });

  test('a calendar quota can ban, and forgive', async () => {
    const { advance, offend } = await start(
      { for: ['1m', '2m'], forgive: true },
      { limit: 2, period: 'day' },
    );
    expect(await offend()).toBe(MINUTE);
    advance(MINUTE);
    expect(await offend()).toBe(2 * MINUTE);
  });

  test('in shadow mode a ban is kept and listed, and refuses nothing', async () => {
    const { logins, advance, offend } = await start({ for: '1m' }, { limit: 2, window: '10s', shadow: true });
    expect(await offend()).toBe(0);
    advance(30 * SECOND);
    expect(await logins.consume('k')).toMatchObject({ allowed: true, wouldRefuse: true });
    expect(await logins.blocks()).toHaveLength(1);
  });
});
