// The scripts that ship, against the same source as typescript-to-lua alone compiles it. Both are driven through
// the public API at the same pinned times, so nothing here knows their arguments or replies.
import fc from 'fast-check';
import { Redis } from 'ioredis';
import { createLimiter } from 'spillway';
import { redisStore } from 'spillway/redis';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import * as shipped from '../../packages/redis/src/scripts.generated';
import { readScript, transpile } from '../../scripts/lua/transpile.mjs';
import { interceptCalls } from '../support/ioredis.js';
import { startRedis } from '../support/redis.js';

const ALGORITHMS = ['sliding-log', 'sliding-window', 'token-bucket', 'fixed-window'];
const KEYS = ['ann', 'bob'];

const entries = Object.keys(shipped).map((name) => name.toLowerCase().replaceAll('_', '-'));
const plain = transpile(entries.map(readScript));
const scripts = Object.values(shipped).map(({ source, sha1 }, i) => ({
  entry: entries[i],
  sha1,
  inlined: source,
  plain: plain[i].plain,
}));

/** Goes before a script. TIME gives the last argument, and no key expires by Redis's own clock meanwhile. */
const PINNED = `
local real, now = redis, tonumber(table.remove(ARGV))
local redis = setmetatable({ call = function(command, ...)
  if command == 'TIME' then return { tostring(math.floor(now / 1000)), tostring(now % 1000 * 1000) } end
  local args = { ... }
  if command == 'PEXPIRE' then args[2] = args[2] + 600000 end
  if command == 'SET' and args[3] == 'PX' then args[4] = args[4] + 600000 end
  return real.call(command, unpack(args))
end }, { __index = real })
`;

let server;
beforeAll(async () => {
  server = await startRedis();
  vi.useFakeTimers({ toFake: ['Date'] });
});
afterAll(() => {
  vi.useRealTimers();
  return server.stop();
});

/** Sends each script call twice, inlined to one database and plain to another, and notes where they differ. */
function comparingClient() {
  const [client, other] = [0, 1].map((db) => new Redis(server.url, { db }));
  const calls = [];
  interceptCalls(client, async (command, [sha1, ...rest], send) => {
    const script = scripts.find((it) => command === 'evalsha' && it.sha1 === sha1);
    const now = Date.now();
    const [inlined, plain] = await Promise.all([
      send('eval', [PINNED + script.inlined, ...rest, now]),
      other[script.entry === 'take' ? 'callBuffer' : 'call']('eval', [PINNED + script.plain, ...rest, now]),
    ]);
    calls.push({ entry: script.entry, inlined, plain });
    return inlined;
  });
  return { client, other, calls };
}

async function contents(client) {
  const keys = (await client.keys('*')).sort();
  return Promise.all(keys.map(async (key) => [key, (await client.dumpBuffer(key)).toString('hex')]));
}

const steps = fc.array(
  fc.record({
    afterMs: fc.oneof(fc.constant(0), fc.nat(300), fc.nat(3000)),
    action: fc.constantFrom(
      ...Array(8).fill('consume'),
      'peek',
      'refund',
      'refund',
      'block',
      'unblock',
      'reset',
    ),
    key: fc.constantFrom(...KEYS),
    cost: fc.integer({ min: 1, max: 12 }),
  }),
  { minLength: 150, maxLength: 150 },
);

test('every script replies and stores as its plain compilation does', async () => {
  const { client, other, calls } = comparingClient();
  const store = redisStore(client);
  const outcomes = new Set();
  const timelines = fc.sample(fc.noBias(steps), { seed: 14, numRuns: 2 * ALGORITHMS.length });
  for (const [i, timeline] of timelines.entries()) {
    const rule = { limit: 40, window: '10s', algorithm: ALGORITHMS[i % ALGORITHMS.length] };
    const short = { limit: 25, window: '2s', ban: { after: 3, for: ['100ms', '1s'], forgive: true } };
    const rules =
      i < ALGORITHMS.length ? rule : { limits: { rule, short, day: { limit: 900, period: 'day' } } };
    const limiter = createLimiter({ name: `limiter${i}`, store, timeout: '1m', ...rules });
    const granted = [];
    for (const { afterMs, action, key, cost } of timeline) {
      vi.setSystemTime(Date.now() + afterMs);
      if (action === 'consume') {
        const decisions = await Promise.all([key, ...KEYS].map((it) => limiter.consume(it, { cost })));
        await limiter.consume('cat', i < ALGORITHMS.length && cost > 6 ? { window: '1s' } : {});
        for (const { allowed, degraded } of decisions) outcomes.add(degraded ? 'degraded' : allowed);
        granted.push(...decisions.filter(({ allowed }) => allowed));
      } else if (action === 'refund') {
        for (const decision of granted.splice(-cost, 1)) await limiter.refund(decision);
      } else await (action === 'block' ? limiter.block(key, `${cost}00ms`) : limiter[action](key));
    }
    await limiter.close();
  }

  // A refusal makes the store find out which command is denied.
  await server.cli('acl', 'setuser', 'default', '-set');
  const logger = { warn() {}, error() {} };
  const refused = createLimiter({ name: 'refused', limit: 1, window: '1s', store, logger });
  await refused.consume('ann');
  await refused.close();

  expect(outcomes).toEqual(new Set([true, false]));
  expect(new Set(calls.map(({ entry }) => entry))).toEqual(new Set(entries));
  for (const { entry, inlined, plain } of calls) expect(inlined, entry).toEqual(plain);
  expect(await contents(client)).toEqual(await contents(other));
  client.disconnect();
  other.disconnect();
});
