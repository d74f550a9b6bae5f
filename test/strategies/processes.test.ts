import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { startNode } from '../support/processes.js';
import { startRedis } from '../support/redis.js';
import { worstWindow } from '../support/spans.js';

const LIMIT = 10_000;
const SECONDS = 4;
const INSTANCE = new URL('./instance.js', import.meta.url).pathname;

let redis;
let fleet;
let runs = 0;
beforeAll(async () => {
  redis = await startRedis();
  fleet = await Promise.all([0, 1, 2, 3, 4].map(() => startNode(INSTANCE, [redis.url])));
});
afterAll(() => Promise.all([...fleet.map((child) => child.stop()), redis.stop()]));

async function measure({ skew = 0, demand = 3, keys = 1, seconds = SECONDS, delaysMs = [], ...options }) {
  const common = {
    ...options,
    name: `run${++runs}`,
    limit: LIMIT,
    keys,
    startAt: Date.now() + 100,
    durationMs: seconds * 1000,
  };
  const admissions = [];
  const ends = await Promise.all(
    fleet.map((child, index) => {
      const share = skew === 0 ? 1 / 5 : index === 0 ? skew : (1 - skew) / 4;
      child
        .removeAllListeners('message')
        .removeAllListeners('disconnect')
        .send({
          ...common,
          startAt: common.startAt + (delaysMs[index] ?? 0),
          durationMs: common.durationMs - (delaysMs[index] ?? 0),
          seed: index,
          perSecond: LIMIT * demand * share,
        });
      return new Promise((resolve) => {
        child.once('disconnect', () => resolve(undefined));
        child.on('message', (message) => {
          admissions.push(...message.admissions);
          if (message.stats) resolve(message);
        });
      });
    }),
  );
  const total = (read) => ends.filter(Boolean).reduce((sum, end) => sum + read(end), 0);
  const decisions = total(({ stats }) => stats.allowed + stats.refused);
  const result = {
    peak: worstWindow(admissions, 1000) / LIMIT,
    used: admissions.reduce((sum, [, , permits]) => sum + permits, 0) / (LIMIT * seconds),
    callsPer100: (100 * total(({ stats }) => stats.store.calls)) / decisions,
    refused: total(({ stats }) => stats.refused) / decisions,
    waited: total(({ waited }) => waited) / decisions,
  };
  console.log(JSON.stringify({ ...options, skew, demand, keys, ...result }));
  expect(total(({ stats }) => stats.degraded)).toBe(0);
  const between = (from, to) =>
    admissions.filter(([time]) => time >= common.startAt + from * 1000 && time < common.startAt + to * 1000);
  return { ...result, between };
}

describe.each([0, 0.8])('five processes on Redis, skew %d', (skew) => {
  it('lease() holds the limit, uses 90%, and calls once in 100 decisions', async () => {
    const { peak, used, callsPer100 } = await measure({ strategy: 'lease', skew });
    expect(peak).toBeLessThanOrEqual(1);
    expect(used).toBeGreaterThanOrEqual(0.9);
    expect(callsPer100).toBeLessThanOrEqual(1);
  });

  it('lease() refuses under 1% at 80% demand', async () => {
    expect((await measure({ strategy: 'lease', skew, demand: 0.8 })).refused).toBeLessThan(0.01);
  });

  // 1.10× is for steady demand. A stalled machine makes that a flood on all five, whose bound the simulator checks.
  it('sync() never waits, peaks under 1.10× and uses 85%', { retry: 2 }, async () => {
    const { waited, peak, used } = await measure({ strategy: 'sync', skew });
    expect(waited).toBe(0);
    expect(peak).toBeLessThanOrEqual(1.1);
    expect(used).toBeGreaterThanOrEqual(0.85);
  });

  it('split({ instances }) touches no store and holds the limit', async () => {
    await redis.cli('config', 'resetstat');
    const { peak } = await measure({ strategy: 'split', strategyOptions: { instances: 5 }, skew });
    expect(await redis.cli('info', 'commandstats')).not.toContain('eval');
    expect(peak).toBeLessThanOrEqual(1);
    expect(peak).toBeGreaterThan(0.7);
  });

  it('tiered() decides 90% of long-tailed traffic without waiting, and holds a heavy key', async () => {
    expect((await measure({ strategy: 'tiered', skew, keys: 100_000 })).waited).toBeLessThanOrEqual(0.1);
    expect((await measure({ strategy: 'tiered', skew })).peak).toBeLessThanOrEqual(1.5);
  });
});

it('split() on a store follows a fleet of three, then five, then three', async () => {
  const measured = measure({ strategy: 'split', seconds: 19, delaysMs: [0, 0, 0, 3000, 3000] });
  await sleep(7500);
  await Promise.all(fleet.slice(0, 2).map((child) => child.stop()));
  const { between } = await measured;
  for (const index of [0, 1]) fleet[index] = await startNode(INSTANCE, [redis.url]);
  for (const from of [1, 5.2, 16.5]) {
    const peak = worstWindow(between(from, from + 2), 1000) / LIMIT;
    expect(peak, `from ${from} s`).toBeLessThanOrEqual(1);
    expect(peak, `from ${from} s`).toBeGreaterThanOrEqual(0.9);
  }
});

it('lease() holds the limit when processes are killed with loans in hand', async () => {
  const measured = measure({ strategy: 'lease' });
  for (const child of fleet.slice(0, 2)) await sleep(1150).then(() => child.stop());
  const { peak, used } = await measured;
  expect(peak).toBeLessThanOrEqual(1);
  expect(used).toBeGreaterThanOrEqual(0.85);
});
