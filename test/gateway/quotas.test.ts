// Calendars, costs, bans, address lists and waiting, on one real Redis.
import { Redis } from 'ioredis';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { runOn, startGateway, statuses } from '../support/gateway.js';
import { until } from '../support/processes.js';
import { startCluster, startRedis } from '../support/redis.js';

let redis;
let client;
let gateway;
beforeAll(async () => {
  redis = await startRedis();
  client = new Redis(redis.url);
  gateway = await startGateway(`
redis: ${redis.url}
allow: 10.0.0.0/8, 2001:db8:a::/48
deny: [198.51.100.0/24]
rules:
  - name: plan
    match: { path: /plan }
    timeout: &patient 5s
    limits:
      calls: { limit: 100, window: 1h }
      credits: { limit: 50, cost: 20, period: Month, timezone: Asia/Seoul, resetsOn: 15 }
      free: { limit: unlimited, window: 1h }
  - { name: login, match: { path: /login }, limit: 1, window: 1h, timeout: *patient, ban: { after: 2, for: [3h, 1d] } }
  - { name: admin, match: { path: /admin }, limit: 0, window: 1h, allow: 192.0.2.1, deny: 10.9.0.0/16 }
  - { name: trial, match: { path: /trial }, limit: 0, window: 1h, deny: 0.0.0.0/0, shadow: true }
  - { name: wide, match: { path: /a/* }, key: all, limit: 10, window: 1h, timeout: *patient }
  - { name: narrow, match: { path: /a/b }, limit: 1, period: week, timeout: *patient }
  - { name: paced, match: { path: /slow/* }, limit: 100, window: 1h, timeout: *patient, maxWait: 2h }
  - { name: hourly, match: { path: /slow/hourly }, limit: 1, window: 1h, timeout: *patient }
  - { name: daily, match: { path: /slow/daily }, limit: 1, window: 1d, timeout: *patient }
`);
});
afterAll(async () => {
  client.disconnect();
  await gateway.stop();
  await redis.stop();
});

const key = (...args) => runOn('', ['key', ...args, '--redis', redis.url]);

test('each limit has its own cost, a month ends in its zone, and an unlimited one has no header', async () => {
  expect(await statuses(2, () => gateway.ask('GET /plan'))).toEqual([200, 200]);
  const { status, headers } = await gateway.ask('GET /plan');
  expect(status).toBe(429);
  expect(headers.ratelimit).toMatch(/^"calls";r=98;t=\d+, "credits";r=10;t=\d+$/);
  const seoul = new Date(Date.now() + headers['retry-after'] * 1000 + 9 * 3_600_000);
  expect(seoul.toISOString()).toMatch(/-15T00:00/);
});

test('refusals bring a ban, which the key commands see and lift', async () => {
  const waits = [];
  for (let i = 0; i < 3; i++)
    waits.push(Math.round((await gateway.ask('POST /login')).headers['retry-after'] / 3600));
  expect(waits).toEqual([Number.NaN, 1, 3]);
  await until('the ban', () => key('blocks', 'login').stdout.includes('@203.0.113.1'));
  await until('the description', () => client.exists('spillway:#{fleet}:limiter:login'));
  key('reset', 'login', '203.0.113.1');
  await until('the reset', async () => (await gateway.ask('POST /login')).status === 200);
});

test.each([
  ['/nothing', '198.51.100.7', 403],
  ['/admin', '203.0.113.1', 429],
  ['/admin', '192.0.2.1', 200],
  ['/admin', '10.1.2.3', 200],
  ['/admin', '2001:db8:a:1::1', 200],
  ['/admin', '10.9.2.3', 403],
  ['/admin', '10.1.2.3, 198.51.100.7', 403],
  ['/trial', '203.0.113.1', 200],
])('allow and deny: %s from %s gets a %i', async (path, from, expected) => {
  const { status, headers } = await gateway.ask(`GET ${path}`, { from });
  expect([status, 'ratelimit' in headers]).toEqual([expected, expected === 429]);
});

test('the rules that match a request are one script call, which charges all or none', async () => {
  await gateway.ask('GET /a/b', { from: '203.0.113.5' });
  const monitor = await client.monitor();
  onTestFinished(() => monitor.disconnect());
  const calls = [];
  monitor.on('monitor', (_, [command, ...args]) => {
    const counts = args.filter((arg) => /^spillway:(?:wide|narrow):/.test(arg));
    if (/^eval/i.test(command) && counts.length > 0) calls.push(counts);
  });
  expect(await statuses(2, () => gateway.ask('GET /a/b'))).toEqual([200, 429]);
  expect((await gateway.ask('GET /a/c')).headers['x-ratelimit-remaining']).toBe('7');
  await until('the last call', () => calls.at(-1)?.length === 1);
  const both = ['spillway:wide:all', 'spillway:narrow:@203.0.113.1'];
  expect(calls).toEqual([both, both, ['spillway:wide:all']]);
});

test('a held request waits for all its rules, holds up no other, and is not charged if the proxy hangs up', async () => {
  await gateway.ask('GET /slow/hourly');
  const proxy = new AbortController();
  const gone = gateway.ask('GET /slow/hourly', { signal: proxy.signal }).catch(({ name }) => name);
  const held = gateway
    .ask('GET /slow/hourly', { from: '203.0.113.2' })
    .then(() => gateway.ask('GET /slow/hourly', { from: '203.0.113.2' }));
  await until('the first of the other client', async () => (await gateway.decisions('hourly')).allowed === 2);
  expect(await statuses(2, () => gateway.ask('GET /slow/daily')), 'a day is longer than maxWait').toEqual([
    200, 429,
  ]);

  proxy.abort();
  expect(await gone).toBe('AbortError');
  await until('the description', () => client.exists('spillway:#{fleet}:limiter:hourly'));
  for (const address of ['203.0.113.1', '203.0.113.2']) key('reset', 'hourly', address);
  expect((await held).status).toBe(200);
  const { headers } = await gateway.ask('GET /slow/hourly');
  expect(headers.ratelimit).toContain('"paced";r=97');
});

test('partitions and heartbeat reach the store', async () => {
  const cluster = await startCluster();
  onTestFinished(() => cluster.stop());
  const { url } = cluster.nodes[0];
  const other = await startGateway(`
redis: { url: "${url}", cluster: true, partitions: 40, heartbeat: 30s }
rules: [{ name: api, limit: 5, window: 1h, timeout: 5s }]
`);
  onTestFinished(() => other.stop());
  await other.ask('GET /');
  const show = (...flags) =>
    runOn('', ['key', 'show', 'api', '203.0.113.1', '--redis', url, ...flags]).stdout;
  await until('the count', () => show('--partitions', '40').includes('4 left'));
  expect(show()).toContain('4 left');
  const nodes = cluster.nodes.map((node) => new Redis(node.url));
  onTestFinished(() => nodes.forEach((node) => void node.disconnect()));
  const summaries = await Promise.all(
    nodes.map(async (node) => Promise.all((await node.keys('*summary:*')).map((name) => node.get(name)))),
  );
  expect(JSON.parse(summaries.flat()[0]).everyMs).toBe(30_000);
});
