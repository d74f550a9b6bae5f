// The default failure policy, write-back and recovery, on a fake clock.
import { describe, expect, it } from 'vitest';
import { split } from '../../packages/core/src/index';
import { World } from './world';

const ALGORITHMS = ['sliding-log', 'sliding-window', 'token-bucket', 'fixed-window'];
const passed = (decisions) => decisions.filter(({ allowed }) => allowed).length;

async function fleetOf(size, options, worldOptions = {}) {
  const world = new World(worldOptions);
  const fleet = Array.from({ length: size }, () => world.limiter({ limit: 100, window: '1d', ...options }));
  for (const limiter of fleet) void limiter.peek('hello');
  await world.run(1000);
  const burst = (limiter, count, key = 'k') =>
    world.settle(Promise.all(Array.from({ length: count }, () => limiter.consume(key))));
  const remaining = async (key = 'k') => (await world.settle(fleet[0].peek(key))).remaining;
  return { world, fleet, burst, remaining };
}

describe("'estimate' starts from", () => {
  it('a share of the limit, on an instance that was idle when the store died', async () => {
    const { world, fleet, burst } = await fleetOf(2, { limit: 100, window: '10m' });
    world.isDown = true;
    await world.run(60_000);
    const askedAt = world.now;
    expect(passed(await burst(fleet[0], 100))).toBe(50);
    expect(world.now - askedAt).toBe(1000);
  });

  it('a share of what the store last said was left', async () => {
    const { world, fleet, burst } = await fleetOf(2);
    await burst(fleet[0], 79);
    world.isDown = true;
    expect(passed(await burst(fleet[0], 100))).toBe(11);
  });

  it('a tenth of the limit, on an instance that has never met its fleet', async () => {
    const { world, burst } = await fleetOf(0);
    world.isDown = true;
    expect(passed(await burst(world.limiter({ limit: 1000, window: '1d' }), 200))).toBe(100);
  });

  it('one request, if that costs more than the share', async () => {
    const { world, fleet } = await fleetOf(20);
    world.isDown = true;
    const consume = () => world.settle(fleet[0].consume('k', { cost: 40 }));
    expect([(await consume()).allowed, (await consume()).allowed]).toEqual([true, false]);
  });
});

it('tells a client that only caution refuses to retry within a second, and lets it in once it has earned that', async () => {
  const { world, fleet, burst } = await fleetOf(5, { limit: 10, window: '1m' });
  world.isDown = true;
  expect((await burst(fleet[0], 4))[3]).toMatchObject({ allowed: false, retryAfterMs: 1000 });
  await world.run(4500);
  const [{ allowed, retryAfterMs }] = await burst(fleet[0], 1);
  await world.run(retryAfterMs - 2);
  expect([allowed, passed(await burst(fleet[0], 1))]).toEqual([false, 0]);
  await world.run(2);
  expect(passed(await burst(fleet[0], 2))).toBe(1);
});

it('tells a key that is known to be spent how long it must wait', async () => {
  const { world, fleet, burst } = await fleetOf(5, { limit: 5, window: '15m' });
  await burst(fleet[0], 5);
  world.isDown = true;
  const [{ allowed, retryAfterMs }] = await burst(fleet[0], 1);
  expect([allowed, retryAfterMs > 170_000]).toEqual([false, true]);
});

it('admits no more than the limit in a window, however much a key has earned', async () => {
  const { world, fleet, burst } = await fleetOf(5, { limit: 10, window: '1s' });
  world.isDown = true;
  await burst(fleet[0], 1, 'other');
  await world.run(5000);
  expect(passed(await burst(fleet[0], 100))).toBe(10);
});

it('writes back each permit at the time that it was spent', async () => {
  const { world, fleet, burst, remaining } = await fleetOf(1, { window: '10s' });
  world.isDown = true;
  await burst(fleet[0], 30);
  await world.run(3000);
  await burst(fleet[0], 7);
  world.isDown = false;
  await world.run(5900);
  expect(await remaining()).toBe(63);
  await world.run(200);
  expect(await remaining()).toBe(93);
});

it('writes back to a bucket what time has not refilled', async () => {
  const { world, fleet, burst, remaining } = await fleetOf(1, { algorithm: 'token-bucket', window: '100s' });
  world.isDown = true;
  for (let i = 0; i < 10; i++, await world.run(1000)) await burst(fleet[0], 4);
  world.isDown = false;
  await world.run(1500);
  // 40 were spent, and 12.5 s have refilled 12.
  expect(await remaining()).toBe(72);
});

it.each(ALGORITHMS)('under %s, the store ends with what was admitted and not refunded', async (algorithm) => {
  for (let seed = 1; seed <= 8; seed++) {
    const { world, fleet, remaining } = await fleetOf(
      3,
      { algorithm, limit: 1000, window: '366d' },
      { seed, latencyMs: 10 },
    );
    const held = [];
    let degraded = 0;
    // Calls vanish before they are applied and after, write-backs and recalls among them.
    world.loss = 0.25;
    for (let i = 0; i < 200; i++, await world.run(60)) {
      if (world.random() < 0.05) world.isDown = !world.isDown;
      const limiter = fleet[i % 3];
      limiter.consume('k').then((decision) => {
        if (decision.allowed) held.push(() => limiter.refund(decision));
        degraded += decision.degraded;
      });
      if (world.random() < 0.3) held.splice(Math.floor(world.random() * held.length), 1)[0]?.();
    }
    Object.assign(world, { loss: 0, isDown: false });
    await world.run(4000);
    expect(Math.min(degraded, held.length)).toBeGreaterThan(20);
    expect(1000 - (await remaining()), `seed ${seed}`).toBe(held.length);
  }
});

it('lets a refund in an outage make room at once', async () => {
  const { world, fleet, burst } = await fleetOf(5, { limit: 5 });
  const [first] = await burst(fleet[0], 6);
  world.isDown = true;
  await burst(fleet[0], 1, 'other');
  expect(passed(await burst(fleet[0], 1))).toBe(0);
  await world.settle(fleet[0].refund(first));
  expect(passed(await burst(fleet[0], 2))).toBe(1);
});

it.each([100, 1500, 4000, 60_000])(
  'is back within 2 s of an outage of %i ms, with 300 limiters',
  async (ms) => {
    const world = new World();
    const process = world.process();
    const limiters = Array.from({ length: 300 }, (_, i) =>
      process.limiter({ name: `n${i}`, limit: 9, window: '1h' }),
    );
    const consumeEach = () => Promise.all(limiters.map((limiter) => limiter.consume('k')));
    world.isDown = true;
    void consumeEach();
    await world.run(ms);
    world.isDown = false;
    expect(world.calls).toBeLessThanOrEqual(3 + ms / 1000);
    await world.run(1990);
    const decisions = await world.settle(consumeEach());
    expect(new Set(decisions.map(({ remaining, degraded }) => `${remaining} ${degraded}`))).toEqual(
      new Set(['7 false']),
    );
  },
);

it('counts an idle instance again, and tells it of blocks, soon after its heartbeats were lost', async () => {
  const { world, fleet, burst } = await fleetOf(2);
  fleet[1].process.isCutOff = true;
  await world.run(30_000);
  await world.settle(fleet[0].block('blocked', '1h'));
  fleet[1].process.isCutOff = false;
  await world.run(2100);
  world.isDown = true;
  expect([passed(await burst(fleet[0], 100)), passed(await burst(fleet[1], 1, 'blocked'))]).toEqual([50, 0]);
});

it('lets no blocked key through as an outage ends with an empty store', async () => {
  const { world, fleet } = await fleetOf(2, {}, { latencyMs: 20 });
  await world.settle(fleet[0].block('k', '1h'));
  await world.run(1100);
  world.isDown = true;
  world.empty();
  world.after(1500, () => (world.isDown = false));
  const decisions = [];
  for (let i = 0; i < 1000; i++, await world.run(5)) decisions.push(fleet[i % 2].consume('k'));
  const decided = await world.settle(Promise.all(decisions));
  expect([passed(decided), decided[0].degraded, decided.at(-1).degraded]).toEqual([0, true, false]);
});

it('keeps each limiter to its own timeout, on a store that is slower than one of them', async () => {
  const world = new World({ latencyMs: 400 });
  const process = world.process();
  const timed = async (timeout) => {
    const askedAt = world.now;
    const { degraded } = await process
      .limiter({ name: timeout, limit: 5, window: '1m', timeout })
      .consume('k');
    return [degraded, world.now - askedAt];
  };
  const [hasty, patient] = await world.settle(Promise.all([timed('50ms'), timed('5s')]));
  expect([hasty, patient[0]]).toEqual([[true, 50], false]);
});

it("makes no limiter wait for another's longer timeout to join its fleet or to close", async () => {
  const world = new World();
  const process = world.process();
  const options = { limit: 5, window: '1m' };
  process.limiter({ ...options, name: 'patient', timeout: '1m' });
  const limiter = process.limiter({ ...options, strategy: split() });
  world.isDown = true;
  expect((await world.settle(limiter.consume('k'))).degraded).toBe(true);
  expect(world.now).toBeLessThan(1100);
  await world.settle(limiter.close());
  expect(world.now).toBeLessThan(4000);
});

it('takes an override that a later one replaced for no failure of the store', async () => {
  const { world, fleet, remaining } = await fleetOf(1);
  await world.settle(Promise.all([2, 3, 4].map((limit) => fleet[0].override('k', { limit, for: '1h' }))));
  expect(await remaining()).toBe(4);
});

it.each(['100ms', '1s'])(
  'on an isolated host with a timeout of %s, a request waits for one probe at most, however long the silence',
  async (timeout) => {
    const world = new World();
    const limiter = world.process({ isolated: true }).limiter({ limit: 1000, window: '1h', timeout });
    world.isDown = true;
    for (let i = 0; i < 90; i++, await world.run(1000)) {
      const askedAt = world.now;
      expect((await world.settle(limiter.consume('k'))).degraded).toBe(true);
      expect(world.now - askedAt).toBeLessThan(1100);
    }
  },
);

it('close() writes back after a long silence, though probes have slowed down', async () => {
  const world = new World();
  const options = { limit: 100, window: '1h', timeout: '100ms' };
  const limiter = world.limiter(options);
  world.isDown = true;
  for (let i = 0; i < 10; i++) await world.settle(limiter.consume('k'));
  await world.run(120_000);
  world.isDown = false;
  await world.settle(limiter.close());
  expect((await world.settle(world.limiter(options).peek('k'))).remaining).toBe(90);
});

it('two overrides of one key both reject while the store is silent', async () => {
  const world = new World();
  const limiter = world.limiter({ limit: 100, window: '1h' });
  await world.settle(limiter.peek('k'));
  world.isDown = true;
  const results = await world.settle(
    Promise.allSettled([1, 2].map((limit) => limiter.override('k', { limit }))),
  );
  expect(results.map(({ status }) => status)).toEqual(['rejected', 'rejected']);
});
