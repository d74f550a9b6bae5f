import { describe, expect, test } from 'vitest';
import { World } from '../strategies/world';

const LIMITS = { tokens: { limit: 1000, window: '1h' }, jobs: { concurrent: 1, hold: '1s' } };
const CLOSED = { code: 'SPILLWAY_CLOSED' };

describe.each([
  ['a shared store', () => ({})],
  ['memory', (world) => ({ store: world.memory })],
])('on %s, close()', (_, storeOption) => {
  function setUp() {
    const world = new World();
    const options = { limits: LIMITS, ...storeOption(world) };
    const sleep = (ms) => new Promise((resolve) => world.after(ms, resolve));
    const look = async () => (await world.settle(other.peek('k'))).limits;
    const [limiter, other] = [world.limiter(options), world.limiter(options)];
    return { world, limiter, sleep, look };
  }

  test('waits for a run, keeps its slot meanwhile, and lets it settle, charge and block', async () => {
    const { world, limiter, sleep, look } = setUp();
    const running = limiter.run('k', async (decision) => {
      await sleep(5000);
      await limiter.settle(decision, { tokens: 600 });
      await limiter.charge('k', { tokens: 7 });
      await limiter.block('another', '1h');
      return 'done';
    });
    await world.run(10);
    const closed = limiter.close();
    await world.run(4000);
    expect((await look()).jobs.remaining).toBe(0);
    await world.settle(closed);
    limiter.crash();
    expect(world.now).toBeLessThan(5100);
    expect(await running).toBe('done');
    expect(await look()).toMatchObject({ tokens: { remaining: 393 }, jobs: { remaining: 1 } });
  });

  test('turns away what waits and what is new, at once', async () => {
    const { world, limiter } = setUp();
    await world.settle(limiter.consume('k'));
    const waiting = [limiter.wait('k'), limiter.run('k', () => {})];
    await world.run(10);
    void limiter.close();
    const calls = [...waiting, limiter.consume('new'), limiter.wait('new'), limiter.run('new', () => {})];
    await Promise.all(calls.map((call) => expect(call).rejects.toMatchObject(CLOSED)));
  });

  test('waits for the slot of a decision that is still on its way', async () => {
    const { world, limiter, sleep, look } = setUp();
    const job = limiter.consume('k').then((decision) => sleep(300).then(() => limiter.release(decision)));
    await world.settle(limiter.close());
    expect(world.now).toBeGreaterThanOrEqual(300);
    await job;
    expect((await look()).jobs.remaining).toBe(1);
  });

  test.each([
    [undefined, 10_000],
    ['2s', 2000],
    ['0s', 0],
  ])('with a maxWait of %s gives up after %i ms, and then no change is taken', async (maxWait, waitMs) => {
    const { world, limiter, look } = setUp();
    const decision = await world.settle(limiter.consume('k'));
    const closedAt = world.now;
    await world.settle(limiter.close({ maxWait }));
    expect(world.now - closedAt - waitMs).toSatisfy((ms) => ms >= 0 && ms < 10);
    const late = [
      limiter.settle(decision, 9),
      limiter.refund(decision),
      limiter.release(decision),
      limiter.charge('k', 1),
    ];
    await Promise.all(late.map((call) => expect(call).rejects.toMatchObject(CLOSED)));
    await world.run(1000);
    expect(await look()).toMatchObject({ tokens: { remaining: 999 }, jobs: { remaining: 1 } });
  });

  test('may be called again with less patience, and a run that outlasts it keeps its result', async () => {
    const { world, limiter, sleep } = setUp();
    const running = limiter.run('k', () => sleep(3000).then(() => 'done'));
    await world.run(10);
    await world.settle(Promise.all([limiter.close(), limiter.close({ maxWait: '1s' })]));
    expect(world.now).toBeLessThan(1100);
    expect(await world.settle(running)).toBe('done');
  });

  test('changes nothing if its options are wrong', async () => {
    const { world, limiter } = setUp();
    await expect(limiter.close({ maxWait: 10 })).rejects.toThrow(/maxWait must be/);
    await expect(limiter.close({ timeout: '1s' })).rejects.toThrow(/timeout/);
    expect((await world.settle(limiter.consume('k'))).allowed).toBe(true);
  });
});

test('close() in an outage takes one timeout, and logs what the store has not been charged', async () => {
  const world = new World();
  const log = [];
  const limiter = world.limiter({
    limit: 9,
    window: '1h',
    logger: { warn() {}, error: (line) => log.push(line) },
  });
  world.isDown = true;
  await world.settle(Promise.all(['a', 'b'].map((key) => limiter.consume(key))));
  await world.settle(limiter.close());
  expect(world.now).toBeLessThan(2100);
  expect(log.at(-1)).toMatch(/closed in an outage; 2 charges/);
});
