// Overrides, blocks, bans and slots, through the commands and beside real limiters.
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Redis } from 'ioredis';
import { rateLimit } from 'spillway/express';
import { redisStore } from 'spillway/redis';
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { until } from '../support/processes.js';
import { startProxy } from '../support/proxy.js';
import { startRedis } from '../support/redis.js';
import { lacksRelease, loadRelease, RELEASES } from '../support/release.js';
import { FRESH, limiterOn, publish, spillway, stopAfterwards, topJson, topWhen } from './support.js';

let redis;
let client;
beforeAll(async () => {
  redis = await startRedis();
  client = new Redis(redis.url);
});
beforeEach(() => client.flushall());
afterAll(() => {
  client.disconnect();
  return redis.stop();
});

const target = () => ['--redis', redis.url];
const key = (...args) => spillway(['key', ...args, ...target()]);
const json = async (...args) => JSON.parse((await key(...args, '--json')).stdout);
const published = (name) =>
  until('the description', () => client.exists(`spillway:#{fleet}:limiter:${name}`));
const refusal = (text) => ({ code: 2, stdout: '', stderr: expect.stringContaining(text) });

const PLAN = {
  rate: { limit: 5, window: '1h', ban: { for: ['2h', '9h'] } },
  monthly: { limit: 100, period: 'month', timeZone: 'Asia/Seoul', resetsOn: 15 },
  streams: { concurrent: 3, hold: '1m' },
  free: { limit: Infinity, window: '1h' },
};

async function used(options = {}) {
  const limiter = limiterOn(
    redis.url,
    options.limits ? { limit: undefined, window: undefined, ...options } : options,
  );
  await limiter.consume('ann');
  await published(options.name ?? 'api');
  return limiter;
}

/** Listing the blocks makes a limiter read the newest notices, so that no test waits for its heartbeat. */
async function peek(limiter, whom = 'ann') {
  await limiter.blocks();
  return limiter.peek(whom);
}

async function limitsOf(limiter, whom) {
  return Object.values((await peek(limiter, whom)).limits).map(({ limit }) => limit);
}

test('show reads a calendar, a concurrent, an unlimited and a banning limit, and reset clears them', async () => {
  const limiter = await used({ limits: PLAN });
  const { stdout } = await key('show', 'api', 'ann');
  expect(stdout).toContain('monthly, 100 per calendar month in Asia/Seoul: 99 left');
  expect(stdout).toContain('streams, 3 at once: 1 slot in use');
  expect(stdout).toContain('free, unlimited: not blocked');
  const { resetMs } = (await json('show', 'api', 'ann', '--part', 'monthly')).limits[0];
  const seoul = new Date(Date.now() + resetMs + 9 * 3_600_000).toISOString();
  expect(seoul).toMatch(/-15T00:00/);

  await limiter.consume('ann', { cost: { rate: 5 } });
  expect((await key('show', 'api', 'ann')).stdout).toMatch(/rate, .*: banned for (2h|1h 59m)/);
  expect(await json('blocks')).toMatchObject([{ kind: 'ban', limiter: 'api', part: 'rate', key: 'ann' }]);
  await key('reset', 'api', 'ann');
  expect(await json('blocks')).toEqual([]);
  expect((await json('show', 'api', 'ann')).limits.map((each) => each.used)).toEqual([0, 0, 0, null]);
  await until('the reset', async () => (await limiter.consume('ann', { cost: { rate: 5 } })).allowed);
  expect((await limiter.consume('ann')).retryAfterMs, 'past bans are forgotten').toBeLessThan(3 * 3_600_000);
});

test.each(['sliding-log', 'sliding-window', 'token-bucket', 'fixed-window'])(
  'under %s, show says what Redis itself says',
  async (algorithm) => {
    const limiter = await used({ limit: 100_000, window: '300d', algorithm });
    for (const cost of [1, 200, 70_000, 3]) await limiter.consume('ann', { cost });
    await limiter.block('bob', '1h');
    const before = await limiter.peek('ann');
    const [shown] = (await json('show', 'api', 'ann')).limits;
    const after = await limiter.peek('ann');
    expect([shown.remaining, shown.used]).toEqual([before.remaining, 100_000 - before.remaining]);
    expect(shown.resetMs).toBeLessThanOrEqual(before.resetMs);
    expect(shown.resetMs).toBeGreaterThanOrEqual(after.resetMs);
    expect((await json('show', 'api', 'bob')).limits[0].blockedMs).toBeGreaterThan(3_000_000);
  },
);

test("show ages a log's older slices, and takes a value that is not ours for a new key", async () => {
  const limiter = await used({ limit: 100_000, window: '1h' });
  const name = 'spillway:api:bob';
  for (const cost of [70_000, 300, 2]) {
    await limiter.consume('bob', { cost });
    // Moves every time in the value back by 25 minutes: `at`, `newestAt`, `oldestAt` and `carry`.
    const value = await client.getBuffer(name);
    for (const offset of [2, 20, 26, 32]) {
      const time = value.readUIntLE(offset, 6);
      if (time > 0) value.writeUIntLE(time - 1_500_000, offset, 6);
    }
    await client.set(name, value, 'KEEPTTL');
  }
  expect((await limiter.peek('bob')).remaining).toBe(99_698);
  expect((await json('show', 'api', 'bob')).limits[0].used).toBe(302);
  await client.append(name, Buffer.from([0xc1]));
  expect((await json('show', 'api', 'bob')).limits[0].used).toBe(0);
});

test('an override is set, shown, listed and removed', async () => {
  const limiter = await used();
  expect((await key('override', 'api', 'ann', '--limit', '2000', '--for', '30d')).stdout).toBe(
    'The override of ann on api is 2,000, for 30d.\n',
  );
  expect(await peek(limiter)).toMatchObject({ limit: 2000, remaining: 1999 });
  expect((await key('show', 'api', 'ann')).stdout).toMatch(
    /1,999 left.*overridden to 2,000, with (30d|29d 23h) left/,
  );
  expect((await key('overrides')).stdout).toMatch(/api +(30d|29d 23h) +2,000 +ann/);
  await key('override', 'api', 'ann', '--limit', 'unlimited');
  const [kept] = await json('overrides', 'api');
  expect([kept.limits, Math.round(kept.remainingMs / 86_400_000)]).toEqual([{ api: null }, 30]);
  expect((await peek(limiter)).limit).toBe(Infinity);
  expect((await key('override', 'api', 'ann', '--remove')).stdout).toContain('Removed the override');
  expect((await peek(limiter)).limit).toBe(5);
  expect((await key('override', 'api', 'ann', '--remove')).stdout).toContain('There was no override');
});

test('--part keeps the overrides of the other entries, and override-all gives way to them', async () => {
  const limiter = await used({ limits: PLAN });
  await key('override', 'api', 'ann', '--part', 'monthly', '--limit', '900', '--for', '30d');
  const streams = (...flags) => key('override', 'api', 'ann', '--part', 'streams', '--limit', '9', ...flags);
  expect(await streams('--for', '1h')).toMatchObject(refusal('would cut short the override to monthly 900'));
  expect((await streams('--for', '30d')).stdout).toContain('is monthly 900, streams 9, for 30d.');
  await key('override-all', 'api', '--part', 'monthly', '--limit', '1', '--for', '1h');
  expect(await limitsOf(limiter)).toEqual([5, 900, 9, Infinity]);
  expect(await limitsOf(limiter, 'bob')).toEqual([5, 1, 3, Infinity]);
  await key('override', 'api', 'ann', '--part', 'monthly', '--remove');
  expect(await limitsOf(limiter)).toEqual([5, 1, 9, Infinity]);
  expect((await key('show', 'api', 'ann')).stdout).toContain('overridden for every key to 1,');
  await key('override-all', 'api', '--remove');
  expect(await limitsOf(limiter)).toEqual([5, 100, 9, Infinity]);
});

test('a wrong override changes nothing', async () => {
  await used({ limits: PLAN });
  const cases = [
    ['api ann --limit 9 --for 1h', '--part must say which limit is meant'],
    ['api ann --part rate --limit 9', '--for must be given'],
    ['api ann --part rate --for 1h', '--limit must be given'],
    ['api ann --part rate --limit 9 --for 400d', '--for must be'],
    ['api ann --part rate --limit 9 --remove', 'cannot be used with'],
    ['apo ann --limit 9 --for 1h', 'no limiter "apo" is published'],
  ];
  for (const [args, text] of cases)
    expect(await key('override', ...args.split(' '))).toMatchObject(refusal(text));
  expect(await json('overrides')).toEqual([]);
});

test('a calendar that depends on the request is given by flags', async () => {
  const options = { limit: 9, period: 'week', timeZone: () => 'Asia/Seoul', resetsOn: () => 'friday' };
  const { limiter } = rateLimit({ name: 'api', store: redisStore(client), timeout: '5s', ...options });
  onTestFinished(() => limiter.close({ maxWait: '0s' }));
  await limiter.consume('ann', { timeZone: 'Asia/Seoul', resetsOn: 'friday' });
  await published('api');
  expect((await key('show', 'api', 'ann')).stdout).toMatch(
    /count not known\n.*give --time-zone and --resets-on/,
  );
  const shown = await key('show', 'api', 'ann', '--time-zone', 'Asia/Seoul', '--resets-on', 'friday');
  expect(shown.stdout).toContain('8 left');
});

test('blocks lists one limiter or all, keeps long keys short, and follows a block on one entry', async () => {
  const [api] = await Promise.all([used(), used({ name: 'a/b', limits: PLAN })]);
  const secret = 'key_0123456789abcdefghijklmnopqrstuv';
  await api.block(secret, '1h');
  await key('block', 'a/b', '\x1b[2J', '--for', '1h');
  await key('unblock', 'a/b', '\x1b[2J', '--part', 'rate');
  const { limits } = await json('show', 'a/b', '\x1b[2J');
  expect(limits.map(({ blockedMs }) => blockedMs > 0)).toEqual([false, true, true, true]);
  await client.hset('spillway:#{fleet}:block:contents', 'x', '9e15 {"kind":"block","scope":"%1B","key":"k"}');
  await client.zadd('spillway:#{fleet}:block:serials', 1, 'x');
  expect((await key('blocks')).stdout).toMatch(
    /^KIND.*\nblock +a\/b .* \\u\{1b\}\[2J\nblock +api .* key_0123…stuv~\w+\n$/,
  );
  expect(await json('blocks', 'api', '--full-keys')).toMatchObject([{ key: secret }]);
  expect((await key('blocks', 'web')).stdout).toContain('No block or ban is in force on "web"');
});

test('a command never counts as an instance, however slow Redis is', async () => {
  const proxy = stopAfterwards(await startProxy(redis.port, { latencyMs: 30 }));
  const monitor = await client.monitor();
  onTestFinished(() => monitor.disconnect());
  const commands = [];
  monitor.on('monitor', (_, args) => commands.push(args.join(' ')));
  const flags = ['--limit', '5', '--window', '1m', '--for', '1h', '--redis', proxy.url];
  expect((await spillway(['key', 'block', 'api', 'ann', ...flags])).code).toBe(0);
  expect(commands.filter((command) => command.startsWith('HSET'))).toHaveLength(1);
  expect(commands.filter((command) => command.includes(':members:'))).toEqual([]);
});

test('top counts what is in force, and its advice to block ends with the block', async () => {
  const limiter = await used({ limits: PLAN });
  const held = await limiter.consume('bob');
  await publish(client, 'spillway', { ageMs: FRESH, keys: { eve: [220, 180] } });
  expect((await topJson(target())).advice).toEqual([expect.stringContaining('eve is sending')]);
  await limiter.block('eve', '1h');
  await limiter.consume('kim', { cost: { rate: 6 } });
  await limiter.overrideAll({ limit: { monthly: 7 } });
  const top = await topWhen('two slots', target(), ({ slots }) => slots[0]?.held === 2);
  expect(top).toMatchObject({ advice: [], inForce: { block: 1, ban: 1, override: 1 } });
  expect((await spillway(['top', ...target()])).stdout).toMatch(
    /In force +1 block, 1 ban, 1 override, 2 held slots/,
  );
  await limiter.release(held);
  await topWhen('one slot', target(), ({ slots }) => slots[0].held === 1);
});

for (const version of Object.keys(RELEASES))
  test.skipIf(lacksRelease(version))(
    `the commands of ${version} read what this version publishes`,
    async () => {
      const limiter = await used({ limits: PLAN });
      const released = (...args) =>
        promisify(execFile)(process.execPath, [
          join(loadRelease(version).folder, 'dist/cli.mjs'),
          ...args,
          ...target(),
        ]);
      expect(JSON.parse((await released('top', '--json')).stdout)).toMatchObject({
        limiters: [{ name: 'api' }],
        warnings: [],
      });
      await released('key', 'block', 'api', 'bob', '--for', '1h');
      expect((await limiter.peek('bob')).allowed).toBe(false);
    },
    180_000,
  );
