// Controls are made on any instance while the network and the store misbehave. In the end all agree on the newest.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fleetOf, STRATEGIES } from '../quotas/support.js';
import { World } from '../strategies/world';

const SIZE = 3;
const KEYS = ['a', 'b'];
const OPTIONS = { limit: 1000, window: '1h', timeout: '100ms' };
const ACTS = {
  block: (limiter, key) => limiter.block(key, '1d'),
  unblock: (limiter, key) => limiter.unblock(key),
  reset: (limiter, key) => limiter.reset(key),
  override: (limiter, key, limit) => limiter.override(key, { limit }),
  remove: (limiter, key) => limiter.override(key, null),
};
const FAULTS = ['cut', 'mend', 'flush', 'replicate', 'promote'];

const steps = fc.array(
  fc.record({
    what: fc.constantFrom(...Object.keys(ACTS), 'block', 'override', ...FAULTS),
    who: fc.nat(SIZE - 1),
    key: fc.constantFrom(...KEYS),
    // Acts of instances that cannot see each other are ordered by their guesses at the store's clock.
    gapMs: fc.constantFrom(10, 10, 60, 700, 2500),
  }),
  { minLength: 10, maxLength: 30 },
);

/** What an instance makes of each key, with the store and without it. */
async function viewOf(world, limiter) {
  const listed = (await world.settle(limiter.blocks())).map(({ key }) => key);
  const decisions = await world.settle(Promise.all(KEYS.map((key) => limiter.peek(key))));
  return decisions.map(({ allowed, limit }, i) => ({
    isBlocked: !allowed,
    isListed: listed.includes(KEYS[i]),
    limit,
  }));
}

test.each([
  ['exact', false],
  ['sync', false],
  ['exact', true],
])('under %s(), every instance ends up with the newest act (on a backend: %s)', (name, onBackend) =>
  fc.assert(
    fc.asyncProperty(fc.nat(), steps, async (seed, steps) => {
      const world = new World({ seed, latencyMs: 4, repeats: 0.2, onBackend });
      const options = { ...OPTIONS, strategy: STRATEGIES[name]() };
      const fleet = await fleetOf(world, SIZE, options);
      const expected = KEYS.map(() => ({ isBlocked: false, isListed: false, limit: OPTIONS.limit }));
      let promote;
      world.loss = 0.05;
      for (const [i, { what, who, key, gapMs }] of steps.entries()) {
        await world.run(gapMs);
        if (what === 'cut' || what === 'mend') fleet[who].process.isCutOff = what === 'cut';
        else if (what === 'flush') world.empty();
        else if (what === 'replicate') promote = world.replicate(['simulated'], KEYS);
        else if (what === 'promote') promote = void promote?.();
        else {
          await world.settle(ACTS[what](fleet[who], key, 2000 + i).catch(() => {}));
          const own = expected[KEYS.indexOf(key)];
          if (what === 'override' || what === 'remove')
            own.limit = what === 'remove' ? OPTIONS.limit : 2000 + i;
          else own.isBlocked = own.isListed = what === 'block';
        }
      }
      world.loss = 0;
      for (const { process } of fleet) process.isCutOff = false;
      await world.run(6000);
      const all = [...fleet, world.limiter(options)];
      for (const limiter of all) expect(await viewOf(world, limiter)).toEqual(expected);
      world.isDown = true;
      for (const limiter of all) expect(await viewOf(world, limiter)).toEqual(expected);
    }),
    { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 60), endOnFailure: true },
  ),
);

test('a failover that keeps a late block in the list, and loses it from the usage, is noticed', async () => {
  const world = new World({ latencyMs: 4 });
  const [limiter] = await fleetOf(world, 1, OPTIONS);
  limiter.process.isCutOff = true;
  await expect(world.settle(limiter.block('a', '1d'))).rejects.toThrow('not answering');
  limiter.process.isCutOff = false;
  while (!world.hasControls) await world.run(0.25);
  const promote = world.replicate(['simulated'], KEYS);
  await world.run(100);
  promote();
  await world.run(3000);
  expect((await world.settle(world.limiter(OPTIONS).peek('a'))).allowed).toBe(false);
});

/** For how long each of two instances, and a new one, lists and refuses a key, to the nearest hour. */
async function hoursBlocked(world, fleet, options) {
  await world.run(5000);
  const hours = [];
  for (const limiter of [...fleet, world.limiter(options)]) {
    const [listed] = await world.settle(limiter.blocks());
    const { retryAfterMs } = await world.settle(limiter.peek('a'));
    hours.push(...[listed?.remainingMs ?? 0, retryAfterMs].map((ms) => Math.round(ms / 3_600_000)));
  }
  return new Set(hours);
}

describe.each([
  ['a counted key', OPTIONS],
  [
    'a mapped key',
    { timeout: '100ms', limits: { a: { limit: 9, window: '1s', key: (key) => `eu:${key}` } } },
  ],
])('on %s', (_, options) => {
  test.each([
    ['1s', '1d'],
    ['1h', '1d'],
    ['1d', '1h'],
  ])(
    'a block of %s from an instance that was cut off, and one of %s, come to the longer',
    async (late, other) => {
      for (const isLateFirst of [true, false]) {
        const world = new World();
        const fleet = await fleetOf(world, 2, options);
        fleet[0].process.isCutOff = true;
        const acts = [() => fleet[0].block('a', late).catch(() => {}), () => fleet[1].block('a', other)];
        for (const act of isLateFirst ? acts : acts.reverse()) await world.settle(act());
        await world.run(2000);
        fleet[0].process.isCutOff = false;
        expect(await hoursBlocked(world, fleet, options)).toEqual(new Set([24]));
      }
    },
  );

  test('two blocks at once come to the longer', async () => {
    for (let seed = 0; seed < 8; seed++) {
      const world = new World({ seed, latencyMs: 4 });
      const fleet = await fleetOf(world, 2, options);
      await world.settle(Promise.all([fleet[0].block('a', '1s'), fleet[1].block('a', '1d')]));
      expect(await hoursBlocked(world, fleet, options)).toEqual(new Set([24]));
    }
  });

  test.each(['an outage', 'a lossy failover'])(
    'an unblock and a shorter block hold through %s',
    async (fault) => {
      const world = new World();
      const fleet = await fleetOf(world, 2, options);
      await world.settle(fleet[0].block('a', '1d'));
      const promote = world.replicate(['simulated'], KEYS);
      world.isDown = fault === 'an outage';
      await world.settle(fleet[0].unblock('a').catch(() => {}));
      await world.settle(fleet[0].block('a', '2h').catch(() => {}));
      if (!world.isDown) promote();
      world.isDown = false;
      expect(await hoursBlocked(world, fleet, options)).toEqual(new Set([2]));
    },
  );
});
