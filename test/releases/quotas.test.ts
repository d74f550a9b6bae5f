import { Redis } from 'ioredis';
import { redisStore } from 'spillway/redis';
import { expect, onTestFinished, test } from 'vitest';
import { connect, ownRedis } from '../quotas/stores.js';
import { allowed, limiterWith, times } from '../quotas/support.js';
import { lacksRelease, loadRelease } from '../support/release.js';

test.skipIf(lacksRelease('0.1.0'))(
  'an instance of version 0.1.0 counts the debt, and keeps the bans, that this version stores',
  async () => {
    const release = loadRelease('0.1.0');
    const redis = connect(new Redis((await ownRedis()).url));
    const options = { name: 'api', limit: 10, window: '1h', timeout: '30s' };
    const old = release.createLimiter({ ...options, store: release.redisStore(redis) });
    onTestFinished(() => old.close());
    const api = limiterWith({ ...options, store: redisStore(redis), ban: { for: '1d', forgive: true } });
    await api.settle(await api.consume('settled'), 7);
    await api.charge('debtor', 50);
    await times(11, () => api.consume('banned'));
    const passed = (key) => times(10, () => old.consume(key)).then(allowed);
    expect(await Promise.all(['settled', 'debtor', 'banned'].map(passed))).toEqual([3, 0, 0]);
    expect((await api.peek('settled')).remaining).toBe(0);
  },
  240_000,
);
