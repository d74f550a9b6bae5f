// What one instance admits in an outage, in fleets and under quotas of real sizes.
import { expect, test } from 'vitest';
import { allowed, fleetOf, times } from '../quotas/support.js';
import { World } from './world';

const burst = (world, limiter, count, options) =>
  world.settle(times(count, () => limiter.consume('k', options)));

test("50 instances refuse none of a page's 30 requests, and give a login of 5 one try each", async () => {
  const world = new World();
  const pages = await fleetOf(world, 50, { name: 'page', limit: 100, window: '1m' });
  const logins = pages.map(({ process }) => process.limiter({ name: 'login', limit: 5, window: '15m' }));
  await world.run(2000);
  world.isDown = true;
  expect(allowed(await burst(world, pages[0], 30))).toBe(30);
  const tries = await world.settle(Promise.all(logins.map((login) => times(5, () => login.consume('k')))));
  expect(tries.map(allowed)).toEqual(Array(50).fill(1));
});

test.each([1e6, 3e6, 1e8, 1e9])(
  'a monthly quota that one of ten instances has spent gets 5% more at most, at a cost of %i',
  async (cost) => {
    const world = new World();
    const fleet = await fleetOf(world, 10, { limit: 1e9, period: 'month' });
    await burst(world, fleet[0], 1, { cost: 1e9 });
    world.isDown = true;
    const asked = [];
    for (let i = 0; i < 30; i++, await world.run(100))
      asked.push(...fleet.map((limiter) => times(10, () => limiter.consume('k', { cost }))));
    const passed = allowed((await world.settle(Promise.all(asked))).flat());
    expect(passed > 0).toBe(cost <= 3e6);
    expect(passed * cost).toBeLessThanOrEqual(0.05 * 1e9);
  },
);

test('a large job under a quota that has room is told to retry in a second', async () => {
  const world = new World();
  const [limiter] = await fleetOf(world, 10, { limit: 1e9, period: 'month' });
  world.isDown = true;
  expect(await burst(world, limiter, 2, { cost: 6e7 })).toMatchObject([
    { retryAfterMs: 1000 },
    { retryAfterMs: 1000 },
  ]);
});

test.each([0, 20])(
  'an instance that alone runs a limiter, and %i more, admits its whole limit',
  async (more) => {
    const world = new World();
    await fleetOf(world, 49, { name: 'other', limit: 100, window: '1h' });
    const limiter = world.limiter({ limit: 100, window: '1h' });
    for (let i = 0; i < more; i++) limiter.process.limiter({ name: `n${i}`, limit: 1, window: '1s' });
    await world.settle(limiter.peek('k'));
    await world.run(4000);
    world.isDown = true;
    expect(allowed(await burst(world, limiter, 120))).toBe(100);
  },
);

test('an instance counts as one that runs a limiter until it closes that, though it has never used it', async () => {
  const world = new World();
  const options = { limit: 300, window: '1h' };
  const [limiter] = await fleetOf(world, 1, options);
  const others = await fleetOf(world, 2, { name: 'other', limit: 1, window: '1s' });
  const unused = others.map(({ process }) => process.limiter(options));
  await world.run(3000);
  await world.settle(unused[0].close());
  await world.run(10_000);
  world.isDown = true;
  expect(allowed(await burst(world, limiter, 300))).toBe(150);
});

test('a key that settling has put in debt is refused a cost of 0', async () => {
  const world = new World();
  const [limiter] = await fleetOf(world, 1, { limit: 75, window: '1h' });
  world.isDown = true;
  const results = [];
  for (let i = 0; i < 3; i++) {
    const [decision] = await burst(world, limiter, 1, { cost: 0 });
    await world.settle(limiter.settle(decision, 50));
    results.push(decision.allowed);
  }
  expect(results).toEqual([true, true, false]);
});

test.each([
  ['a fixed window', { window: '1m', algorithm: 'fixed-window' }, 99],
  ['a sliding window', { window: '1m', algorithm: 'sliding-window' }, 90],
  ['a period', { period: 'day' }, 99],
])(
  'write-back keeps apart what was spent on the two sides of the edge of %s',
  async (_, options, remaining) => {
    const world = new World();
    world.now = 86_400_000 - 3000;
    const limiter = world.limiter({ limit: 100, timeout: '100ms', ...options });
    await world.settle(limiter.peek('k'));
    await world.run(2400);
    world.isDown = true;
    await burst(world, limiter, 1, { cost: 0 });
    await world.run(100);
    expect(allowed(await burst(world, limiter, 10))).toBe(10);
    await world.run(600);
    expect(allowed(await burst(world, limiter, 1))).toBe(1);
    world.isDown = false;
    await world.run(7000);
    expect(await world.settle(limiter.peek('k'))).toMatchObject({ remaining, degraded: false });
  },
);

test.each([4, 20])(
  'under steady traffic, write-back moves only a few round trips of %i ms past midnight',
  async (latencyMs) => {
    const world = new World({ latencyMs });
    world.now = 86_400_000 - 3000;
    const limiter = world.limiter({ limit: 1e6, period: 'day', timeout: '100ms' });
    await world.settle(limiter.peek('k'));
    world.isDown = true;
    for (; world.now < 86_400_100; await world.run(2)) void limiter.consume('k');
    world.isDown = false;
    await world.run(2000);
    const used = 1e6 - (await world.settle(limiter.peek('k'))).remaining;
    expect(used).toBeGreaterThanOrEqual(49);
    expect(used).toBeLessThanOrEqual(50 + 2 * latencyMs);
  },
);
