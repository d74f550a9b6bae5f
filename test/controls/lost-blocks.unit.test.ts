// A listed block whose usage does not hold it: the store has lost it, or its lifting has yet to be listed.
import { expect, test } from 'vitest';
import { World } from '../strategies/world';

const HOURLY = { limit: 100, window: '1h' };

async function blockedFleet(world, options = {}, host = {}) {
  const processes = [0, 1].map(() => world.process(host));
  const [blocker, other] = processes.map((process) => process.limiter({ ...HOURLY, ...options }));
  await world.settle(blocker.block('k', '1h'));
  await world.settle(other.blocks());
  await world.run(1500);
  return { blocker, other, processes };
}

test.each([false, true])(
  'a request that races an unblock delays it a second at most (isolated: %s)',
  async (isolated) => {
    for (let seed = 1; seed <= 30; seed++) {
      const world = new World({ seed, latencyMs: 4 });
      const { blocker, other } = await blockedFleet(world, {}, { isolated });
      world.after(1, () => other.consume('k'));
      await world.settle(blocker.unblock('k'));
      await world.run(1100);
      expect((await world.settle(other.consume('k'))).allowed, `seed ${seed}`).toBe(true);
    }
  },
);

test("under 'allow', a blocked key waits for a dead store once, and passes", async () => {
  const world = new World();
  const { other } = await blockedFleet(world, { onStoreFailure: 'allow' });
  world.isDown = true;
  const askedAt = world.now;
  expect(await world.settle(other.consume('k'))).toMatchObject({ allowed: true, degraded: true });
  expect(world.now - askedAt).toBeLessThan(1100);
});

test.each(['unblock', 'reset'])('%s rejects each time that it cannot be listed', async (lift) => {
  const world = new World();
  const { blocker, processes } = await blockedFleet(world);
  const applyBatch = world.memory.applyBatch.bind(world.memory);
  world.memory.applyBatch = (operations) => {
    processes[0].isCutOff = true;
    return applyBatch(operations);
  };
  for (let tries = 0; tries < 2; tries++) {
    processes[0].isCutOff = false;
    await expect(world.settle(blocker[lift]('k'))).rejects.toThrow('holds on this instance only');
  }
});

test("a new instance's first request under no limit is refused if its key is blocked", async () => {
  const world = new World();
  await blockedFleet(world, { limit: Infinity });
  const limiter = world.limiter({ ...HOURLY, limit: Infinity });
  expect((await world.settle(limiter.consume('k'))).allowed).toBe(false);
});

test('that request waits for a dead store no longer than its own timeout', async () => {
  const world = new World();
  const process = world.process();
  process.limiter({ ...HOURLY, name: 'patient', timeout: '4s' });
  const limiter = process.limiter({ ...HOURLY, limit: Infinity, timeout: '100ms' });
  world.isDown = true;
  const askedAt = world.now;
  expect((await world.settle(limiter.consume('k'))).allowed).toBe(true);
  expect(world.now - askedAt).toBeLessThan(150);
});

test('an isolate whose requests are under no limit still learns of blocks and liftings', async () => {
  const world = new World();
  const { blocker, other } = await blockedFleet(world, { limit: Infinity }, { isolated: true });
  for (const [change, isAllowed] of [
    [() => blocker.unblock('k'), true],
    [() => blocker.block('k', '1h'), false],
  ]) {
    await world.settle(change());
    await world.run(1500);
    expect((await world.settle(other.consume('k'))).allowed).toBe(isAllowed);
  }
});

test.each([false, true])(
  'resets of one key that overlap all resolve, and soon (isolated: %s)',
  async (isolated) => {
    const world = new World({ latencyMs: 4 });
    const limiter = world.process({ isolated }).limiter(HOURLY);
    const waits = [];
    for (let i = 0; i < 1500; i++, await world.run(1)) {
      const askedAt = world.now;
      waits.push(limiter.reset('k').then(() => world.now - askedAt));
    }
    expect(Math.max(...(await world.settle(Promise.all(waits))))).toBeLessThan(100);
  },
);
