import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { World } from '../strategies/world';

describe.each(['memory', 'a shared store'])('on %s', (store) => {
  function setUp(options) {
    const world = new World();
    const limiter = world.limiter({ ...options, ...(store === 'memory' && { store: world.memory }) });
    const served = [];
    const wait = (name, key, options) =>
      limiter
        .wait(key, options)
        .then(({ allowed }) => served.push([name, allowed, Math.floor(world.now / 100) * 100]));
    const timeOf = (name) => served.find(([each]) => each === name)?.[2];
    return { world, limiter, served, wait, timeOf };
  }

  const SHARED = { limits: { all: { limit: 2, window: '1s', key: () => 'all' } } };

  test.each([
    ['one key', { limit: 2, window: '1s' }, () => 'k'],
    ['keys that share a limit', SHARED, (i) => `k${i}`],
    ['a few such keys', SHARED, (i) => `k${i % 3}`],
  ])(
    'urgent calls behind 100 others take the next permits, and none lies idle: %s',
    async (_, options, keyOf) => {
      const { world, limiter, served, wait, timeOf } = setUp(options);
      const waits = Array.from({ length: 100 }, (_, i) => wait(i, keyOf(i)));
      await world.run(500);
      expect(limiter.stats().waiting).toBe(98);
      waits.push(
        ...['a', 'b', 'c'].map((name) => wait(name, keyOf(100), { priority: name === 'c' ? 2 : 1 })),
      );
      await world.settle(Promise.all(waits));
      expect(['c', 'a', 'b'].map(timeOf)).toEqual([1000, 1000, 2000]);
      expect(Math.floor(served.at(-1)[2] / 1000)).toBe(51);
      expect(limiter.stats().waiting).toBe(0);
    },
  );

  test.each([() => 'k', (i) => `k${i}`])('an urgent run takes the next slot', async (keyOf) => {
    const { world, limiter } = setUp({ limits: { open: { concurrent: 1, key: () => 'all' } } });
    const order = [];
    const work = (name) => () => order.push(name) && new Promise((done) => world.after(100, done));
    const runs = [0, 1, 2, 3].map((i) => limiter.run(keyOf(i), work(i)));
    await world.run(150);
    runs.push(limiter.run(keyOf(9), work('urgent'), { priority: 1 }));
    await world.settle(Promise.all(runs));
    expect(order).toEqual([0, 1, 'urgent', 2, 3]);
  });

  test('an urgent call that fits need not wait behind a dear one', async () => {
    const { world, wait, timeOf } = setUp({ limit: 3, window: '1s' });
    const waits = [wait('first', 'k', { cost: 2 }), wait('dear', 'k', { cost: 2 })];
    await world.run(300);
    await world.settle(Promise.all([...waits, wait('urgent', 'k', { priority: 1 })]));
    expect(['urgent', 'dear'].map(timeOf)).toEqual([300, 1000]);
  });

  const BUCKET = {
    limits: { all: { limit: 10, window: '1s', algorithm: 'token-bucket', key: () => 'all' } },
  };

  test('calls on new keys do not take what an urgent one waits for', async () => {
    const { world, limiter, served, wait } = setUp(BUCKET);
    await world.settle(limiter.consume('k', { cost: 10 }));
    void wait('urgent', 'u', { priority: 1, cost: 3 });
    for (let i = 0; i < 10; i++) await world.run(50).then(() => void wait(i, `k${i}`, { maxWait: '200ms' }));
    expect(served.find(([, allowed]) => allowed)).toEqual(['urgent', true, 300]);
  });

  test('one that gives up behind an urgent line is refused by the limit that they share', async () => {
    const { world, limiter } = setUp({ limits: { own: { limit: 9, window: '1m' }, ...SHARED.limits } });
    await world.settle(limiter.consume('k', { cost: 2 }));
    void limiter.wait('u', { priority: 1 });
    await world.run(50);
    const waits = [{ maxWait: '100ms' }, { maxWait: '100ms', cost: { all: 0 } }].map((it, i) =>
      limiter.wait(i, it),
    );
    expect(await world.settle(Promise.all(waits))).toMatchObject([
      { allowed: false, limit: 2, used: 2, limits: { own: { allowed: true } } },
      { allowed: true },
    ]);
  });

  test('an impatient call among urgent ones passes if there is room', async () => {
    const { world, served, wait } = setUp({ limit: 9, window: '1s' });
    await world.settle(
      Promise.all([{ priority: 1 }, { maxWait: '0s' }, { priority: 1 }].map((it) => wait(0, 'k', it))),
    );
    expect(served.map(([, allowed]) => allowed)).toEqual([true, true, true]);
  });

  test('lines that were waiting for a limit of their own let an urgent one go first', async () => {
    const { world, wait, timeOf } = setUp({ limits: { own: { limit: 1, window: '1s' }, ...SHARED.limits } });
    for (const key of 'ababab') void wait(key, key);
    await world.run(500);
    await world.settle(wait('urgent', 'u', { priority: 1 }));
    expect(timeOf('urgent')).toBe(1000);
  });

  test('an urgent call that joins a line does not hand its permit to the next line', async () => {
    const { world, limiter, served, wait } = setUp(BUCKET);
    await world.settle(limiter.consume('k', { cost: 10 }));
    for (const [key, cost] of Object.entries({ a: 10, b: 3 }))
      await world.run(5).then(() => void wait(key, key, { cost }));
    await world.run(340);
    await world.settle(wait('urgent', 'a', { cost: 3, priority: 1 }));
    expect(served).toEqual([['urgent', true, 300]]);
  });

  test('maxWait holds while higher calls keep coming', async () => {
    const { world, limiter, wait, timeOf } = setUp({ concurrent: 1 });
    await world.settle(limiter.consume('k'));
    void wait('patient', 'k');
    void wait('low', 'k', { maxWait: '200ms' });
    for (let i = 0; i < 1600; i++) await world.run(0.25).then(() => void wait(i, 'k', { priority: 1 + i }));
    expect(timeOf('low')).toBe(200);
  });

  test('maxWait counts only those that are ahead', async () => {
    const { world, served, wait } = setUp({ limit: 1, window: '1s' });
    const waits = Array.from({ length: 10 }, (_, i) => wait(i, 'k'));
    await world.run(300);
    for (const name of ['a', 'b', 'c']) waits.push(wait(name, 'k', { priority: 1, maxWait: '2s' }));
    await world.settle(Promise.all(waits));
    expect(served.filter(([name]) => name > '9')).toEqual([
      ['c', false, 300],
      ['a', true, 1000],
      ['b', true, 2000],
    ]);
  });

  test('a full line has room for a call that outranks it', async () => {
    const { world, limiter, served, wait } = setUp({ limit: 1, window: '1s' });
    await world.settle(limiter.consume('k'));
    const batch = Promise.allSettled(Array.from({ length: 10_000 }, () => limiter.wait('k')));
    await world.run(100);
    await world.settle(Promise.all([wait('late', 'k'), wait('urgent', 'k', { priority: 1 })]));
    expect(served).toEqual([
      ['late', false, 100],
      ['urgent', true, 1000],
    ]);
    await world.settle(Promise.all([limiter.close(), batch]));
  });

  test('whatever the keys and priorities, no call is served while a higher one has been waiting', async () => {
    const calls = fc.array(fc.record({ key: fc.nat(3), priority: fc.integer({ min: -1, max: 2 }) }), {
      maxLength: 15,
    });
    const property = fc.asyncProperty(calls, fc.integer({ min: 1, max: 3 }), async (calls, limit) => {
      const { world, limiter, served, wait } = setUp({ limits: { all: { ...SHARED.limits.all, limit } } });
      await world.settle(limiter.consume('k', { cost: limit }));
      const waits = calls.map(({ key, priority }) => wait(priority, `k${key}`, { priority }));
      await world.settle(Promise.all(waits));
      const inTurn = served.map(([priority, , at]) => [Math.floor(at / 1000), priority]);
      const expected = calls.map(({ priority }) => priority).sort((a, b) => b - a);
      expect(inTurn.sort((a, b) => a[0] - b[0] || b[1] - a[1])).toEqual(
        expected.map((priority, i) => [1 + Math.floor(i / limit), priority]),
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 150 });
  });

  test.each([Number.NaN, '1', true])('a priority of %j is an error', async (priority) => {
    await expect(setUp(SHARED).limiter.wait('k', { priority })).rejects.toThrow('priority must be a number');
  });
});
