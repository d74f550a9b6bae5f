// Three isolates in workerd, which share one namespace of objects.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Miniflare } from 'miniflare';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { times } from '../quotas/support.js';
import { bundle, compatibilityDate } from './workerd.js';

const NAMES = ['a', 'b', 'c'];
let script;
beforeAll(async () => {
  script = await bundle(new URL('apps/durable-objects.js', import.meta.url));
});

function newFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'spillway-objects-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

async function startWorkers(folder = newFolder()) {
  const logged = [];
  const miniflare = new Miniflare({
    host: '127.0.0.1',
    cf: false,
    telemetry: { enabled: false },
    durableObjectsPersist: folder,
    handleStructuredLogs: ({ message }) => void logged.push(message),
    workers: NAMES.map((name) => ({
      name,
      script,
      modules: true,
      compatibilityDate,
      unsafeDirectSockets: [{ host: '127.0.0.1' }],
      durableObjects: { LIMITS: { className: 'RateLimitObject', scriptName: 'a', useSQLite: true } },
    })),
  });
  let stopped;
  const stop = () => {
    stopped ??= miniflare.dispose();
    return stopped;
  };
  onTestFinished(stop);
  const urls = await Promise.all(NAMES.map((name) => miniflare.unsafeGetDirectURL(name)));
  const get = (path, i = 0) => fetch(new URL(path, urls[i % urls.length]));
  return { logged, stop, get, json: async (...args) => (await get(...args)).json() };
}

const passed = (responses) => responses.filter(({ ok }) => ok).length;

test('checkStore passes', async () => {
  const { json } = await startWorkers();
  expect(await json('/check')).toContain('a block holds everywhere until it is lifted');
});

test('isolates admit exactly the limit, which outlives an eviction and a restart', async () => {
  const folder = newFolder();
  const first = await startWorkers(folder);
  expect(passed(await times(90, (i) => first.get('/?key=spent', i)))).toBe(20);
  expect(passed(await times(9, (i) => first.get('/?key=other', i)))).toBe(9);
  expect(first.logged).toEqual([]);
  expect(await first.json('/objects/evict')).toEqual(Array(9).fill('failed'));
  expect(await first.json('/?key=other')).toMatchObject({ remaining: 10, degraded: false });
  await first.stop();
  const second = await startWorkers(folder);
  expect(await second.json('/?key=other')).toMatchObject({ remaining: 9, degraded: false });
  expect((await second.get('/?key=spent')).status).toBe(429);
});

test('keys spread over the objects, and a decision is one call to one of them', async () => {
  const { get, json } = await startWorkers();
  for (let i = 0; i < 80; i++) await get(`/?key=user-${i}`);
  const counted = (await json('/calls')).filter((name) => name !== 'spillway/fleet');
  expect([counted.length, new Set(counted).size]).toEqual([80, 8]);
});

test("an object's alarm deletes what has expired, and is set while it holds anything", async () => {
  const { get, json } = await startWorkers();
  for (let i = 0; i < 40; i++) await get(`/brief?key=${i}`);
  await get('/?key=lasting');
  const usagesIn = (objects) => objects.flatMap(({ keys }) => keys).filter((key) => !key.includes('#'));
  const before = await json('/objects/look');
  expect(usagesIn(before)).toHaveLength(41);
  for (const { alarmAt } of before) expect(alarmAt - Date.now()).toBeLessThanOrEqual(3_600_000);
  for (const { alarmAt } of before) expect(alarmAt).toBeGreaterThan(Date.now());
  await expect.poll(async () => usagesIn(await json('/objects/sweep'))).toEqual(['spillway/api:lasting']);
});
