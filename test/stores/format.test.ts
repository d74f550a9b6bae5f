import { Redis } from 'ioredis';
import { createLimiter } from 'spillway';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { startRedis } from '../support/redis.js';
import { STORES } from './clocked.js';

// As version 1 wrote them. They must open in every later version, so never edit one.
const VERSION_1 = [
  [
    'sliding-log',
    { address: '2001:db8::1' },
    'spillway:my%20api:@2001:db8::/56',
    'f5102002c6dab8018403000000002c01000000002002c6dab80100b4c5dab80110dbc5dab80180ecc6dab80100cd012ccd2710cd012c',
    [100, 50000, 50000],
  ],
  [
    'sliding-log',
    '@home',
    'spillway:my%20api:\\@home',
    'f5182002c6dab8018403000000002c01000000002002c6dab80100b4c5dab80110dbc5dab801a0f0fcdab801a0f0fcdab80100b4c5dab80100cd012ccd2710cd012c',
    [0, 3590000, 3590000],
  ],
  [
    'sliding-window',
    'a:b',
    'spillway:my%20api:a:b',
    'f5112002c6dab801840300000000840300000000000000000000000000000000000000000000c088c7dab801',
    [100, 90000, 76667],
  ],
  [
    'token-bucket',
    7,
    'spillway:my%20api:7',
    'f5122002c6dab801370200000000000000000000000000000000000000000000204e00000000f086c6dab801',
    [600, 24000, 12000],
  ],
  [
    'fixed-window',
    'x'.repeat(101),
    'spillway:my%20api:#c675a2e604b0cd1229c036e3ce0c8742',
    'f5132002c6dab801840300000000000000000000000000000000000000000000000000000000609ec6dab801',
    [100, 30000, 30000],
  ],
];
const WRITTEN_AT = Date.UTC(2030, 0, 1);

let server;
let opened;
let redis;
beforeAll(async () => {
  server = await startRedis();
  opened = await STORES['ioredis 6'](server.url);
  redis = new Redis(server.url);
  vi.useFakeTimers({ now: WRITTEN_AT + 30_000, toFake: ['Date'] });
});
afterAll(async () => {
  vi.useRealTimers();
  opened.close();
  redis.disconnect();
  await server.stop();
});

const restore = (key, bytes) =>
  redis
    .multi()
    .flushall()
    .set(key, bytes)
    .hset('expiries', key, WRITTEN_AT + 3_700_000)
    .exec();

const limiterOf = (algorithm) =>
  createLimiter({
    name: 'my api',
    limit: 1000,
    window: '1m',
    algorithm,
    store: opened.store,
    stats: false,
    timeout: '30s',
  });

it.each(VERSION_1)(
  'opens a version 1 value of %s under %j',
  async (algorithm, key, redisKey, hex, expected) => {
    await restore(redisKey, Buffer.from(hex, 'hex'));
    const { remaining, resetMs, retryAfterMs } = await limiterOf(algorithm).consume(key, { cost: 800 });
    expect([remaining, resetMs, retryAfterMs]).toEqual(expected);
  },
);

it('survives damage to any byte of a log, and harms no other key', async () => {
  const [, key, redisKey, hex] = VERSION_1[0];
  const bytes = Buffer.from(hex, 'hex');
  for (let index = 0; index < bytes.length; index++) {
    for (const damage of [0x00, 0xa3, 0xc1, 0xcb, 0xff, 'cut']) {
      const damaged =
        damage === 'cut' ? bytes.subarray(0, index) : Buffer.from(bytes).fill(damage, index, index + 1);
      await restore(redisKey, damaged);
      const limiter = limiterOf('sliding-log');
      for (const time of [30_000, 65_000]) {
        vi.setSystemTime(WRITTEN_AT + time);
        const [own, other] = await Promise.all([
          limiter.consume(key, { cost: 800 }),
          limiter.consume(`other${time}`),
        ]);
        expect([own.degraded, other.degraded, other.remaining], `${damage} at ${index}`).toEqual([
          false,
          false,
          999,
        ]);
      }
    }
  }
});
