import { describe, expect, test } from 'vitest';
import { describeOnEachStore } from './stores.js';
import { ALGORITHMS, limiterWith, times } from './support.js';

const JUNE = Date.UTC(2030, 5, 10);
const JULY = Date.UTC(2030, 6, 1);
const DAY = 86_400_000;

describeOnEachStore((open) => {
  async function start(options, now) {
    const { store, advance } = await open(now);
    const warnings = [];
    const hasThresholds = JSON.stringify(options).includes('thresholds');
    const onThreshold = hasThresholds ? (event) => warnings.push(event) : undefined;
    const make = () => limiterWith({ store, onThreshold, ...options });
    const heard = () => warnings.splice(0).map(({ threshold }) => threshold);
    return { api: make(), make, advance, warnings, heard };
  }

  describe.each(ALGORITHMS)('under %s', (algorithm) => {
    const MINUTE = { limit: 10, window: '1m', algorithm };

    test('used counts each of the calls that go together, and may pass the limit', async () => {
      const { api } = await start(MINUTE);
      const decisions = await times(4, () => api.consume('k', { cost: 3 }));
      expect(decisions.map(({ used, reason }) => [used, reason])).toEqual([
        [3, undefined],
        [6, undefined],
        [9, undefined],
        [9, 'limit'],
      ]);
      await api.charge('k', 16);
      expect(await api.peek('k')).toMatchObject({ used: 25, remaining: 0 });
      expect(await api.consume('k')).toMatchObject({ used: 25, reason: 'limit' });
      expect(decisions[0]).not.toHaveProperty('resetsAt');
    });

    test('a soft limit counts its overage, and only a block refuses', async () => {
      const { api, advance } = await start({ ...MINUTE, soft: true });
      expect(await api.consume('k', { cost: 4 })).toMatchObject({ limit: 10, used: 4, remaining: 6 });
      const over = await api.consume('k', { cost: 40 });
      expect(over).toMatchObject({ allowed: true, used: 44, remaining: 0, retryAfterMs: 0 });
      await api.settle(over, 20);
      expect((await api.wait('k', { maxWait: '0s' })).used).toBe(25);
      await api.block('k', '1s');
      expect(await api.consume('k')).toMatchObject({ allowed: false, reason: 'block', used: 25 });
      advance(600_000);
      expect((await api.peek('k')).used).toBe(0);
    });

    test('a warning comes once in a window, whatever is refunded, and on one of two limiters', async () => {
      const { api, make, advance, heard } = await start({ ...MINUTE, thresholds: [1, 0.8] });
      const other = make();
      await api.consume('k', { cost: 7 });
      expect(heard()).toEqual([]);
      await api.refund(await api.consume('k'));
      expect(heard()).toEqual([0.8]);
      await Promise.all([other.consume('k'), api.consume('k')]);
      expect(heard()).toEqual([]);
      await other.consume('k', { cost: 2 });
      await other.consume('k');
      await api.consume('k');
      expect(heard()).toEqual([1]);
      advance(180_000);
      await api.consume('k', { cost: 10 });
      expect(heard()).toEqual([0.8, 1]);
    });
  });

  test('resetsAt is the end of the period, also with nothing used, no limit or a block', async () => {
    const { api } = await start(
      { limits: { month: { limit: 5, period: 'month' }, second: { limit: 9, window: '1s' } } },
      JUNE,
    );
    expect(await api.peek('k')).toMatchObject({
      used: 0,
      resetsAt: JULY,
      limits: { month: { resetsAt: JULY } },
    });
    const free = await api.consume('k', { limit: { month: Infinity } });
    expect([free.resetsAt, free.limits.month.resetsAt]).toEqual([undefined, JULY]);
    await api.block('k', '1h');
    expect((await api.consume('k')).limits.month.resetsAt).toBe(JULY);
  });

  test('reason tells a ban from a block, on another limiter too', async () => {
    const { api, make } = await start({ limit: 1, window: '1m', ban: { after: 2, for: '1h' } });
    const reasons = [];
    for (const each of [api, api, api, api, make()]) reasons.push((await each.consume('k')).reason);
    expect(reasons).toEqual([undefined, 'limit', 'ban', 'ban', 'ban']);
    await api.block('other', '1h');
    expect((await api.consume('other')).reason).toBe('block');
  });

  test('beside a soft limit, the hard one decides, and its refusal charges neither', async () => {
    const limits = { month: { limit: 1, period: 'month', soft: true }, second: { limit: 3, window: '1s' } };
    const { api } = await start({ limits });
    const decisions = await times(4, () => api.consume('k'));
    expect(decisions[1]).toMatchObject({
      limit: 3,
      remaining: 1,
      limits: { month: { used: 2, remaining: 0 } },
    });
    expect(decisions[3]).toMatchObject({ reason: 'limit', limits: { month: { allowed: true, used: 3 } } });
  });

  test("a warning has its entry's own limit and key, and comes again in the next period or after a reset", async () => {
    const limits = {
      second: { limit: 1000, window: '1s' },
      team: {
        limit: 100,
        period: 'month',
        key: (user) => `@${user[0]}`,
        soft: true,
        thresholds: [0.07, 1.5],
      },
    };
    const { api, advance, warnings, heard } = await start({ limits }, JUNE);
    await api.settle(await api.consume('ann'), { team: 7 });
    expect(warnings.splice(0)).toEqual([
      { name: 'api', entry: 'team', limit: 100, key: '@a', threshold: 0.07, used: 7 },
    ]);
    advance(20 * DAY);
    await api.charge('abe', { team: 143 });
    expect(heard()).toEqual([1.5]);
    advance(DAY);
    await api.charge('abe', { team: 10 });
    await api.reset('@a');
    await api.charge('abe', { team: 10 });
    expect(heard()).toEqual([0.07, 0.07]);
  });

  test('refund takes amounts by name, and a wrong one changes nothing', async () => {
    const limits = {
      calls: { limit: 9, window: '1m' },
      tokens: { limit: 90, window: '1m' },
      open: { concurrent: 1 },
    };
    const { api } = await start({ limits });
    const decision = await api.consume('k', { cost: { tokens: 50 } });
    await expect(api.refund(decision, { calls: 1, token: 5 })).rejects.toThrow(
      'amount.token is not an option',
    );
    await expect(api.refund(decision, { calls: 1, open: 1 })).rejects.toThrow(
      'amount.open is for a concurrency',
    );
    await api.refund(decision, { tokens: 20 });
    expect((await api.peek('k')).limits).toMatchObject({
      calls: { used: 1 },
      tokens: { used: 30 },
      open: { used: 1 },
    });
    await api.release(decision);
  });
});
