import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { World } from '../strategies/world';
import { allowed, fleetOf, STRATEGIES, times } from './support.js';

const HOLD_MS = 2000;
const slots = (concurrent, more = {}) => ({ concurrent, hold: `${HOLD_MS}ms`, timeout: '200ms', ...more });
const freeSlots = async (world, limiter) => (await world.settle(limiter.peek('k'))).remaining;

/** Each instance keeps asking for slots, and holds each for a random time. */
function churn(world, fleet, workers, longestMs) {
  const gauge = { held: 0, peak: 0, granted: 0, isOn: true };
  const pause = (mostMs) => new Promise((resolve) => world.after(1 + world.random() * mostMs, resolve));
  const work = async (limiter) => {
    for (; gauge.isOn; await pause(200)) {
      const decision = await limiter.consume('k');
      if (!decision.allowed) continue;
      gauge.granted++;
      gauge.peak = Math.max(gauge.peak, ++gauge.held);
      await pause(longestMs);
      gauge.held--;
      void limiter.release(decision);
      void limiter.release(decision);
    }
  };
  for (const limiter of fleet) void times(workers, () => work(limiter));
  return gauge;
}

describe('while the store is up', () => {
  test.each([1, 3, 33, 70])('five instances hold %i slots and never more, and lose none', (concurrent) =>
    fc.assert(
      fc.asyncProperty(fc.nat(), async (seed) => {
        const world = new World({ seed, latencyMs: 4 });
        const fleet = Array.from({ length: 5 }, () => world.limiter(slots(concurrent)));
        const gauge = churn(world, fleet, Math.ceil(concurrent / 3), 1.5 * HOLD_MS);
        await world.run(3 * HOLD_MS);
        gauge.isOn = false;
        expect(gauge.peak).toBe(concurrent);
        while (gauge.held > 0) await world.run(50);
        await world.run(20);
        expect(await freeSlots(world, fleet[0])).toBe(concurrent - gauge.held);
      }),
      { numRuns: 2, seed: 17 },
    ),
  );

  test.each([3, 200])(
    '%i slots last as long as their holder, and are free within hold of its death',
    async (count) => {
      const world = new World();
      const [holder, other] = [world.limiter(slots(count)), world.limiter(slots(count))];
      for (let i = 0; i < count; i++) await world.settle(holder.consume('k'));
      for (let i = 0; i < 20; i++) {
        await world.run(HOLD_MS / 7);
        expect(await freeSlots(world, other)).toBe(0);
      }
      holder.crash();
      await world.run(HOLD_MS);
      expect(await freeSlots(world, other)).toBe(count);
    },
  );
});

describe.each([
  [
    'the slot has expired',
    async (world, holder) => {
      holder.process.isCutOff = true;
      await world.run(HOLD_MS);
    },
  ],
  ['a reset', (world, _, other) => world.settle(other.reset('k'))],
  ['the store has lost its data', (world) => world.empty()],
])('after %s', (_, lose) => {
  async function replaced() {
    const world = new World();
    const [holder, other] = [world.limiter(slots(3)), world.limiter(slots(3))];
    const old = await world.settle(holder.consume('k'));
    await world.run(50);
    await lose(world, holder, other);
    await world.run(50);
    expect(allowed(await world.settle(times(2, () => other.consume('k'))))).toBe(2);
    return { world, holder, other, old };
  }

  test("a release frees nobody else's", async () => {
    const { world, holder, other, old } = await replaced();
    holder.process.isCutOff = false;
    await world.settle(times(2, () => holder.release(old)));
    for (let i = 0; i < 20; i++) {
      expect(await freeSlots(world, other)).toBe(1);
      await world.run(HOLD_MS / 7);
    }
  });

  test("a renewal takes the slot again, and frees nobody else's", async () => {
    const { world, holder, other } = await replaced();
    holder.process.isCutOff = false;
    await world.run(HOLD_MS);
    for (let i = 0; i < 20; i++) {
      expect(await freeSlots(world, other)).toBe(0);
      await world.run(HOLD_MS / 7);
    }
  });
});

test.each([40, 200])('%i slots are all counted again within hold of a loss of data', async (count) => {
  const world = new World();
  const holder = world.limiter(slots(count));
  for (let i = 0; i < count; i++)
    await Promise.all([holder.consume('k'), world.run(HOLD_MS / 4 / count + 2)]);
  world.empty();
  await world.run(HOLD_MS);
  for (let i = 0; i < 20; i++) {
    expect(await freeSlots(world, holder)).toBe(0);
    await world.run(HOLD_MS / 7);
  }
});

test('in memory, a slot outlasts hold until it is released', async () => {
  const world = new World();
  const limiter = world.limiter(slots(1, { store: world.memory }));
  const decision = await limiter.consume('k');
  await world.run(5 * HOLD_MS);
  expect(await limiter.consume('k')).toMatchObject({ allowed: false, retryAfterMs: 1000 });
  await limiter.release(decision);
  await world.run(HOLD_MS);
  expect(await freeSlots(world, limiter)).toBe(1);
});

describe('in an outage', () => {
  test.each([
    [3, 5],
    [10, 5],
    [40, 3],
  ])('C = %i slots on N = %i instances grow to C + N × ⌈C / N⌉ at most, and then return', async (c, n) => {
    const world = new World();
    const fleet = await fleetOf(world, n, slots(c));
    // The worst case: every slot is held through the outage, for so long that the last answers say nothing.
    const before = await world.settle(times(c, () => fleet[0].consume('k')));
    world.isDown = true;
    const gauge = churn(world, fleet, c, HOLD_MS);
    await world.run(4 * HOLD_MS);
    expect(gauge.granted).toBeGreaterThan(gauge.peak);
    expect(gauge.peak).toBeLessThanOrEqual(n * Math.ceil(c / n));

    world.isDown = false;
    await world.run(2 * HOLD_MS);
    expect(gauge.held).toBe(0);
    gauge.isOn = false;
    await world.settle(Promise.all(before.map((decision) => fleet[0].release(decision))));
    await world.run(2 * HOLD_MS);
    expect(await freeSlots(world, fleet[1])).toBe(c);
  });

  test('an instance that is cut off alone adds its share at most, while the others use every slot', async () => {
    const world = new World();
    const [lost, other] = await fleetOf(world, 2, slots(4));
    expect(allowed(await world.settle(times(4, () => lost.consume('k'))))).toBe(4);
    lost.process.isCutOff = true;
    await world.run(2 * HOLD_MS);
    const passed = (limiter) => world.settle(times(9, () => limiter.consume('k'))).then(allowed);
    expect([await passed(lost), await passed(other)]).toEqual([2, 4]);
  });

  test("under 'deny', run waits until the store is back", async () => {
    const world = new World();
    const vendor = world.limiter(slots(1, { onStoreFailure: 'deny' }));
    world.isDown = true;
    const ranAt = vendor.run('k', () => world.now, { maxWait: '30s' });
    await world.run(5000);
    world.isDown = false;
    expect(await world.settle(ranAt)).toBeGreaterThan(5000);
  });

  test('a slot taken meanwhile is counted in the store afterwards, until it is released', async () => {
    const world = new World();
    const [holder, other] = await fleetOf(world, 2, slots(4));
    world.isDown = true;
    const decision = await world.settle(holder.consume('k'));
    await world.run(2 * HOLD_MS);
    world.isDown = false;
    await world.run(HOLD_MS);
    expect([decision.degraded, await freeSlots(world, other)]).toEqual([true, 3]);
    await world.settle(holder.release(decision));
    expect(await freeSlots(world, other)).toBe(4);
  });
});

test.each(['lease', 'sync', 'tiered', 'split'])('%s() refuses slots, with the reason', (name) => {
  expect(() => new World().limiter(slots(3, { strategy: STRATEGIES[name]() }))).toThrow(
    `concurrent needs exact(): under ${name}() the store does not see each slot`,
  );
});

test('thirty 100 ms jobs, three at a time on three instances, take little more than a second', async () => {
  const world = new World();
  const fleet = Array.from({ length: 3 }, () => world.limiter({ concurrent: 3 }));
  const job = () => new Promise((resolve) => world.after(100, resolve));
  await world.settle(times(30, (i) => fleet[i % 3].run('k', job)));
  expect(world.now).toBeGreaterThanOrEqual(1000);
  expect(world.now).toBeLessThan(1150);
});
