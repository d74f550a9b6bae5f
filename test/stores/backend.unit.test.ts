// The store of `createStore`, on a simulated clock and network.

import { sync } from 'spillway';
import { describe, expect, test } from 'vitest';
import { allowed, fleetOf, times } from '../quotas/support.js';
import { World } from '../strategies/world';
import ROWS from './rows-version-1.js';

const ROOMY = { limit: 1e6, window: '1h' };
const worldOf = (options = {}) => new World({ onBackend: true, ...options });
const usedOf = async (world, key = 'k') =>
  1e6 - (await world.settle(world.limiter(ROOMY).peek(key))).remaining;

/** Has a limiter call without a pause until `until`, and gives what it met. */
async function callUntil(world, limiter, until, keyOf = () => 'k') {
  const met = { calls: 0, degraded: 0, longestMs: 0 };
  for (; world.now < until; met.calls++) {
    const askedAt = world.now;
    met.degraded += (await limiter.consume(keyOf(met.calls))).degraded;
    met.longestMs = Math.max(met.longestMs, world.now - askedAt);
  }
  return met;
}

test('each permit counts once, though reads and writes are lost, repeated and late', async () => {
  for (let seed = 1; seed <= 15; seed++) {
    const world = worldOf({ seed, latencyMs: 4, repeats: 0.3 });
    const fleet = await fleetOf(world, 3, { ...ROOMY, timeout: '100ms', stats: true });
    world.loss = 0.05;
    const kept = [];
    for (let i = 0; i < 300; i++, await world.run(10)) {
      const limiter = fleet[i % 3];
      const spend = async (decision) => (i % 5 > 0 ? 3 : limiter.refund(decision, 2).then(() => 1));
      kept.push(limiter.consume('k', { cost: 3 }).then(spend));
    }
    const spent = (await world.settle(Promise.all(kept))).reduce((sum, permits) => sum + permits);
    world.loss = 0;
    await world.run(3000);
    expect(fleet.some((limiter) => limiter.stats().degraded > 0)).toBe(true);
    expect(await usedOf(world), `seed ${seed}`).toBe(spent);
  }
});

describe('on a hot key', () => {
  test('20 instances take turns, and one that is 30 times as far gets its turns too', async () => {
    const world = worldOf();
    const fleet = [30, ...Array(19).fill(1)].map((latencyMs) => world.process({ latencyMs }).limiter(ROOMY));
    const [far, ...near] = await world.settle(Promise.all(fleet.map((it) => callUntil(world, it, 4000))));
    const counts = near.map(({ calls }) => calls);
    expect(Math.min(...counts)).toBeGreaterThan(0.7 * Math.max(...counts));
    expect(far.calls).toBeGreaterThan(5);
    for (const { degraded, longestMs } of [far, ...near])
      expect([degraded, longestMs < 700]).toEqual([0, true]);
    expect(await usedOf(world)).toBe(counts.reduce((sum, calls) => sum + calls, far.calls));
  });

  test('one that writes from memory without a pause does not shut out another', async () => {
    const world = worldOf();
    const [near, far] = [0.5, 10].map((latencyMs) => world.process({ latencyMs }).limiter(ROOMY));
    const busy = callUntil(world, near, 3000);
    await world.run(500);
    const met = await world.settle(callUntil(world, far, 3000));
    await world.settle(busy);
    expect([met.degraded, met.calls > 10, met.longestMs < 300]).toEqual([0, true, true]);
  });

  test('nor does one that also makes new keys, and so is always sweeping', async () => {
    const world = worldOf();
    const [near, far] = [2, 6].map((latencyMs) => world.process({ latencyMs }).limiter(ROOMY));
    const busy = times(31, (i) => callUntil(world, near, 3000, (call) => (i === 0 ? 'k' : `${i}-${call}`)));
    await world.run(500);
    const met = await world.settle(callUntil(world, far, 3000));
    await world.settle(busy);
    expect([met.degraded, met.longestMs < 300]).toEqual([0, true]);
  });

  test.each([
    ['commits take 300 ms', 300, 1],
    ['one is 300 ms away', 0, 300],
  ])('each gets its turns though %s', async (_, commitMs, farMs) => {
    const world = worldOf();
    world.commitMs = commitMs;
    const fleet = [farMs, 10].map((latencyMs) => world.process({ latencyMs }).limiter(ROOMY));
    for (const met of await world.settle(Promise.all(fleet.map((it) => callUntil(world, it, 15_000)))))
      expect([met.degraded, met.longestMs < 4000]).toEqual([0, true]);
  });

  test('one that dies in the queue holds the others up for a moment', async () => {
    for (let seed = 1; seed <= 5; seed++) {
      const world = worldOf({ seed });
      const [dying, ...others] = await fleetOf(world, 6, ROOMY);
      const until = world.now + 1000;
      void callUntil(world, dying, until);
      world.after(300, dying.crash);
      const met = await world.settle(Promise.all(others.map((it) => callUntil(world, it, until))));
      expect(Math.max(...met.map(({ longestMs }) => longestMs))).toBeLessThan(200);
    }
  });
});

test('a busy instance whose keys are its own takes about one round trip a decision', async () => {
  const world = worldOf();
  const { calls } = await world.settle(callUntil(world, world.limiter(ROOMY), 2000, (i) => `k${i % 50}`));
  expect(world.calls / calls).toBeLessThan(1.1);
});

test('a backend that refuses every write is an outage, and says so', async () => {
  const world = worldOf();
  const errors = [];
  world.backend.write = () => false;
  const limiter = world.limiter({ ...ROOMY, logger: { warn() {}, error: (line) => errors.push(line) } });
  expect((await world.settle(limiter.consume('k'))).degraded).toBe(true);
  expect(errors[0]).toMatch(/refused \d+ writes in a row/);
});

test('the table stays flat while keys change, and some come back', async () => {
  const world = worldOf({ latencyMs: 10 });
  const fleet = await fleetOf(world, 3, { limit: 5, window: '1s' });
  const sizes = [];
  for (let i = 0; i < 300; i++, await world.run(50)) {
    void times(50, (j) => fleet[i % 3].consume(`${world.random()}-${j}`));
    void times(5, () => fleet[i % 3].consume(`${Math.floor(200 * world.random()) / 200}`));
    sizes.push(world.backend.rows.size);
  }
  // About 1,400 rows are live at a time.
  expect(Math.max(...sizes)).toBeLessThan(2 * 1400);
});

test('a row that is not ours counts as a new key', async () => {
  const world = worldOf();
  const limiter = world.limiter({ limit: 2, window: '1h' });
  const far = Date.UTC(2040, 0);
  for (const value of [
    '',
    '%',
    'null',
    '[1]',
    `[1,${far},null]`,
    `[1,${far},[9,0,0,0,0,0,0,0,0,0]]`,
    `[2,${far},[]]`,
  ]) {
    for (const key of ['simulated:k', '#head:', '#sweep:', '#member:x', '#turn:9'])
      world.backend.rows.set(`spillway/${key}`, value);
    await world.run(1100);
    expect(await world.settle(limiter.consume('k')), value).toMatchObject({ remaining: 1, degraded: false });
  }
});

test('a table stays bounded though each new key sorts after all the others', async () => {
  const world = worldOf();
  const limiter = world.limiter({ limit: 5, window: '2s' });
  let mostRows = 0;
  for (let step = 0; step < 200; step++) {
    await world.settle(times(200, (i) => limiter.consume(1e6 + 200 * step + i)));
    await world.run(200);
    mostRows = Math.max(mostRows, world.backend.rows.size);
  }
  // About 2,000 of the 40,000 are live at a time.
  expect(mostRows).toBeLessThan(10_000);
});

test('a new instance reads more controls than fit a page', async () => {
  const world = worldOf();
  const limiter = world.limiter(ROOMY);
  await world.settle(times(4500, (i) => limiter.block(i, '1h')));
  await world.settle(times(100, (i) => limiter.unblock(i)));
  expect(await world.settle(world.limiter(ROOMY).blocks())).toHaveLength(4400);
});

describe('an instance that has no traffic', () => {
  async function asleep(options = {}) {
    const world = worldOf();
    const fleet = await fleetOf(world, 2, { limit: 300, window: '1h', stats: true, ...options });
    await world.settle(fleet[0].block('blocked', '1d'));
    await world.settle(fleet[0].consume('k', { cost: 200 }));
    await world.run(20_000);
    const { calls } = world;
    await world.run(20_000);
    return { world, fleet, callsMade: world.calls - calls };
  }

  test('makes no call, and knows of what changed as soon as it is used again', async () => {
    const { world, fleet, callsMade } = await asleep();
    expect(callsMade).toBe(0);
    await world.settle(fleet[0].override('k', { limit: 500 }));
    expect(await world.settle(fleet[1].consume('k'))).toMatchObject({ limit: 500, remaining: 299 });
  });

  test('does not refuse under the only override, which has been removed', async () => {
    const world = worldOf();
    const fleet = await fleetOf(world, 2, ROOMY);
    await world.settle(fleet[0].override('k', { limit: 0 }));
    await world.run(20_000);
    await world.settle(fleet[0].override('k', null));
    expect((await world.settle(fleet[1].consume('k'))).allowed).toBe(true);
  });

  test.each([false, true])('keeps its controls after more than a day (store down: %s)', async (isDown) => {
    const world = worldOf({ latencyMs: 10 });
    const [limiter] = await fleetOf(world, 1, ROOMY);
    await world.settle(limiter.override('k', { limit: 0 }));
    await world.run(20_000);
    world.skip(25 * 3_600_000);
    world.isDown = isDown;
    const decisions = [];
    for (let i = 0; i < 1500; i++, await world.run(2)) decisions.push(limiter.consume('k'));
    expect(allowed(await world.settle(Promise.all(decisions)))).toBe(0);
  });

  test('does not bring back a block that was lifted days ago, though it wakes in an outage', async () => {
    const world = worldOf({ latencyMs: 10 });
    const [sleeper, other] = await fleetOf(world, 2, ROOMY);
    await world.settle(sleeper.block('k', '30d'));
    await world.run(20_000);
    await world.settle(other.unblock('k'));
    await world.run(20_000);
    world.skip(50 * 3_600_000);
    world.isDown = true;
    world.after(3300, () => (world.isDown = false));
    for (let i = 0; i < 3000; i++, await world.run(2)) void sleeper.consume('k');
    expect(await world.settle(world.limiter(ROOMY).blocks())).toEqual([]);
  });

  test('learns of a lifting before it refuses from its cache', async () => {
    const { world, fleet } = await asleep({
      limit: undefined,
      window: undefined,
      limits: { a: { ...ROOMY, key: (key) => `eu:${key}` } },
    });
    await world.settle(fleet[0].unblock('blocked'));
    expect((await world.settle(fleet[1].consume('blocked'))).allowed).toBe(true);
  });

  test('is still counted in an outage, and writes back what it admits', async () => {
    const { world, fleet } = await asleep();
    await world.settle(fleet[0].consume('other'));
    await world.run(8000);
    world.isDown = true;
    const admitted = await world.settle(Promise.all(fleet.map((it) => times(300, () => it.consume('new')))));
    expect(admitted.map(allowed)).toEqual([150, 150]);
    await world.run(20_000);
    world.isDown = false;
    await world.run(2000);
    expect((await world.settle(world.limiter({ limit: 300, window: '1h' }).peek('new'))).remaining).toBe(0);
  });

  test('goes on beating if its strategy divides the limit among the instances', async () => {
    expect((await asleep({ strategy: sync() })).callsMade).toBeGreaterThan(0);
  });
});

test('opens the rows of version 1', async () => {
  // The seed that wrote them would give the same ids again.
  const world = worldOf({ seed: 2 });
  for (const [key, value] of ROWS) world.backend.rows.set(key, value);
  await world.run(30_000);
  const limiter = world.limiter({ name: 'my api', limits: { renamed: { limit: 10, window: '1m' } } });
  const peek = (key) => world.settle(limiter.peek(key));
  expect(await peek("it's é")).toMatchObject({ remaining: 5, resetMs: expect.closeTo(40_000, -3) });
  expect(await peek('한'.repeat(100))).toMatchObject({ remaining: 9 });
  expect(await peek('vip')).toMatchObject({ limit: 50 });
  expect(await world.settle(limiter.blocks())).toMatchObject([{ key: 'bad', kind: 'block' }]);
  expect((await peek('bad')).retryAfterMs).toBeGreaterThan(3_500_000);
});
