import { Redis } from 'ioredis';
import { expect, onTestFinished, test } from 'vitest';
import { STORES } from '../stores/clocked.js';
import { connect, ownRedis } from './stores.js';
import { allowed, limiterWith, START, stopClocks, times } from './support.js';

// As they were first written, a second after START. They must open in every later version, so never edit one.
const USAGES = {
  'api/rate:ann':
    'f510e8b7c5dab801020000000000010000000000e8b7c5dab80100b4c5dab80100b4c5dab801f8d8c6dab8010001',
  'api/rate#strikes:ann':
    'f510e8b7c5dab801020000000000020000000000e8b7c5dab801e8b7c5dab801000000000000e0dcc6dab801',
  'api/monthly:ann':
    'f513e8b7c5dab80191010000000000000000000000000000000000000000000000000000000080a2d948b901',
  'api/streams:ann':
    'f510e8b7c5dab801020000000000010000000000e8b7c5dab80100b4c5dab80100b4c5dab80180a2fcdab8010001',
  'api/rate:bob':
    'f518e8b7c5dab801020000000000020000000000e8b7c5dab801e8b7c5dab801000000000000e0dcc6dab80148a2c6dab801000000000000',
  'api/rate#bans:bob':
    'f51be8b7c5dab80101000000000000000000000000000000000000000000000000000000000048feecdfb80148a2c6dab801000000000000',
};
/** Each is a kind, an id, a serial, an end, and the content that follows the end. */
const NOTICES = [
  [
    'ban',
    'api/rate:bob',
    1893456001000,
    1893456061000,
    '{"kind":"ban","scope":"api/rate","key":"bob","counts":["api/rate"]}',
  ],
  [
    'override',
    'api:cy',
    1893456001001,
    1893459601000,
    '{"kind":"override","scope":"api","key":"cy","limits":{"rate":7,"monthly":null}}',
  ],
  [
    'override',
    'api:',
    1893456001002,
    1893459601000,
    '{"kind":"override","scope":"api","key":"","limits":{"streams":4}}',
  ],
  [
    'block',
    'api:@192.0.2.1',
    1893456001003,
    1893459601000,
    '{"kind":"block","scope":"api","key":"@192.0.2.1","counts":["api/rate","api/monthly","api/streams"]}',
  ],
];
const LIMITS = {
  rate: { limit: 2, window: '1m', ban: { after: 3, for: ['1m', '1h'] } },
  monthly: { limit: 1000, period: 'month', timeZone: 'Asia/Seoul', resetsOn: 15 },
  streams: { concurrent: 3, hold: '1h' },
};

async function restored() {
  const { url } = await ownRedis();
  const redis = connect(new Redis(url));
  for (const [key, hex] of Object.entries(USAGES)) {
    await redis.set(`spillway:${key}`, Buffer.from(hex, 'hex'));
    await redis.hset('expiries', `spillway:${key}`, START + 1e10);
  }
  for (const [kind, id, serial, endsAt, content] of NOTICES) {
    await redis.zadd(`spillway:#{fleet}:${kind}:serials`, serial, id);
    await redis.zadd(`spillway:#{fleet}:${kind}:ends`, endsAt, id);
    await redis.hset(`spillway:#{fleet}:${kind}:contents`, id, `${endsAt} ${content}`);
  }
  await redis.mset('spillway:#{fleet}:version', 1893456001003, 'spillway:#{fleet}:epoch', START);
  const advance = stopClocks(START + 31_000);
  const { store, close } = await STORES['ioredis 6'](url);
  onTestFinished(close);
  return { api: limiterWith({ store, limits: LIMITS }), advance };
}

test('stored slots, calendar counts and overrides open', async () => {
  const { api } = await restored();
  expect((await api.peek('ann')).limits).toMatchObject({
    monthly: { remaining: 599, resetMs: Date.UTC(2030, 0, 14, 15) - START - 31_000 },
    streams: { limit: 4, remaining: 2 },
  });
  expect((await api.peek('cy')).limits).toMatchObject({ rate: { limit: 7 }, monthly: { limit: Infinity } });
});

test('stored blocks, bans, past bans and refusals open', async () => {
  const { api, advance } = await restored();
  expect(await api.blocks()).toEqual([
    { key: { address: '192.0.2.1' }, kind: 'block', remainingMs: 3_570_000 },
    { key: 'bob', kind: 'ban', limit: 'rate', remainingMs: 30_000 },
  ]);
  expect((await api.consume('ann')).retryAfterMs).toBe(60_000);
  advance(30_000);
  const decisions = await times(5, () => api.consume('bob'));
  expect([allowed(decisions), decisions.at(-1).retryAfterMs]).toEqual([2, 3_600_000]);
});
