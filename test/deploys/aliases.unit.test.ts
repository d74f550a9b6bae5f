// A renamed limit finds its count through faults of the store.
import { expect, test } from 'vitest';
import { STRATEGIES } from '../quotas/support.js';
import { World } from '../strategies/world';

const MONTH = { limit: 1000, period: 'month' };
const RENAMED = { limits: { burst: { limit: 500, window: '1s' }, monthly: MONTH } };

async function spentUnderOneLimit(world) {
  const old = world.limiter(MONTH);
  await world.settle(old.charge('k', 600));
  return { old, remaining: async () => (await world.settle(old.peek('k'))).remaining };
}

test.each(['exact', 'lease', 'sync', 'tiered'])(
  'under %s(), its first requests go to the old count',
  async (name) => {
    const world = new World({ latencyMs: 20 });
    const { remaining } = await spentUnderOneLimit(world);
    const next = world.limiter({ ...RENAMED, strategy: STRATEGIES[name]() });
    await world.settle(Promise.all([1, 2, 3].map(() => next.consume('k'))));
    await world.settle(next.close());
    expect(await remaining()).toBe(397);
  },
);

test.each([false, true])(
  'one that starts in an outage writes back to the old count (isolated: %s)',
  async (isolated) => {
    const world = new World();
    const { remaining } = await spentUnderOneLimit(world);
    world.isDown = true;
    const next = world.process({ isolated }).limiter(RENAMED);
    const askedAt = world.now;
    expect(await world.settle(next.consume('k', { cost: 5 }))).toMatchObject({
      allowed: true,
      degraded: true,
    });
    expect(world.now - askedAt).toBe(1000);
    world.isDown = false;
    await world.run(3000);
    await world.settle(next.consume('k'));
    expect(await remaining()).toBe(394);
  },
);

test.each([false, true])(
  'its first request finds the one permit of a new entry (isolated: %s)',
  async (isolated) => {
    const world = new World({ latencyMs: 20 });
    await spentUnderOneLimit(world);
    const next = world
      .process({ isolated })
      .limiter({ limits: { hourly: { limit: 1, window: '1h' }, monthly: MONTH } });
    expect((await world.settle(next.consume('k'))).limits).toMatchObject({
      hourly: { allowed: true },
      monthly: { remaining: 399 },
    });
  },
);

test('a first request that went to the wrong count leaves nothing there, though its reply was lost', async () => {
  const world = new World();
  const [hour, day] = ['1h', '1d'].map((window) => ({ limit: 10, window }));
  const old = world.limiter({ limits: { a: hour, b: day } });
  await world.settle(old.consume('k', { cost: { a: 1, b: 4 } }));
  for (const losesReplies of [false, true]) {
    world.losesReplies = losesReplies;
    const swapped = world.limiter({ limits: { a: day, b: hour } });
    await world.settle(swapped.consume('k', { cost: { a: 2, b: 1 } }));
    world.losesReplies = false;
    await world.run(2000);
  }
  expect((await world.settle(old.peek('k'))).limits).toMatchObject({
    a: { remaining: 7 },
    b: { remaining: 2 },
  });
});

test('an override that is made before the store was ever reached finds its limit', async () => {
  const world = new World();
  const { old } = await spentUnderOneLimit(world);
  world.isDown = true;
  const next = world.limiter(RENAMED);
  await expect(world.settle(next.override('vip', { limit: { monthly: 5 } }))).rejects.toThrow(
    /not answering/,
  );
  world.isDown = false;
  await world.run(4000);
  expect(await world.settle(Promise.all([old, next].map((limiter) => limiter.peek('vip'))))).toMatchObject([
    { limit: 5 },
    { limit: 5 },
  ]);
});

test.each([0, 3000])(
  'an instance that starts %i ms after a flush comes to share the count and the overrides of an idle one',
  async (delayMs) => {
    const world = new World();
    const { old } = await spentUnderOneLimit(world);
    await world.settle(old.close());
    const idle = world.limiter(RENAMED);
    await world.settle(idle.override('k', { limit: { monthly: 700 } }));
    await world.run(10_000);
    world.empty();
    await world.run(delayMs);
    const started = world.limiter(RENAMED);
    for (let i = 0; i < 40; i++, await world.run(100)) await world.settle(started.consume('other'));
    await world.settle(idle.charge('k', { monthly: 10 }));
    expect((await world.settle(started.peek('k'))).limits.monthly.remaining).toBe(690);
  },
);
