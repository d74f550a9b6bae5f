// Where a ban meets the other controls, in the simulator.
import { expect, test } from 'vitest';
import { World } from '../strategies/world';

const OPTIONS = { limit: 5, window: '1h', timeout: '100ms', ban: { for: '1d' } };

async function spend(world, limiter, times) {
  const allowed = [];
  for (let i = 0; i < times; i++) allowed.push((await world.settle(limiter.consume('k'))).allowed);
  return allowed;
}

test('a new instance does not ban a key that is within its override', async () => {
  const world = new World();
  const first = world.limiter(OPTIONS);
  await world.settle(first.override('k', { limit: 50 }));
  await spend(world, first, 10);
  expect(await spend(world, world.limiter(OPTIONS), 2)).toEqual([true, true]);
  expect(await world.settle(first.blocks())).toEqual([]);
});

test('a new instance bans a key that is past its limit', async () => {
  const world = new World();
  await spend(world, world.limiter(OPTIONS), 5);
  expect((await world.settle(world.limiter(OPTIONS).consume('k'))).retryAfterMs).toBe(86_400_000);
});

test.each([
  ['an unblock', (limiter) => limiter.unblock('k')],
  ['a block that has run out', (limiter) => limiter.block('k', '1s')],
])('%s from an instance that was cut off leaves a later ban', async (_, act) => {
  const world = new World();
  const [cutOff, other] = [world.limiter(OPTIONS), world.limiter(OPTIONS)];
  await spend(world, cutOff, 1);
  cutOff.process.isCutOff = true;
  await expect(world.settle(act(cutOff))).rejects.toThrow('not answering');
  await world.run(2000);
  await spend(world, other, 5);
  cutOff.process.isCutOff = false;
  await world.run(5000);
  expect((await world.settle(world.limiter(OPTIONS).peek('k'))).retryAfterMs).toBeGreaterThan(86_000_000);
});

test('a ban whose reply was lost is listed once the store is back', async () => {
  const world = new World();
  const [first, other] = [world.limiter(OPTIONS), world.limiter(OPTIONS)];
  await spend(world, other, 5);
  await world.settle(first.peek('other'));
  world.losesReplies = true;
  expect((await world.settle(first.consume('k'))).degraded).toBe(true);
  world.losesReplies = false;
  await world.run(3000);
  expect(await world.settle(other.blocks())).toMatchObject([{ key: 'k', kind: 'ban' }]);
});

test('a ban that was undone stays undone after a failover that loses the undoing', async () => {
  const world = new World();
  const limiter = world.limiter(OPTIONS);
  const first = await world.settle(limiter.consume('k'));
  await spend(world, limiter, 5);
  await world.run(100);
  const promote = world.replicate(['simulated', 'simulated#bans'], ['k']);
  await world.settle(limiter.refund(first));
  await world.run(100);
  promote();
  await world.run(3000);
  expect((await world.settle(limiter.peek('k'))).retryAfterMs).toBeLessThanOrEqual(3_600_000);
});

test('a key that was unblocked in an outage can be banned again once its count has aged out', async () => {
  const world = new World();
  const limiter = world.limiter({ ...OPTIONS, window: '5s' });
  await spend(world, limiter, 6);
  world.isDown = true;
  await expect(world.settle(limiter.unblock('k'))).rejects.toThrow('not answering');
  world.isDown = false;
  await world.run(2000);
  expect((await world.settle(limiter.consume('k'))).retryAfterMs).toBeLessThan(5000);
  await world.run(5000);
  await spend(world, limiter, 5);
  expect((await world.settle(limiter.consume('k'))).retryAfterMs).toBe(86_400_000);
});

test('a ban that begins while a reset is on its way back is listed', async () => {
  const world = new World({ latencyMs: 40 });
  const [operator, other] = [world.limiter(OPTIONS), world.limiter(OPTIONS)];
  for (const limiter of [other, operator]) await spend(world, limiter, 1);
  const reset = operator.reset('k');
  await world.run(22);
  await world.settle(Promise.all([reset, ...Array.from({ length: 6 }, () => other.consume('k'))]));
  await world.run(3000);
  expect(await world.settle(operator.blocks())).toMatchObject([{ key: 'k', kind: 'ban' }]);
});

test('a call is answered if its override ends while the store is silent and the limiter closes', async () => {
  const world = new World();
  const limiter = world.limiter({ ...OPTIONS, timeout: '4s' });
  await world.settle(limiter.override('k', { limit: 50, for: '2s' }));
  world.isDown = true;
  const decision = limiter.consume('k');
  void limiter.close();
  expect(await world.settle(decision)).toMatchObject({ degraded: true });
});
