import express from 'express';
import { Redis } from 'ioredis';
import { createLimiter, lease, split, sync, tiered } from 'spillway';
import { rateLimit } from 'spillway/express';
import { redisStore } from 'spillway/redis';
import request from 'supertest';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { freePort, until } from '../support/processes.js';
import { startRedis } from '../support/redis.js';
import { paste } from './browser.js';
import { FRESH, publish, spillway, topJson, topWhen } from './support.js';

let redis;
let client;
let common;
beforeAll(async () => {
  redis = await startRedis();
  client = new Redis(redis.url);
  common = { store: redisStore(client, { prefix: 'shop' }), timeout: '5s' };
});
afterAll(() => {
  client.disconnect();
  return redis.stop();
});

const target = () => ['--redis', redis.url, '--prefix', 'shop'];
const key = (...args) => spillway(['key', ...args, ...target()]);
const show = async (...args) => JSON.parse((await key('show', ...args, '--json')).stdout);
const published = (name) => until('the description', () => client.exists(`shop:#{fleet}:limiter:${name}`));
const refusal = (text) => ({ code: 2, stdout: '', stderr: expect.stringContaining(text) });

async function used(name, options = { limit: 5, window: '1h' }, keys = ['ann', 'ann']) {
  const limiter = createLimiter({ name, ...common, ...options });
  onTestFinished(() => limiter.close({ maxWait: '0s' }));
  for (const each of keys) await limiter.consume(each);
  if (options.stats !== false) await published(name);
  return limiter;
}

async function served(name, options) {
  const middleware = rateLimit({ name, ...common, trustProxy: 1, ...options });
  onTestFinished(() => middleware.limiter.close({ maxWait: '0s' }));
  const app = express().use(middleware, (_, response) => response.end());
  const from = async (address) => (await request(app).get('/').set('x-forwarded-for', address)).status;
  await from('2001:db8:1:2::1');
  await published(name);
  return from;
}

test('show, block, unblock and reset act on the real count, and leave no trace in top', async () => {
  const limiter = await used('log in');
  expect((await key('show', 'log in', 'ann')).stdout).toMatch(/5 per 1h, sliding-log: 3 left, all back in/);
  expect(await key('block', 'log in', 'ann', '--for', '2d')).toMatchObject({
    code: 0,
    stdout: 'Blocked ann on log in for 2d.\n',
  });
  expect((await limiter.peek('ann')).retryAfterMs).toBeGreaterThan(86_400_000);
  expect((await key('show', 'log in', 'ann')).stdout).toMatch(/blocked for (2d|1d 23h)/);
  await key('unblock', 'log in', 'ann');
  expect(await limiter.peek('ann')).toMatchObject({ allowed: true, remaining: 3 });
  await key('reset', 'log in', 'ann');
  expect(await limiter.peek('ann')).toMatchObject({ allowed: true, remaining: 5 });
  const top = await topWhen(
    'the totals',
    [...target(), '--name', 'log in'],
    ({ totals }) => totals.allowed >= 2,
  );
  expect([top.instances.length, top.totals.allowed]).toEqual([1, 2]);
});

test('a key that has spent its limit is not called blocked', async () => {
  await used('spent', { limit: 2, window: '1h', algorithm: 'token-bucket' });
  const [usage] = (await show('spent', 'ann')).limits;
  expect(usage).toMatchObject({ remaining: 0, blockedMs: 0, algorithm: 'token-bucket' });
  expect(usage.retryAfterMs).toBeGreaterThan(1_500_000);
});

test('every key that top shows in full can be given back', async () => {
  const keys = [
    't'.repeat(2000),
    '\x1b[0m\n',
    '\\u{41}',
    '@203.0.113.7',
    `#${'a'.repeat(32)}`,
    { address: '203.0.113.7' },
    { address: '2001:db8::1' },
  ];
  const limiter = await used('odd', undefined, keys);
  const { hotKeys } = await topWhen(
    'the keys',
    [...target(), '--name', 'odd', '--full-keys'],
    (top) => top.hotKeys.length === keys.length,
  );
  await Promise.all(hotKeys.map((hot) => key('block', 'odd', hot.key, '--for', '1h')));
  for (const each of keys) expect((await limiter.peek(each)).allowed, JSON.stringify(each)).toBe(false);

  expect((await key('unblock', 'odd', keys[0])).stdout).toMatch(/^#\w{7}…\w{4} is not blocked/);
  await key('unblock', 'odd', '@203.0.113.7', '--literal');
  const allowed = await Promise.all([0, 3, 5].map(async (i) => (await limiter.peek(keys[i])).allowed));
  expect(allowed).toEqual([true, true, false]);
});

test("an address is read as the middleware reads it, with the middleware's subnet", async () => {
  const from = await served('web', { limit: 5, window: '1h', ipv6Subnet: 64 });
  expect(await show('web', '2001:DB8:1:2::99')).toMatchObject({
    key: '@2001:db8:1:2::/64',
    limits: [{ remaining: 4 }],
  });
  await key('block', 'web', '@2001:db8:1:2::/64', '--for', '1h');
  expect([await from('2001:db8:1:2::7'), await from('2001:db8:1:3::7')]).toEqual([429, 200]);
  expect(await key('block', 'web', '203.0.113.0/24', '--for', '1h')).toMatchObject(refusal('is a range'));
});

test('with a key function, an address needs --address; a limit from the request needs --limit', async () => {
  await served('plans', { limit: () => 10, window: '1h', key: (req) => req.get('x-api-key') });
  expect((await key('show', 'plans', 'ann')).stdout).toMatch(/0 used\n.*left of plans, give --limit\./);
  const asText = await show('plans', '2001:db8:1:2::1', '--limit', '10');
  expect(asText).toMatchObject({
    limits: [{ remaining: 10 }],
    notes: [expect.stringContaining('add --address')],
  });
  expect((await show('plans', '2001:db8:1:2::1', '--limit', '10', '--address')).limits[0].remaining).toBe(9);
  expect((await key('block', 'plans', 'ann', '--for', '1h')).code).toBe(0);
});

test.each([
  ['a cost over the limit', { limit: 5, window: '1h' }, { cost: 50 }, /override .* --limit 50 /],
  ['a limit of 0', { limit: 0, window: '1h' }, {}, /override .* --limit 1 /],
  [
    'a rule given by the call',
    { limit: 99, window: '1s' },
    { limit: 2, window: '1d' },
    /--limit 4 --for 2\dh/,
  ],
  ['a bucket', { limit: 2, window: '1h', algorithm: 'token-bucket' }, {}, /--limit 4 /],
  ['a burst', { limit: 1, window: '1h', algorithm: 'token-bucket', burst: 2 }, {}, /key reset/],
  [
    'a cost over the burst',
    { limit: 9, window: '1h', algorithm: 'token-bucket', burst: 2 },
    { cost: 3 },
    /unlimited/,
  ],
  ['a ban over a spent count', { limit: 2, window: '1d', ban: { for: '1h' } }, {}, /key reset/],
  ['split()', { limit: 2, window: '1h', strategy: split() }, {}, /--limit 4 /],
])(
  'after a refusal by %s, the command that show offers lets the key in',
  async (name, options, call, command) => {
    const limiter = await used(name, options, ['someone']);
    await until('a refusal', async () => !(await limiter.consume('kim', call)).allowed);
    const { commands } = await until('the report', async () => {
      const shown = await show(name, 'kim');
      return shown.lastRefusal && shown;
    });
    expect(commands).toEqual([expect.stringMatching(command)]);
    await paste(commands[0]);
    await until('the key to pass', async () => (await limiter.consume('kim', call)).allowed);
  },
);

test('a soft limit is never shown as refusing', async () => {
  const limiter = await used('soft', { limit: 2, window: '1h' });
  await limiter.charge('ann', 3);
  await limiter.consume('ann');
  await limiter.close();
  const description = JSON.parse(await client.get('shop:#{fleet}:limiter:soft'));
  description.limits[0].soft = true;
  await client.set('shop:#{fleet}:limiter:soft', JSON.stringify(description));
  const { stdout } = await key('show', 'soft', 'ann');
  expect(stdout).toMatch(/\n {2}soft, 2 per 1h, sliding-log: 0 left, 3 over.*refuses nothing/);
  expect(stdout).not.toMatch(/refused|let it in/);
});

test('a refused key stays short and plain in what show prints, and its command runs all the same', async () => {
  const secret = `\x1b[2J'$(x)_0123456789abcdefghij`;
  const limiter = await used('secret', { limit: 1, window: '1h' }, [secret, secret]);
  const stdout = await until(
    'the report',
    async () => /.*Last refused.*/s.exec((await key('show', secret)).stdout)?.[0],
  );
  expect(stdout + JSON.stringify(await show(secret))).not.toMatch(/456789abc|\p{Cc}(?<!\n)|u001b/u);
  await paste(/npx .*/.exec(stdout)[0]);
  await until('the key to pass', async () => (await limiter.consume(secret)).allowed);
});

test('refusals that cannot be read cost a summary nothing else', async () => {
  await publish(client, 'odd', { ageMs: FRESH, refusals: [{ caller: 7 }] });
  expect(await topJson(['--redis', redis.url, '--prefix', 'odd'])).toMatchObject({
    limiters: [{ name: 'api' }],
    warnings: [],
  });
});

test('a wrong port is not taken for an outage', async () => {
  const result = await spillway(['key', 'show', 'ann', '--redis', `redis://127.0.0.1:${await freePort()}`]);
  expect(result).toMatchObject({ code: 3, stderr: expect.stringContaining('Check the host and the port') });
});

test('a key that only looks like an IPv6 address is blocked without its subnet', async () => {
  const limiter = await used('literal');
  await key('block', 'literal', '2001:db8::1', '--literal', '--for', '1h');
  expect((await limiter.peek('2001:db8::1')).allowed).toBe(false);
  expect((await limiter.peek({ address: '2001:db8::1' })).allowed).toBe(true);
});

test('several limits are each shown, and --part picks one', async () => {
  const limits = { hour: { limit: 5, window: '1h' }, site: { limit: 50, window: '1h', key: () => 'all' } };
  await used('parts', { limits });
  await key('reset', 'parts', 'ann', '--part', 'site');
  expect((await show('parts', 'ann')).limits).toMatchObject([
    { name: 'hour', remaining: 3 },
    { name: 'site', hasOwnKey: true },
  ]);
  expect((await show('parts', 'all', '--part', 'site')).limits).toMatchObject([{ remaining: 48 }]);
  expect(await key('show', 'parts', 'ann', '--limit', '9')).toMatchObject(
    refusal('--part must say which limit is meant: hour, site'),
  );
});

test('a limiter that is not published, or whose description is corrupt, needs its limit and window', async () => {
  await used('hidden', { limit: 5, window: '1h', stats: false });
  expect(await key('block', 'hidden', 'ann', '--for', '1h')).toMatchObject(
    refusal('give --limit and --window'),
  );
  await client.set('shop:#{fleet}:limiter:hidden', '{"version":1,"limits":7}');
  expect((await show('hidden', 'ann', '--limit', '5', '--window', '1h')).limits[0].remaining).toBe(3);
});

test.each([
  ['lease', lease],
  ['sync', sync],
  ['tiered', tiered],
  ['split', split],
])('under %s, show says what it cannot see, and a block reaches the instance', async (name, strategy) => {
  const limiter = await used(name, { limit: 1e6, window: '1h', strategy: strategy() });
  const { limits, notes } = await show(name, 'ann');
  expect(notes).toEqual([expect.stringContaining(`With ${name}()`)]);
  expect(limits[0].remaining === null).toBe(name === 'split');
  await key('block', name, 'ann', '--for', '1h');
  await until('the block', async () => !(await limiter.consume('ann')).allowed);
});

test('bad input changes nothing', async () => {
  const limiter = await used('strict');
  const cases = [
    [['ann'], "'--for <duration>' not specified"],
    [['ann', '--for', '60'], '--for must be text with a unit'],
    [
      ['ann', '--for', '1h', '--limit', '1.5'],
      "'--limit <permits>' argument '1.5' is invalid. It must be a whole number",
    ],
    [['ann', '--for', '1h', '--address'], 'must be an IP address'],
    [['key_0123…stuv', '--for', '1h'], 'looks shortened'],
  ];
  for (const [args, text] of cases)
    expect(await key('block', 'strict', ...args)).toMatchObject(refusal(text));
  expect((await limiter.peek('ann')).allowed).toBe(true);
});

test('what Redis refuses is a failure, never an answer from memory', async () => {
  await used('guarded');
  await client.acl(
    'SETUSER',
    'reader',
    'on',
    '>hunter2',
    '~shop:*',
    '+@read',
    '+@connection',
    '+info',
    '+time',
  );
  const url = redis.url.replace('//', '//reader:hunter2@');
  expect((await spillway(['top', '--redis', url, '--prefix', 'shop'])).stdout).toContain('guarded');
  const asReader = (...args) => spillway(['key', ...args, '--redis', url, '--prefix', 'shop']);
  expect((await asReader('show', 'guarded', 'ann')).stdout).toContain('3 left');
  expect((await asReader('show', 'guarded', 'bob')).stdout).toContain('nothing used');
  for (const [action, ...flags] of [['reset'], ['override', '--limit', '9', '--for', '1h']]) {
    const result = await asReader(action, 'guarded', 'ann', ...flags);
    expect(result).toMatchObject({ code: 3, stdout: '', stderr: expect.stringContaining('NOPERM') });
  }
});
