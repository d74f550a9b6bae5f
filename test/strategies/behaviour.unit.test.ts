import { describe, expect, it } from 'vitest';
import { createLimiter, exact, lease, split, sync, tiered } from '../../packages/core/src/index';
import { World } from './world';

const STRATEGIES = { exact, lease, sync, tiered, split };
const COUNTING_IN_STORE = ['exact', 'lease', 'sync', 'tiered'];

async function fleetOf(size, options, worldOptions = {}) {
  const world = new World(worldOptions);
  const fleet = Array.from({ length: size }, () => world.limiter({ limit: 1000, window: '1m', ...options }));
  for (const limiter of fleet) void limiter.peek('hello');
  await world.run(1000);
  /** Sends requests a millisecond apart, and counts those that pass. */
  async function send(limiter, count, key = 'k') {
    const decisions = [];
    for (let i = 0; i < count; i++, await world.run(1)) decisions.push(limiter.consume(key));
    return (await world.settle(Promise.all(decisions))).filter((decision) => decision.allowed).length;
  }
  async function stored(key = 'k') {
    const reader = world.limiter({ limit: 1000, window: '1m', ...options, strategy: exact() });
    return (options.limit ?? 1000) - (await world.settle(reader.peek(key))).remaining;
  }
  return { world, fleet, send, stored };
}

describe.each(Object.keys(STRATEGIES))('%s()', (name) => {
  const strategy = STRATEGIES[name]();

  it.each(['sliding-log', 'sliding-window', 'token-bucket', 'fixed-window'])(
    'limits with %s',
    async (algorithm) => {
      const { fleet, send } = await fleetOf(2, { strategy, algorithm, limit: 200, window: '1h' });
      const passed = (await send(fleet[0], 300)) + (await send(fleet[1], 300));
      expect(passed).toBeGreaterThanOrEqual(190);
      expect(passed).toBeLessThanOrEqual(name === 'sync' || name === 'tiered' ? 250 : 200);
    },
  );

  it('lets in a client that waits for its retry time', async () => {
    const { world, fleet, send } = await fleetOf(2, { strategy, limit: 200, window: '10s' });
    await send(fleet[0], 400);
    const { allowed, retryAfterMs } = await world.settle(fleet[0].consume('k'));
    expect(allowed).toBe(false);
    await world.run(retryAfterMs);
    expect(await send(fleet[0], 1)).toBe(1);
  });

  it('spreads a block and a reset within a second and a round trip', async () => {
    const { world, fleet, send } = await fleetOf(2, { strategy, limit: 100_000 });
    await send(fleet[1], 50);
    await world.settle(fleet[0].block('k', '1h'));
    expect(await send(fleet[0], 5)).toBe(0);
    await send(fleet[1], 1005);
    expect(await send(fleet[1], 20)).toBe(0);
    await world.run(120_000 / 4);
    expect(await send(fleet[1], 20)).toBe(0);
    await world.settle(fleet[0].reset('k'));
    expect(await send(fleet[0], 5)).toBe(5);
    await send(fleet[1], 1005);
    expect(await send(fleet[1], 20)).toBe(20);
  });

  it('gives an exhausted key its allowance back on a reset elsewhere', async () => {
    const { world, fleet, send } = await fleetOf(2, { strategy, limit: 200 });
    await send(fleet[1], 300);
    await world.settle(fleet[0].reset('k'));
    const passed = await send(fleet[1], 1010);
    expect(passed).toBeGreaterThan(0);
    expect(passed + (await send(fleet[1], 300))).toBe(name === 'split' ? 100 : 200);
  });

  it('charges several limits all or none', async () => {
    const limits = {
      site: { limit: 1000, window: '1m', key: () => 'all' },
      user: { limit: 10, window: '1m' },
    };
    const { world, fleet, send } = await fleetOf(1, {
      strategy,
      limits,
      limit: undefined,
      window: undefined,
    });
    expect(await send(fleet[0], 200, 'greedy')).toBe(10);
    await world.run(3000);
    expect((await world.settle(fleet[0].peek('other'))).limits.site.remaining).toBe(990);
  });

  it('counts exactly on a memory store, or says why it cannot', async () => {
    const make = () => createLimiter({ limit: 2, window: '1m', strategy });
    if (name === 'split') return expect(make).toThrow(/split\(\) needs either instances, or a shared store/);
    const limiter = make();
    const decisions = await Promise.all([1, 2, 3].map(() => limiter.consume('k')));
    expect(decisions.map(({ allowed }) => allowed)).toEqual([true, true, false]);
  });
});

describe.each(COUNTING_IN_STORE)('%s() and the store', (name) => {
  const strategy = STRATEGIES[name]();

  it('leaves exactly what was spent in the store on close()', async () => {
    const { world, fleet, send, stored } = await fleetOf(1, { strategy });
    expect(await send(fleet[0], 37)).toBe(37);
    await world.settle(fleet[0].close());
    expect(await stored()).toBe(37);
  });

  it('leaves exactly what was spent once the key is quiet, refunds deducted', async () => {
    const { world, fleet, send, stored } = await fleetOf(1, { strategy }, { latencyMs: 8 });
    await send(fleet[0], 20);
    const decisions = await world.settle(
      Promise.all([1, 2, 3].map(() => fleet[0].consume('k', { cost: 10 }))),
    );
    for (const [index, afterMs] of [0, 2, 4000].entries()) {
      await world.run(afterMs);
      void fleet[0].refund(decisions[index], 4);
    }
    await world.run(4000);
    expect(await stored()).toBe(20 + 3 * 6);
  });

  it.each([
    // Half of the limit, and what it earns in 1.8 s.
    ['estimate', 105],
    ['local', 200],
    ['split', 100],
    ['allow', 300],
    ['deny', 0],
  ])('follows the policy %s in an outage', async (onStoreFailure, expected) => {
    const { world, fleet, send } = await fleetOf(2, { strategy, onStoreFailure, limit: 200 });
    await send(fleet[0], 300, 'spent');
    world.isDown = true;
    await send(fleet[0], 1500, 'first');
    expect(await send(fleet[0], 300)).toBe(expected);
    expect(await send(fleet[0], 5, 'spent')).toBe(onStoreFailure === 'allow' ? 5 : 0);
    world.isDown = false;
    await world.run(2000);
    expect(await world.settle(fleet[0].consume('later'))).toMatchObject({ allowed: true, degraded: false });
  });
});

it('loses no count and doubles none when syncs fail', async () => {
  for (let seed = 1; seed <= 10; seed++) {
    const options = {
      strategy: sync({ every: '20ms' }),
      limit: 100_000,
      window: '1h',
      onStoreFailure: 'deny',
    };
    const { world, fleet, send, stored } = await fleetOf(3, options, { seed, loss: 0.2 });
    let passed = 0;
    for (const limiter of fleet) passed += await send(limiter, 1500);
    world.loss = 0;
    await world.run(3000);
    expect(passed).toBeGreaterThan(20);
    expect(passed).toBeLessThan(4500);
    expect(await stored()).toBe(passed);
  }
});

it('charges a report that an outage delayed to its own window', async () => {
  const { world, fleet, send, stored } = await fleetOf(1, {
    strategy: sync(),
    window: '2s',
    onStoreFailure: 'deny',
  });
  world.isDown = true;
  expect(await send(fleet[0], 20)).toBe(20);
  await world.run(2500);
  world.isDown = false;
  await world.run(1200);
  expect(await stored()).toBe(0);
});

describe('split()', () => {
  it('follows the fleet as it grows and shrinks', async () => {
    const options = { strategy: split(), limit: 100, window: '1m' };
    const { world, fleet, send } = await fleetOf(2, options);
    async function shares(key) {
      await world.run(9000);
      const passed = [];
      for (const limiter of fleet) passed.push(await send(limiter, 110, key));
      return passed.sort();
    }
    expect(await shares('a')).toEqual([50, 50]);
    fleet.push(world.limiter(options));
    void fleet[2].peek('hello');
    expect(await shares('b')).toEqual([33, 33, 34]);
    fleet.pop().crash();
    void fleet.pop().close();
    expect(await shares('c')).toEqual([100]);
  });

  it('shares a limit smaller than the fleet by rank', async () => {
    const { fleet, send } = await fleetOf(5, { strategy: split(), limit: 3 });
    const passed = [];
    for (const limiter of fleet) passed.push(await send(limiter, 5));
    expect(passed.sort()).toEqual([0, 0, 1, 1, 1]);
  });

  it('rounds a fixed share down, and refuses one of nothing', async () => {
    const strategy = split({ instances: 5 });
    const limiter = createLimiter({ limit: 14, window: '1m', strategy });
    const decisions = await Promise.all([1, 2, 3].map(() => limiter.consume('k')));
    expect(decisions.map(({ allowed }) => allowed)).toEqual([true, true, false]);
    expect(() => createLimiter({ limit: 3, window: '1m', strategy })).toThrow(
      /cannot share 3 permits among 5/,
    );
    await expect(limiter.consume('k', { limit: 4 })).rejects.toThrow(/cannot share 4 permits/);
  });
});

it('refuses a sync period that is too long for the window', () => {
  const make = () => new World().limiter({ limit: 100, window: '1s', strategy: sync({ every: '1s' }) });
  expect(make).toThrow(/every must be at most half the window/);
});

describe('exact()', () => {
  it('sends a turn’s decisions together, and two limits on one key as one call', async () => {
    const limits = { second: { limit: 10, window: '1s' }, day: { limit: 1000, window: '1d' } };
    const { world, fleet } = await fleetOf(1, { limits, limit: undefined, window: undefined });
    const before = world.calls;
    await world.settle(Promise.all(Array.from({ length: 500 }, (_, i) => fleet[0].consume(`k${i % 20}`))));
    expect(world.calls - before).toBe(1);
  });

  it('asks once a second about a key that it is refusing', async () => {
    const { world, fleet, send } = await fleetOf(1, { limit: 1 }, { latencyMs: 0.25 });
    await send(fleet[0], 2);
    const before = world.calls;
    expect(await send(fleet[0], 3500)).toBe(0);
    expect(world.calls - before).toBe(3);
  });
});

it('lets no flood from a client over its own limit crowd others out of a smaller, site-wide one', async () => {
  const limits = { site: { limit: 50, window: '1s', key: () => 'all' }, user: { limit: 60, window: '1d' } };
  const options = { strategy: lease(), limits, limit: undefined, window: undefined };
  const { world, fleet, send } = await fleetOf(1, options);
  expect(await send(fleet[0], 2500, 'greedy')).toBe(60);
  const flood = Array.from({ length: 500 }, () => fleet[0].consume('greedy'));
  expect(await send(fleet[0], 1, 'modest')).toBe(1);
  await world.settle(Promise.all(flood));
});

it('gives a small request under sync() its own retry time, after one that can never pass', async () => {
  const { world, fleet } = await fleetOf(2, { strategy: sync() });
  await fleet[0].consume('k', { cost: 2 });
  expect((await fleet[0].consume('k', { cost: 5000 })).retryAfterMs).toBe(Infinity);
  await world.run(1100);
  const decisions = await Promise.all(Array.from({ length: 501 }, () => fleet[0].consume('k')));
  expect(decisions[500]).toMatchObject({ allowed: false, retryAfterMs: 2000 });
});

it('refunds nothing for a report that a reset made void', async () => {
  const { world, fleet, send, stored } = await fleetOf(2, { strategy: sync() });
  const early = await fleet[0].consume('k', { cost: 10 });
  await world.run(5);
  await world.settle(fleet[1].reset('k'));
  await send(fleet[1], 20);
  await world.run(2000);
  await world.settle(fleet[0].refund(early));
  expect(await stored()).toBe(20);
});

describe.each(COUNTING_IN_STORE)('an outage under %s()', (name) => {
  const options = { strategy: STRATEGIES[name](), limit: 10, window: '1h' };

  async function afterOutageStarts({ world, fleet }) {
    world.isDown = true;
    await world.settle(fleet[0].peek('other'));
    return world.settle(fleet[0].consume('k'));
  }

  it('upholds a block that still stands', async () => {
    const setUp = await fleetOf(2, options);
    void setUp.fleet[0].consume('k');
    await setUp.world.settle(setUp.fleet[0].block('k', '1h'));
    expect(await afterOutageStarts(setUp)).toMatchObject({ allowed: false, degraded: true });
  });

  it.each([
    ['block', ({ world, fleet }) => world.settle(fleet[0].block('k', '1h'))],
    ['refusal', ({ fleet, send }) => send(fleet[0], 5000)],
  ])('does not bring back a %s that another instance lifted', async (_, refuse) => {
    const setUp = await fleetOf(2, options);
    const { world, fleet, send } = setUp;
    await refuse(setUp);
    await world.settle(fleet[1].reset('k'));
    await send(fleet[0], 1);
    await world.run(3000);
    expect(await send(fleet[0], 1)).toBe(1);
    await world.run(3000);
    expect(await afterOutageStarts(setUp)).toMatchObject({ allowed: true, degraded: true });
  });
});

it('answers through an outage and after it when the logger throws', async () => {
  const fail = () => {
    throw new Error('the disk is full');
  };
  const { world, fleet } = await fleetOf(1, { logger: { warn: fail, error: fail } });
  world.isDown = true;
  expect(await world.settle(fleet[0].consume('k'))).toMatchObject({ allowed: true, degraded: true });
  world.isDown = false;
  await world.run(1000);
  expect(await world.settle(fleet[0].consume('k'))).toMatchObject({ allowed: true, degraded: false });
});

it('passes a hot key under lease() as soon as it has been unblocked here', async () => {
  const { world, fleet, send } = await fleetOf(2, { strategy: lease(), limit: 10_000 });
  await send(fleet[0], 50);
  await world.settle(fleet[1].block('k', '1h'));
  await send(fleet[0], 100);
  await world.settle(fleet[0].unblock('k'));
  expect((await world.settle(fleet[0].consume('k', { cost: 5000 }))).allowed).toBe(true);
});

it('keeps a charge that is made just after a reset', async () => {
  const { world, fleet, stored } = await fleetOf(1, {});
  await world.settle(Promise.all([fleet[0].charge('k', 5), fleet[0].reset('k'), fleet[0].charge('k', 7)]));
  expect(await stored()).toBe(7);
});

it('does not start its heartbeat again for a charge that comes during close()', async () => {
  const { world, fleet } = await fleetOf(1, {});
  const decision = await world.settle(fleet[0].consume('k'));
  await world.run(5000);
  await world.settle(Promise.all([fleet[0].close(), fleet[0].settle(decision, 900)]));
  expect(fleet[0].counter.member.client.heartbeat.isRunning).toBe(false);
});
