// What needs no server: Hono answers `app.request()` in this process.
import { Hono } from 'hono';
import { rateLimit } from 'spillway/hono';
import { afterEach, expect, it, vi } from 'vitest';

const byUser = { limit: 5, window: '1m', key: () => 'ann' };

afterEach(() => vi.useRealTimers());

it('rejects a block, and nothing besides, before a request has made the store', async () => {
  const { limiter } = rateLimit({ ...byUser, name: 'late', store: expect.unreachable });
  const onUnhandled = vi.fn();
  process.on('unhandledRejection', onUnhandled);
  await expect(limiter.block('ann', '1h')).rejects.toThrow('the middleware has not seen one yet');
  await new Promise(setImmediate);
  process.off('unhandledRejection', onUnhandled);
  expect(onUnhandled).not.toHaveBeenCalled();
});

it('keeps an earlier limit’s reset time through a shadow limit that comes later', async () => {
  vi.useFakeTimers({ toFake: ['Date'], now: 1_000_000 });
  const app = new Hono()
    .use(rateLimit(byUser))
    .use((_c, next) => {
      vi.setSystemTime(1_005_000);
      return next();
    })
    .use(rateLimit({ ...byUser, shadow: true }))
    .get('/', (c) => c.text('ok'));
  expect((await app.request('/')).headers.get('x-ratelimit-reset')).toBe('1060');
});
