import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { ownRedis, processesWith } from './stores.js';
import { allowed } from './support.js';

const mostAtOnce = (jobs) => Math.max(...jobs.flat().map(({ atOnce }) => atOnce));

test.each([
  [3, 10, 20],
  [40, 30, 400],
])('five processes hold %i slots and never more', async (concurrent, count, jobMs) => {
  const fleet = await processesWith(5, (await ownRedis()).url, { concurrent, hold: '1200ms' });
  const jobs = await Promise.all(fleet.map((child) => child.ask(['run', 'k', count, jobMs])));
  expect(mostAtOnce(jobs)).toBe(concurrent);
  expect(allowed(await fleet[0].ask(['consume', 'k', 50]))).toBe(concurrent);
});

test('slots outlast hold while their process lives, and are free within it after kill -9', async () => {
  const [holder, other] = await processesWith(2, (await ownRedis()).url, { concurrent: 3, hold: '1500ms' });
  expect(allowed(await holder.ask(['consume', 'k', 3]))).toBe(3);
  await sleep(2000);
  expect(allowed(await other.ask(['consume', 'k', 3]))).toBe(0);
  await holder.stop('SIGKILL');
  await sleep(1500);
  expect(allowed(await other.ask(['consume', 'k', 4]))).toBe(3);
});

test('thirty 100 ms jobs on three processes run three at a time, each process in order', async ({
  annotate,
}) => {
  const fleet = await processesWith(3, (await ownRedis()).url, { concurrent: 3 });
  const jobs = await Promise.all(fleet.map((child) => child.ask(['run', 'k', 10, 100])));
  const tookMs =
    Math.max(...jobs.flat().map(({ to }) => to)) - Math.min(...jobs.flat().map(({ from }) => from));
  await annotate(`${tookMs} ms`);
  expect(mostAtOnce(jobs)).toBe(3);
  for (const own of jobs) expect(own.map(({ index }) => index)).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
});

test('three processes that cross 80% together send one warning', async () => {
  const options = { limit: 300, period: 'month', thresholds: [0.8, 1] };
  const fleet = await processesWith(3, (await ownRedis()).url, options);
  for (const count of [79, 10]) await Promise.all(fleet.map((child) => child.ask(['consume', 'k', count])));
  const warnings = await Promise.all(fleet.map((child) => child.ask(['warnings'])));
  expect(warnings.flat()).toMatchObject([{ key: 'k', limit: 300, threshold: 0.8 }]);
});
