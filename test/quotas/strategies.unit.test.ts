// Each feature under each strategy, on the simulator.
import { describe, expect, test } from 'vitest';
import { World } from '../strategies/world';
import { ALGORITHMS, allowed, fleetOf, STRATEGIES, times } from './support.js';

describe.each(Object.keys(STRATEGIES))('under %s()', (name) => {
  /** Under split() a count belongs to one instance, so there it is alone. */
  const size = name === 'split' ? 1 : 2;
  const start = async (options, instances = size) => {
    const world = new World();
    const fleet = await fleetOf(world, instances, {
      strategy: STRATEGIES[name](),
      timeout: '200ms',
      ...options,
    });
    const ask = (limiter, key = 'k', more = undefined) => world.settle(limiter.consume(key, more));
    /** A strategy that decides without the store knows nothing of a key until it has asked. A peek asks. */
    const heard = async (limiter, key = 'k') => {
      await world.settle(limiter.peek(key));
      return ask(limiter, key);
    };
    return { world, fleet, first: fleet[0], last: fleet.at(-1), ask, heard };
  };

  describe.each(ALGORITHMS)('and %s', (algorithm) => {
    const options = { limit: 1000, window: '20s', algorithm };

    test.each(['up', 'down'])('debt made while the store is %s is kept, and is waited off', async (state) => {
      const { world, first, last, ask, heard } = await start(options);
      const decision = await ask(first, 'k', { cost: 100 });
      world.isDown = state === 'down';
      await world.settle(first.settle(decision, 1400));
      await world.settle(first.charge('k', 300));
      expect((await ask(first)).allowed).toBe(false);
      world.isDown = false;
      await world.run(2000);
      const refusal = await heard(last);
      expect(refusal).toMatchObject({ allowed: false, remaining: 0, degraded: false });
      expect(refusal.retryAfterMs).toBeGreaterThan(9000);
      await world.run(refusal.retryAfterMs - 2500);
      expect((await ask(last)).allowed).toBe(false);
      await world.run(2500);
      expect((await ask(last)).allowed).toBe(true);
    });

    test.each(['up', 'down'])('settling down twice while the store is %s gives back once', async (state) => {
      const { world, first, last, ask } = await start({ ...options, window: '1d' });
      await world.settle(first.charge('k', 200));
      world.isDown = state === 'down';
      const decision = await ask(first, 'k', { cost: 100 });
      for (const cost of [500, 30, 30]) await world.settle(first.settle(decision, cost));
      world.isDown = false;
      await world.run(3000);
      expect([decision.allowed, (await world.settle(last.peek('k'))).remaining]).toEqual([true, 770]);
    });
  });

  test('several limits with their own costs are taken all or none', async () => {
    const { world, first, ask } = await start({
      limits: { requests: { limit: 200, window: '1h' }, tokens: { limit: 1000, period: 'month', cost: 400 } },
    });
    let passed = 0;
    for (let i = 0; i < 6; i++, await world.run(1100)) passed += (await ask(first)).allowed;
    await world.run(2000);
    const { requests, tokens } = (await world.settle(first.peek('k'))).limits;
    expect([passed, requests.remaining, tokens.remaining]).toEqual([2, 198, 200]);
  });

  test('a spent calendar period is refused until it ends', async () => {
    const { world, first, last, heard } = await start({ limit: 1000, period: 'month', resetsOn: 13 });
    await world.settle(first.charge('k', 1000));
    const { allowed, retryAfterMs } = await heard(last);
    const earlyMs = Date.UTC(2030, 0, 13) - (world.wallTime() + retryAfterMs);
    expect(allowed).toBe(false);
    // sync() adds the two periods in which it hears that there is room.
    expect(Math.abs(earlyMs + (name === 'sync' ? 2000 : 0))).toBeLessThan(10);
  });

  test('an override reaches every instance within 2 s, holds through an outage, and expires', async () => {
    const { world, fleet, first, ask } = await start({ limit: 1000, window: '1h' }, 3);
    const verdicts = (key) => Promise.all(fleet.map((limiter) => limiter.consume(key)));
    await world.settle(first.override('k', { limit: 0, for: '10s' }));
    await world.run(2000);
    expect(allowed(await world.settle(verdicts('k')))).toBe(0);
    world.isDown = true;
    await world.run(3000);
    expect(allowed(await world.settle(verdicts('k')))).toBe(0);
    expect(allowed(await world.settle(verdicts('other')))).toBe(3);
    world.isDown = false;
    await world.run(6000);
    expect(await ask(fleet[2])).toMatchObject({ allowed: true, limit: 1000 });
  });

  test('raising the limit of a spent key lets it in at once, and only as far as the new limit', async () => {
    const { world, first, last, heard } = await start({ limit: 200, window: '1h' });
    await world.settle(first.charge('k', 200));
    expect((await heard(last)).allowed).toBe(false);
    await world.settle(last.override('k', { limit: 300 }));
    let passed = 0;
    for (let i = 0; i < 12; i++, await world.run(1100)) {
      passed += allowed(await world.settle(times(20, () => last.consume('k'))));
      expect(passed).toBeGreaterThan(0);
    }
    expect(passed).toBe(100);
  });
});
