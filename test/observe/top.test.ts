// `spillway top` on summaries written for the purpose.
import { once } from 'node:events';
import { Redis } from 'ioredis';
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { freePort } from '../support/processes.js';
import { startProxy } from '../support/proxy.js';
import { startRedis } from '../support/redis.js';
import { FRESH, liveTop, publish, publishText, spillway, topJson } from './support.js';

let redis;
let client;
let args;
beforeAll(async () => {
  redis = await startRedis();
  client = new Redis(redis.url);
  args = ['--redis', redis.url, '--prefix', 'shop'];
});
beforeEach(() => client.flushall());
afterAll(() => {
  client.disconnect();
  return redis.stop();
});

const put = (summary) => publish(client, 'shop', { ageMs: FRESH, ...summary });

describe('adding up', () => {
  test('only instances that still publish have a rate', async () => {
    await put({ instance: 'busy' });
    await put({
      instance: 'degraded',
      isDown: true,
      recent: { degraded: 10, latencyMs: { p50: 3, p99: 9 } },
    });
    await put({ instance: 'idle', recent: { allowed: 0, refused: 0 }, ageMs: 60_000 });
    await put({ instance: 'isolate', isolated: true, ageMs: 60_000 });
    await put({ instance: 'closed', closed: true });
    await put({ instance: 'silent', ageMs: 60_000 });
    const top = await topJson(args);
    expect(top.instances.map(({ id, state }) => `${id} ${state}`)).toEqual([
      'degraded degraded',
      'silent silent',
      'busy busy',
      'idle idle',
      'isolate idle',
      'closed closed',
    ]);
    expect(top.perSecond).toEqual({
      allowed: 200,
      shed: 0,
      refused: 20,
      wouldRefuse: 0,
      degraded: 5,
      calls: 50,
      operations: 100,
    });
    expect(top).toMatchObject({ totals: { allowed: 1200 }, latencyMs: { p50: 2, p99: 9 } });
    expect(top.warnings).toEqual([
      expect.stringMatching(/^1 instance degraded/),
      expect.stringMatching(/silent while busy, 1m/),
    ]);
  });

  test('shares are of one limiter, and an old summary weighs less', async () => {
    await put({ instance: 'a', keys: { ann: [1000] }, ageMs: 0 });
    await put({ instance: 'b', keys: { bob: [1000] }, ageMs: 60_000 });
    await put({ instance: 'a', limiter: 'login', keys: { cy: [50] } });
    const { hotKeys } = await topJson(args);
    expect(hotKeys).toMatchObject([
      { key: 'ann', share: expect.closeTo(0.8, 1) },
      { key: 'bob', share: expect.closeTo(0.2, 1) },
      { key: 'cy', share: 1, limiter: 'login' },
    ]);
    expect((await topJson([...args, '--name', 'login'])).hotKeys).toEqual([hotKeys[2]]);
  });

  test('outages that overlap are one span', async () => {
    await put({ instance: 'a', outages: [{ from: 1000, to: 5000 }, { from: 20_000 }], isDown: true });
    await put({ instance: 'b', outages: [{ from: 2000, to: 7000 }] });
    expect((await topJson(args)).outages).toEqual([
      { from: 1000, to: 7000, instances: ['a', 'b'] },
      { from: 20_000, to: null, instances: ['a'] },
    ]);
    expect((await spillway(['top', ...args])).stdout).toMatch(/ongoing +1 instance\n.* 6s +2 instances/);
  });

  test('a dominant key gets advice, where a strategy would help', async () => {
    await put({ limiter: 'site', keys: { all: [9000], other: [1000] } });
    await put({ limiter: 'login', keys: { bot: [9000, 8995] } });
    await put({ limiter: 'leased', strategy: 'lease', keys: { all: [9000] } });
    await put({ limiter: 'even', keys: { a: [900], b: [900], c: [900], d: [900] } });
    await put({ limiter: 'gone', keys: { all: [9000] }, recent: { keys: [] } });
    await put({ limiter: 'full', keys: { all: [9000, 2000] } });
    await put({ limiter: 'slow', keys: { all: [9] } });
    expect((await topJson(args)).advice).toEqual([
      expect.stringMatching(
        /^bot is sending 4,500 requests a second to login, and 4,498 are refused.*key block/,
      ),
      expect.stringMatching(
        /^all is 90.0% of the traffic of site over about the last minute. With strategy: lease\(\)/,
      ),
    ]);
  });

  test('silence is judged by how often the instance says that it publishes', async () => {
    await put({ instance: 'rare', everyMs: 120_000, ageMs: 130_000 });
    await put({ instance: 'late', everyMs: 120_000, ageMs: 250_000 });
    expect((await topJson(args)).instances).toMatchObject([
      { id: 'late', state: 'silent' },
      { id: 'rare', state: 'busy' },
    ]);
  });

  test("a shadow limiter's refusals are marked as such", async () => {
    await put({ shadow: true, keys: { bot: [90, 80] }, recent: { refused: 0, wouldRefuse: 80 } });
    const { stdout } = await spillway(['top', ...args]);
    expect(stdout).toMatch(/^api +exact, shadow +1 +100 +would refuse 40 /m);
    expect(stdout).toMatch(/MOST REFUSED KEYS\n.* would refuse 80 +api +bot/);
    expect(stdout).toContain('and 40 would be refused.');
  });

  test('names may be in any script, and hold no control', async () => {
    for (const limiter of ['결제', 'abcd', '🚦'.repeat(64), 'x'.repeat(65), 'a\u202eb'])
      await put({ limiter });
    await put({ instance: 'odd', limiter: 'abcd', hostname: '\x1b[2J', pid: 7 });
    const { stdout } = await spillway(['top', ...args]);
    expect(stdout).toContain('left out: 2.');
    expect(stdout).toContain('\\u{1b}[2J pid 7');
    for (const name of ['결제', 'abcd']) expect(stdout).toContain(`\n${name}${' '.repeat(126)}exact`);
  });

  test('corrupt summaries are left out and counted', async () => {
    await put({ instance: 'good' });
    const texts = [
      '{',
      'null',
      '[]',
      '{"version":2}',
      `${'['.repeat(50_000)}${']'.repeat(50_000)}`,
      `"${'x'.repeat(1e6)}"`,
    ];
    for (const [i, text] of texts.entries()) await publishText(client, 'shop', `bad${i}`, text);
    await put({ instance: '\x1b[2J' });
    await put({ instance: 'negative', recent: { allowed: -1 } });
    await put({ instance: 'far', outages: [{ from: 1e300 }] });
    await client.lpush('shop:#{fleet}:summary:list', 'x');
    await client.zadd('shop:#{fleet}:summaries', Date.now(), 'list', Date.now(), 'expired');
    expect(await topJson(args)).toMatchObject({
      instances: [{ id: 'good' }],
      warnings: ['Unreadable summaries, left out: 10.'],
    });
  });
});

describe('keys', () => {
  const SECRET = 'key_0123456789abcdefghijklmnopqrstuv';

  test('long ones are shortened unless asked for, and addresses never are', async () => {
    const addresses = ['@2001:db8:aaaa:bb00::/56', '2001:db8:aaaa:bbbb::1234'];
    const keys = [SECRET, ...addresses, '0123456789abcdef0123456789abcdef', 'short'];
    await put({ keys: Object.fromEntries(keys.map((key, i) => [key, [9000 / 2 ** i, 10]])) });
    const shown = async (...more) => (await topJson([...args, ...more])).hotKeys.map(({ key }) => key);
    expect(await shown()).toEqual([
      'key_0123…stuv~1d1d',
      ...addresses,
      expect.stringMatching(/^01234567…cdef~\w{4}$/),
      'short',
    ]);
    expect(await shown('--full-keys')).toEqual(keys);
    for (const more of [[], ['--json']])
      expect((await spillway(['top', ...args, ...more])).stdout).not.toContain('456789abcdefg');
  });

  test('two that start and end alike are told apart, here and by the key commands', async () => {
    const keys = ['customer-2977@example.com', 'customer-1041@example.com'];
    await put({ keys: { [keys[0]]: [90], [keys[1]]: [50] } });
    const labels = (await topJson(args)).hotKeys.map(({ key }) => key);
    expect(new Set(labels).size).toBe(2);
    const block = (key) =>
      spillway(['key', 'block', 'api', key, '--for', '1h', '--limit', '1', '--window', '1m', ...args]);
    expect((await block(keys[1])).stdout).toContain(`Blocked ${labels[1]} on api`);
    expect((await block(labels[0])).stdout).toContain(`Blocked ${labels[0]}`);
    expect(await block(`${labels[1].slice(0, -5)}~0000`)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('looks shortened'),
    });
  });

  test('control and bidi characters are spelled out', async () => {
    await put({ keys: { '\x1b[2J\r\n\x9b\u202e\u2066\u2028é ': [9000, 10] } });
    const spelled = String.raw`\u{1b}[2J\u{d}\u{a}\u{9b}\u{202e}\u{2066}\u{2028}é\u{20}`;
    const text = (await spillway(['top', ...args])).stdout;
    expect(text).toContain(spelled);
    const json = (await spillway(['top', '--json', ...args])).stdout;
    for (const output of [text, json]) expect(output).toMatch(/^[ -~\né]+$/);
  });
});

describe('reaching Redis', () => {
  test('REDIS_URL will do; with no URL there is no default', async () => {
    expect(await spillway(['top'], { REDIS_URL: redis.url })).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('No limiter has published'),
    });
    for (const command of [['top'], ['dashboard'], ['key', 'show', 'api', 'ann']])
      expect(await spillway(command)).toMatchObject({
        code: 2,
        stderr: expect.stringContaining('--redis URL or REDIS_URL'),
      });
  });

  test('an empty view names its cause', async () => {
    const printed = async (...more) => (await spillway(['top', ...args, ...more])).stdout;
    expect(await printed()).toMatch(/under the prefix "shop".*a Redis store/);
    await put({ limiter: 'login' });
    expect(await printed('--name', 'logn')).toBe(
      'No limiter is named "logn", as --name asks. There are: login.\n',
    );
  });

  test('each failure is named, and no password is printed', async () => {
    const guarded = await startRedis(['--requirepass', 'right-hunter2']);
    const withoutLogin = await startRedis(['--rename-command', 'AUTH', '', '--rename-command', 'HELLO', '']);
    const proxy = await startProxy(redis.port);
    onTestFinished(() => Promise.all([guarded.stop(), withoutLogin.stop(), proxy.stop()]));
    proxy.stall();
    const at = (port, password = 'hunter2') => `redis://:${password}@127.0.0.1:${port}`;
    const cases = [
      [at(guarded.port, 'right-hunter2'), 0, 'No limiter'],
      [at(guarded.port), 3, 'WRONGPASS'],
      [guarded.url, 3, 'check the user and the password'],
      [at(withoutLogin.port), 3, 'unknown command'],
      [at(await freePort()), 3, 'ECONNREFUSED'],
      [at(proxy.port), 3, 'no answer in 3 s'],
      [at(redis.port).replace('redis', 'http'), 2, 'must look like redis://'],
    ];
    for (const [url, code, cause] of cases) {
      const result = await spillway(['top', '--redis', url]);
      expect(result.stdout + result.stderr).toContain(cause);
      expect(result.stdout + result.stderr).not.toContain('hunter2');
      expect(result.code).toBe(code);
    }
  });
});

test('on a terminal of 80 by 40, thirty limiters leave room for the figures and the keys', async () => {
  const long = 'checkout-service-payment-authorizations-per-account';
  for (let i = 1; i < 30; i++) {
    const recent = { allowed: i === 2 || i === 10 ? 400 : 200 };
    await put({ limiter: `tenant-${i}`, keys: i < 10 ? { all: [9000] } : {}, recent });
  }
  await put({ limiter: long, keys: { 'customer-2977@example.com': [99_000] }, recent: { refused: 1554 } });
  const frame = await liveTop(args).shows('INSTANCE');
  expect(frame.split('\r').filter((line) => line.trim().length > 80)).toEqual([]);
  expect(frame.match(/lease\(\)/g)).toHaveLength(1);
  expect(frame).toMatch(/checkout-\S*…\S*account +exact +1 +100 +777 /);
  expect(frame).toMatch(
    /Allowed.*\ntenant-2 .*\ntenant-10 .*HOTTEST KEYS.*custom…\.com~.*about the last minute/s,
  );
});

test('on a terminal it redraws, outlasts a failure, and gives the screen back on q', async () => {
  await put({ keys: { first: [50] } });
  const terminal = liveTop(args);
  await terminal.shows('first');
  await client.set('shop:#{fleet}:summaries', 'not a set');
  await terminal.shows('WRONGTYPE');
  await client.flushall();
  await put({ keys: { second: [50] } });
  await terminal.shows('second');
  terminal.stdin.write('q');
  expect(await once(terminal, 'close')).toEqual([0, null]);
  expect(terminal.output.endsWith('\x1b[?25h\x1b[?1049l')).toBe(true);
});
