import { getEventListeners } from 'node:events';
import fc from 'fast-check';
import { createLimiter, exact, lease, split, sync, tiered } from 'spillway';
import { describe, expect, it } from 'vitest';
import { ALGORITHMS } from '../quotas/support.js';
import { World } from '../strategies/world';
import { worstWindow } from '../support/spans.js';

function setUp(options = {}) {
  const world = new World();
  const make = () => world.limiter({ limit: 2, window: '1s', stats: false, ...options });
  const timed = (promise) => promise.then(({ allowed }) => [allowed, Math.floor(world.now / 100) * 100]);
  return { world, make, limiter: make(), timed };
}

it('paces several processes together, each in order, without polling', async () => {
  const { world, make } = setUp({ limit: 10 });
  const served = [[], [], []];
  const admissions = [];
  const waits = served.flatMap((order) => {
    const limiter = make();
    return Array.from({ length: 20 }, async (_, index) => {
      expect((await limiter.wait('api')).allowed).toBe(true);
      order.push(index);
      admissions.push([Math.floor(world.now) - 2, Math.floor(world.now), 1]);
    });
  });
  await world.settle(Promise.all(waits));
  for (const order of served) expect(order).toEqual([...Array(20).keys()]);
  expect(worstWindow(admissions, 1000)).toBe(10);
  expect(world.now).toBeLessThan(5100);
  expect(world.calls).toBeLessThan(60 * 3);
});

it('lets no cheap call overtake a dear one', async () => {
  const { world, limiter, timed } = setUp({ stats: true });
  const waits = [1, 2, 1].map((cost) => timed(limiter.wait('k', { cost })));
  expect(await world.settle(Promise.all(waits))).toEqual([
    [true, 0],
    [true, 1000],
    [true, 2000],
  ]);
  expect(limiter.stats().refused).toBe(0);
});

it('gives up as soon as it knows that maxWait is too short', async () => {
  const { world, limiter, timed } = setUp();
  await world.settle(limiter.consume('k', { cost: 2 }));
  expect(await world.settle(timed(limiter.wait('k', { maxWait: '500ms' })))).toEqual([false, 0]);
  expect(await world.settle(timed(limiter.wait('k', { cost: 3 })))).toEqual([false, 0]);
  const waits = [undefined, '500ms', undefined, '1500ms', undefined].map((maxWait) =>
    timed(limiter.wait('k', { cost: 2, maxWait })),
  );
  expect(await world.settle(Promise.all(waits))).toEqual([
    [true, 1000],
    [false, 0],
    [true, 2000],
    [false, 0],
    [true, 3000],
  ]);
});

it('rejects on abort, charges nothing, and serves the next in line', async () => {
  const { world, limiter, timed } = setUp();
  const [asking, sleeping] = [new AbortController(), new AbortController()];
  const first = limiter.wait('k', { signal: asking.signal }).catch((reason) => reason);
  asking.abort('early');
  expect(await world.settle(first)).toBe('early');
  await world.run(10);
  expect(await world.settle(limiter.consume('k'))).toMatchObject({ remaining: 1 });

  const dear = limiter.wait('k', { cost: 2, signal: sleeping.signal }).catch((reason) => reason);
  const cheap = timed(limiter.wait('k'));
  await world.run(300);
  sleeping.abort('late');
  expect(await world.settle(Promise.all([dear, cheap]))).toEqual(['late', [true, 300]]);
  expect(getEventListeners(sleeping.signal, 'abort')).toEqual([]);
  await expect(limiter.wait('k', { signal: sleeping.signal })).rejects.toBe('late');
});

it('turns away a call past 10,000 in line, and rejects the rest on close()', async () => {
  const { world, limiter } = setUp({ window: '1d' });
  await world.settle(limiter.consume('k', { cost: 2 }));
  const waits = Array.from({ length: 10_000 }, () => limiter.wait('k').catch(({ code }) => code));
  expect((await limiter.wait('k')).allowed).toBe(false);
  await world.settle(limiter.close());
  expect(new Set(await Promise.all(waits))).toEqual(new Set(['SPILLWAY_CLOSED']));
});

describe.each(Object.entries({ exact, lease, sync, tiered, split }))('under %s()', (name, strategy) => {
  it.each(['sliding-log', 'sliding-window', 'token-bucket', 'fixed-window'])(
    'passes 500 calls on an idle key in order, in a few round trips, with %s',
    async (algorithm) => {
      const world = new World({ latencyMs: 20 });
      const limiter = world.limiter({ limit: 1000, window: '1s', algorithm, strategy: strategy() });
      const order = [];
      const waits = Array.from({ length: 500 }, async (_, i) => {
        if ((await limiter.wait('k', { maxWait: '1s', cost: 1 + (i % 2) })).allowed) order.push(i);
      });
      await world.settle(Promise.all(waits));
      expect(order).toEqual([...Array(500).keys()]);
      expect(world.calls).toBeLessThan(name === 'sync' ? 30 : 10);
    },
  );

  it.each(['refund', 'reset', 'unblock'])('wakes at a %s: at once here, and soon elsewhere', async (how) => {
    for (const isElsewhere of [false, true]) {
      const world = new World({ latencyMs: 20 });
      const make = () => world.limiter({ limit: 200, window: '1h', strategy: strategy() });
      const waiter = make();
      // Each instance has a share of its own under split(), so only this one's refund can make room.
      const actor = isElsewhere && !(name === 'split' && how === 'refund') ? make() : waiter;
      const charge = await world.settle((name === 'split' ? waiter : actor).consume('k', { cost: 200 }));
      if (how === 'unblock') await world.settle(Promise.all([actor.refund(charge), actor.block('k', '1h')]));
      await world.settle(waiter.peek('k'));
      await world.run(1100);
      await world.settle(waiter.peek('k'));
      const waiting = waiter.wait('k');
      expect(await world.settle(Promise.race([waiting, world.run(100)]))).toBeUndefined();
      const since = world.now;
      void actor[how](how === 'refund' ? charge : 'k');
      expect((await world.settle(waiting)).allowed).toBe(true);
      expect(world.now - since).toBeLessThan(actor === waiter ? 120 : 2100);
    }
  });
});

it('does not count those behind a call as ahead of it', async () => {
  const { world, limiter, timed } = setUp();
  await world.settle(limiter.consume('k', { cost: 2 }));
  const waits = ['1500ms', '1500ms', undefined, undefined, undefined].map((maxWait) =>
    timed(limiter.wait('k', { maxWait })),
  );
  expect((await world.settle(Promise.all(waits))).map(([allowed]) => allowed)).not.toContain(false);
});

it('keeps to maxWait in a line that moves one call at a time and is never refused', async () => {
  const world = new World({ latencyMs: 20 });
  const limiter = world.limiter({ algorithm: 'token-bucket', limit: 1000, burst: 1, window: '1s' });
  const waits = Array.from({ length: 500 }, () => limiter.wait('k', { maxWait: '1s' }));
  const decisions = await world.settle(Promise.all(waits));
  expect(world.now).toBeLessThan(1100);
  expect(decisions.filter(({ allowed }) => allowed).length).toBeGreaterThan(30);
});

it("passes what fits with maxWait '0s', and tells the rest the true wait", async () => {
  const world = new World({ latencyMs: 20 });
  const limiter = world.limiter({ limit: 100, window: '1m' });
  const waits = Array.from({ length: 300 }, (_, i) =>
    limiter.wait('k', { maxWait: '0s', cost: 1 + (i % 3) }),
  );
  const decisions = await world.settle(Promise.all(waits));
  expect(decisions.slice(0, 50).map(({ allowed }) => allowed)).not.toContain(false);
  for (const { allowed, retryAfterMs } of decisions.slice(52))
    expect([allowed, retryAfterMs > 59_000]).toEqual([false, true]);
  expect(world.now).toBeLessThan(150);
});

it('does not keep a cost that can never pass in line', async () => {
  const { world, limiter } = setUp({ window: '1d' });
  await world.settle(limiter.consume('k', { cost: 2 }));
  void limiter.wait('k');
  const answer = await world.settle(Promise.race([limiter.wait('k', { cost: 3 }), world.run(50)]));
  expect(answer).toMatchObject({ allowed: false, retryAfterMs: Infinity });
});

it('wakes when the block on a key that its limits map is lifted', async () => {
  const world = new World();
  const limiter = world.limiter({ limits: { a: { limit: 1, window: '1s', key: (key) => `eu:${key}` } } });
  await world.settle(limiter.block('ann', '1h'));
  const waiting = limiter.wait('ann');
  await world.run(100);
  void limiter.unblock('ann');
  expect((await world.settle(waiting)).allowed).toBe(true);
  expect(world.now).toBeLessThan(150);
});

it('puts one listener on a signal that 20,000 calls share, and rejects them all', async () => {
  const limiter = createLimiter({ limit: 1, window: '1d' });
  const controller = new AbortController();
  for (const key of [0, 1, 2, 3]) await limiter.consume(key);
  const waits = Array.from({ length: 20_000 }, (_, i) =>
    limiter.wait(i % 4, { signal: controller.signal }).catch((reason) => reason),
  );
  expect(getEventListeners(controller.signal, 'abort')).toHaveLength(1);
  controller.abort('stop');
  expect(new Set(await Promise.all(waits))).toEqual(new Set(['stop']));
  expect(getEventListeners(controller.signal, 'abort')).toEqual([]);
});

it('answers any mix of calls in order and in time, and charges only those that pass', () => {
  const call = fc.record({
    gapMs: fc.constantFrom(0, 0, 0, 3, 40),
    cost: fc.integer({ min: 0, max: 5 }),
    maxWaitMs: fc.constantFrom(0, 30, 250, undefined),
    abortMs: fc.constantFrom(undefined, undefined, 1, 8, 120),
  });
  const property = fc.asyncProperty(fc.array(call, { minLength: 10, maxLength: 40 }), async (calls) => {
    const world = new World({ latencyMs: 6 });
    const limits = { rate: { limit: 8, window: '100ms' }, total: { limit: 1000, window: '1d' } };
    const limiter = world.limiter({ limits });
    const passed = [];
    const waits = [];
    for (const [index, { gapMs, cost, maxWaitMs, abortMs }] of calls.entries()) {
      if (gapMs) await world.run(gapMs);
      const controller = new AbortController();
      if (abortMs) world.after(abortMs, () => controller.abort());
      const since = world.now;
      const maxWait = maxWaitMs === undefined ? undefined : `${maxWaitMs}ms`;
      const answered = ({ allowed, limits, retryAfterMs }) => {
        if (allowed) passed.push({ index, cost, at: Math.floor(world.now) });
        expect([allowed || maxWait !== undefined, retryAfterMs === 0]).toEqual([true, allowed]);
        expect(limits.total.allowed).toBe(true);
        expect(world.now - since).toBeLessThanOrEqual((maxWaitMs ?? Infinity) + 50);
      };
      waits.push(limiter.wait('k', { cost, maxWait, signal: controller.signal }).then(answered, () => {}));
    }
    await world.settle(Promise.all(waits));
    await world.run(50);
    expect(passed).toEqual(passed.toSorted((a, b) => a.index - b.index));
    expect(
      worstWindow(
        passed.map(({ at, cost }) => [at - 20, at, cost]),
        100,
      ),
    ).toBeLessThanOrEqual(8);
    const { limits: after } = await world.settle(limiter.peek('k'));
    expect(1000 - after.total.remaining).toBe(passed.reduce((sum, { cost }) => sum + cost, 0));
  });
  return fc.assert(property, { seed: Number(process.env.SEED ?? 1), numRuns: 150 });
});

describe.each(['a shared store', 'memory'])('on %s', (store) => {
  const shared = { limit: 10, window: '1s', key: () => 'all' };
  const own = { limit: 1000, window: '1s' };
  function start(options) {
    const world = new World();
    const memory = store === 'memory' ? { store: world.memory } : {};
    return { world, make: () => world.limiter({ ...memory, ...options }) };
  }

  it.each([{ shared }, { own, shared }])(
    "a caller's one call does not wait behind another's hundred: %o",
    async (limits) => {
      const { world, make } = start({ limits });
      const limiter = make();
      const backlog = Array.from({ length: 100 }, () => limiter.wait('a'));
      await world.run(50);
      await world.settle(limiter.wait('b'));
      expect(world.now).toBeLessThan(1100);
      await world.settle(Promise.all(backlog));
      expect(world.now).toBeLessThan(10_200);
    },
  );

  it('a caller that waits for one limit takes no turn from one that waits for another', async () => {
    const limits = { rate: { ...shared, limit: 1, window: '100ms' }, tokens: { ...shared, window: '1h' } };
    const { world, make } = start({ limits });
    const limiter = make();
    await world.settle(limiter.consume('a', { cost: { tokens: 10 } }));
    void limiter.wait('a');
    await world.run(10);
    await world.settle(
      Promise.all(Array.from({ length: 6 }, () => limiter.wait('b', { cost: { tokens: 0 } }))),
    );
    expect(world.now).toBeLessThan(700);
  });

  it('callers that share a limit take turns, and leave no permit idle', async () => {
    const { world, make } = start({ limits: { shared } });
    const limiter = make();
    await world.settle(limiter.consume('a', { cost: 10 }));
    const served = [];
    const waits = [...'abcd'].flatMap((key) =>
      Array.from({ length: 50 }, () => limiter.wait(key).then(() => served.push(key))),
    );
    await world.settle(Promise.all(waits));
    for (const key of 'abcd')
      expect(served.slice(0, 80).filter((it) => it === key).length).toBeGreaterThan(13);
    expect(world.now).toBeLessThan(20_300);
  });

  it.each(ALGORITHMS)('a large call gets its turn beside a stream of small ones: %s', async (algorithm) => {
    const { world, make } = start({ limit: 5000, window: '1s', algorithm });
    const [steady, waiter] = [make(), make()];
    const spend = () => world.after(200, spend) && steady.consume('k', { cost: 500 });
    spend();
    await world.run(2100);
    expect(await world.settle(waiter.wait('k', { cost: 4000, maxWait: '10s' }))).toMatchObject({
      allowed: true,
    });
    expect(world.now - 2100).toBeLessThan(algorithm === 'sliding-window' ? 3000 : 2000);
  });

  it('a call that is aborted while its room is booked is charged nothing', async () => {
    const { world, make } = start({ limit: 10, window: '1s' });
    const [other, waiter] = [make(), make()];
    const controller = new AbortController();
    await world.settle(other.consume('k', { cost: 5 }));
    const waiting = waiter.wait('k', { cost: 8, signal: controller.signal }).catch(() => 'aborted');
    await world.run(500);
    await world.settle(other.consume('k', { cost: 5 }));
    await world.run(600);
    expect((await world.settle(other.peek('k'))).remaining).toBe(0);
    controller.abort();
    expect(await world.settle(waiting)).toBe('aborted');
    await world.run(10);
    expect((await world.settle(other.peek('k'))).remaining).toBe(5);
  });
});
