// What the release stored about a key holds in this version, and an operator's act holds on both.
import { Redis } from 'ioredis';
import * as spillway from 'spillway';
import { redisStore } from 'spillway/redis';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { startRedis } from '../support/redis.js';
import { loadRelease } from '../support/release.js';

const HOUR_MS = 3_600_000;
const OPTIONS = { limit: 2, window: '30m', ban: { for: ['1h', '5h'] }, timeout: '10s' };
const release = loadRelease('0.2.0');
const current = { ...spillway, redisStore };
const redis = await startRedis();
afterAll(() => redis.stop());

function start(version, prefix) {
  const client = new Redis(redis.url);
  const limiter = version.createLimiter({
    name: 'api',
    ...OPTIONS,
    store: version.redisStore(client, { prefix }),
  });
  onTestFinished(() => limiter.close().then(() => client.disconnect()));
  return limiter;
}

async function ban(limiter, key) {
  await limiter.consume(key, { cost: 2 });
  return limiter.consume(key);
}

describe.skipIf(!release)('0.2.0', () => {
  test.each([
    ['the release', release, current],
    ['this version', current, release],
  ])('the blocks, bans and overrides of %s open in the other', async (prefix, writer, reader) => {
    const first = start(writer, prefix.replace(' ', '-'));
    await first.block('blocked', '1h');
    await ban(first, 'banned');
    await first.override('raised', { limit: 9 });
    const second = start(reader, prefix.replace(' ', '-'));
    expect(await second.consume('raised')).toMatchObject({ limit: 9, remaining: 8 });
    for (const key of ['blocked', 'banned'])
      expect((await second.consume(key)).retryAfterMs).toBeGreaterThan(0.9 * HOUR_MS);
    const listed = (await second.blocks()).map(({ kind, key }) => `${kind} ${key}`);
    expect(listed).toEqual(['block blocked', 'ban banned']);
  });

  test('a past ban of the release makes the next one longer', async () => {
    const old = start(release, 'ladder');
    await ban(old, 'k');
    await old.unblock('k');
    expect((await start(current, 'ladder').consume('k')).retryAfterMs).toBe(5 * HOUR_MS);
  });

  test('the release does not take an unblock for a ban that is running', async () => {
    const [old, ours] = [start(release, 'grace'), start(current, 'grace')];
    await ban(ours, 'k');
    await ours.unblock('k');
    // It bans a key whose count is still spent, as it does after its own unblock.
    expect((await old.consume('k')).retryAfterMs).toBe(5 * HOUR_MS);
  });
});
