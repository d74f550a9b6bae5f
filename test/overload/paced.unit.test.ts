// The whole middleware on the simulated process, before handlers that compute for 5 ms after a query.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { createHttpLimiter } from '../../packages/core/src/http/limiter';
import { systemHost } from '../../packages/core/src/support/host';
import { Process } from './process.js';

const ADAPTER = { peer: () => '203.0.113.7', header() {}, state: (it) => it, signal: (it) => it.signal };
const CAPACITY = 194;

/** Each of `loads` is offered. A request is given its `status`, and its client leaves after `patienceMs`. */
async function simulate(options, loads, { decisionMs, patienceMs, untilMs = 14_000 } = {}) {
  const node = new Process();
  const real = Object.getOwnPropertyDescriptors(systemHost);
  Object.assign(systemHost, node.host, { wallTime: () => 1.8e12 + Math.floor(node.now) });
  onTestFinished(() => void Object.defineProperties(systemHost, real));
  const later = (value) => new Promise((resolve) => node.sleep(decisionMs, () => resolve(value)));
  const key = (request) => (decisionMs ? later(request.key) : request.key);
  const http = createHttpLimiter({ shed: true, priority: (it) => it.priority, key, ...options }, ADAPTER);
  for (const load of loads) node.offer(load);
  async function handle(request) {
    const client = new AbortController();
    request.signal = client.signal;
    if (patienceMs) node.sleep(patienceMs * node.random(), () => request.status || client.abort());
    const result = await http.check(request);
    request.status = result?.refusal?.status ?? 200;
    if (result?.refusal) return;
    node.sleep(50, () => {
      node.burn(5);
      request.doneAt = node.now;
      result.onStatus(true);
      result.onEnd?.();
    });
  }
  await node.run(handle, untilMs, 20);
  const count = (status) => node.requests.filter((it) => it.status === status).length;
  return { node, http, count };
}

test('a client that is refused does not keep the others from their decisions', async () => {
  const { node } = await simulate(
    { limit: 5, window: '1h' },
    [
      { to: 6000, perSecond: 90, urgent: 1 },
      { from: 1000, to: 1300, perSecond: 600 },
      { to: 6000, perSecond: 1000, key: 'greedy' },
    ],
    { decisionMs: 30 },
  );
  expect(node.requests.filter(({ key, status }) => key !== 'greedy' && status !== 200)).toEqual([]);
});

test('urgent requests pass those that maxWait has let go all at once', async () => {
  const { node } = await simulate({ limit: 400, window: '4s', algorithm: 'fixed-window', maxWait: '10s' }, [
    { to: 10_000, perSecond: 20, urgent: 1 },
    { to: 3000, perSecond: 260, key: 'batch' },
    { from: 3000, to: 10_000, perSecond: 300 },
  ]);
  expect(node.outcome().urgent).toBe(1);
});

test.each([
  ['at once', {}],
  ['from an async callback', { key: async (it) => it.key }],
])('a request holds no slot while it waits for its turn, if its decision comes %s', async (_, options) => {
  const loads = Array.from({ length: 10 }, (_, i) => ({ to: 6000, perSecond: 40, key: `${i}` }));
  const { count } = await simulate({ concurrent: 6, ...options }, loads);
  expect(count(503)).toBeGreaterThan(800);
  expect(count(429)).toBeLessThan(100);
});

test('decisions stop coming early when none has been slow for a while', async () => {
  const key = (it) =>
    it.at < 3000 ? new Promise((resolve) => systemHost.after(5, () => resolve(it.key))) : it.key;
  const loads = Array.from({ length: 10 }, (_, i) => ({ from: 3000, to: 9000, perSecond: 40, key: `${i}` }));
  const { count } = await simulate({ concurrent: 6, key }, [
    { to: 1500, perSecond: 1, isEven: true },
    ...loads,
  ]);
  expect(count(429)).toBeLessThan(100);
});

/** A `key` callback that answers after `msOf` its request. */
const slowKey = (msOf) => (it) => new Promise((resolve) => systemHost.after(msOf(it), () => resolve(it.key)));

test.each([
  ['no decision comes', 0],
  ['a few decisions need no wait', 0.05],
])('a stall in which %s leaves no backlog that cannot be shed', async (_, share) => {
  const stalling = slowKey(() =>
    systemHost.now() > 4000 && systemHost.now() < 5500 ? 5500 - systemHost.now() : 2,
  );
  const key = (it) => (it.at % 1 < share ? it.key : stalling(it));
  const { node } = await simulate({ limit: 1e6, window: '1h', key }, [
    { to: 8000, perSecond: 3 * CAPACITY, urgent: 0.1 },
  ]);
  const { good, urgent } = node.outcome(6000, 7000);
  expect(urgent).toBe(1);
  expect(good).toBeGreaterThan(0.75 * CAPACITY);
});

test.each([
  ['become slow', () => 600],
  ['never come for some', ({ at }) => (at < 5000 ? 60_000 : 2)],
])('shedding and queueing end after an overload in which decisions %s', async (_, msOf) => {
  const key = slowKey((it) => (it.at < 3500 ? 2 : msOf(it)));
  const { node } = await simulate({ limit: 1e6, window: '1h', key }, [
    { to: 5000, perSecond: 3 * CAPACITY },
    { from: 5000, to: 11_000, perSecond: 0.5 * CAPACITY },
  ]);
  expect(node.requests.filter(({ at, doneAt }) => at > 7000 && !(doneAt - at < 1000))).toEqual([]);
});

test.each([
  ['at once', (key) => key],
  ['within their turn', async (key) => key],
])("one client's hung decisions do not hold those whose decisions come %s", async (_, quick) => {
  let calls = 0;
  const hung = slowKey(() => (++calls % 400 ? 60_000 : 2));
  const key = (it) => (it.key === 'slow' ? hung(it) : quick(it.key));
  const { node } = await simulate({ limit: 1e6, window: '1h', key }, [
    { to: 13_000, perSecond: 2 * CAPACITY, urgent: 0.1 },
    { to: 13_000, perSecond: 2 * CAPACITY, key: 'slow' },
  ]);
  const { good, urgent } = node.outcome(5000, 13_000);
  expect(urgent).toBe(1);
  expect(good).toBeGreaterThan(0.75 * 8 * CAPACITY);
});

test('only the requests that are served are charged, when clients leave before their turn', async () => {
  const { node, http, count } = await simulate(
    { limit: 1e6, window: '1h' },
    [
      { to: 6000, perSecond: 3 * CAPACITY, key: 'proxy' },
      { from: 9000, to: 12_000, perSecond: 0.5 * CAPACITY, key: 'proxy' },
    ],
    { decisionMs: 2, patienceMs: 3000 },
  );
  expect(count(undefined)).toBe(0);
  expect(count(200)).toBeGreaterThan(0.75 * 6 * CAPACITY);
  expect((await http.limiter.peek('proxy')).used).toBe(count(200));
  expect(node.requests.filter((it) => it.at > 9000 && it.status !== 200 && !it.signal.aborted)).toEqual([]);
});

test("Node's own idle time is read", async () => {
  const before = systemHost.idleMs();
  await expect.poll(() => sleep(5).then(systemHost.idleMs)).toBeGreaterThan(before);
});
