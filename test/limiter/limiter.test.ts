import { inspect } from 'node:util';
import { createLimiter, lease, memoryStore, split, sync, tiered } from 'spillway';
import { redisStore } from 'spillway/redis';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { MemoryStore } from '../../packages/core/src/store/memory';
import { Rows } from '../../packages/core/src/store/rows';

const base = { limit: 5, window: '1m' };
const unusedRedis = { isCluster: false, on() {}, call: vi.fn() };

afterEach(() => vi.useRealTimers());

describe('options', () => {
  it.each([
    [{ limit: '100' }, 'limit must be a whole number from 0 to 1000000000000; received "100"'],
    [{ limit: Number.NaN }, /limit must be .* received NaN/],
    [{ limit: -1 }, /limit must be .* received -1/],
    [{ limit: undefined }, /limit must be .* received undefined/],
    [{ limit: () => 5 }, /limit must be .* received a function/],
    [{ window: 60 }, /window must be text with a unit.* received 60/],
    [{ window: '60' }, /window must be text with a unit/],
    [{ window: '1 fortnight' }, /window must be text with a unit/],
    [{ window: '0s' }, /window must be from 1ms to 366d/],
    [{ window: '2y' }, /window must be from 1ms to 366d/],
    [{ window: '1M' }, /window .*minutes or months/],
    [{ algorithm: 'leaky' }, /algorithm must be one of "sliding-log"/],
    [{ burst: 10 }, /burst needs algorithm: 'token-bucket'/],
    [{ max: 5 }, 'max is not an option of createLimiter; use limit'],
    [{ windowMs: 5 }, /use window/],
    [{ duration: 5 }, /use window/],
    [{ Timeout: '1s' }, /use timeout/],
    [{ colour: 5 }, /its options are limit, window/],
    [{ name: 'a\nb' }, /name must be 1 to 64 printable/],
    [{ name: '__proto__' }, /name must be a name that an object can have/],
    [{ store: unusedRedis }, /store must be a store, such as memoryStore\(\), redisStore/],
    [{ store: redisStore(unusedRedis) }, /name is required with a shared store/],
    [{ strategy: lease }, /strategy must be the result of a call/],
    [{ onStoreFailure: 'open' }, /onStoreFailure must be one of/],
    [{ shadow: 'false' }, /shadow must be one of true, false/],
    [{ logger: {} }, /logger must be/],
    [{ limits: { day: base } }, /limit cannot stand beside limits/],
  ])('refuses %o', (options, message) => {
    expect(() => createLimiter({ ...base, ...options })).toThrow(message);
  });

  it.each([
    [() => createLimiter(), /options of createLimiter must be an object/],
    [() => createLimiter({ limits: {} }), /limits must be an object of 1 to 16/],
    [() => createLimiter({ limits: { day: { limit: 1, window: 1 } } }), /limits.day.window must be/],
    [() => createLimiter({ limits: { day: { ...base, max: 1 } } }), /limits.day.max is not an option/],
    [() => memoryStore({ maxKeys: 0 }), /maxKeys must be/],
    [() => split({ instances: 2.5 }), /instances must be/],
    [() => split({ headroom: 0.2 }), /headroom must be/],
    [() => sync({ every: 50 }), /every must be/],
    [() => tiered({ threshold: 80 }), /threshold must be/],
    [() => lease({ size: 10 }), /size is not an option of lease/],
    [() => redisStore('redis://127.0.0.1'), /client must be a client of ioredis/],
  ])('names the mistake in %s', (make, message) => expect(make).toThrow(message));

  it.each(['1 hour', '1h', ' 1H ', '60m', '3600 Seconds'])('reads the window %j', async (window) => {
    expect((await createLimiter({ limit: 1, window }).consume('k')).resetMs).toBe(3_600_000);
  });
});

describe('calls', () => {
  it.each([
    [(limiter) => limiter.consume('k', { cost: 10 / 3 }), /cost must be a whole number/],
    [(limiter) => limiter.consume('k', { cost: -1 }), /cost must be/],
    [(limiter) => limiter.consume('k', { limit: '9' }), /limit must be/],
    [(limiter) => limiter.consume('k', 2), /options of consume must be an object/],
    [(limiter) => limiter.consume('k', { points: 2 }), /points is not an option/],
    [(limiter) => limiter.consume(undefined), /key must be/],
    [(limiter) => limiter.consume(''), /key must be/],
    [(limiter) => limiter.consume({ id: 1 }), /key must be/],
    [(limiter) => limiter.consume({ address: 'home' }), /key.address must be an IP address/],
    [(limiter) => limiter.consume('x'.repeat(70_000)), /key must be .* 65536 characters/],
    [(limiter) => limiter.block('k', 60), /duration must be/],
    [(limiter) => limiter.refund({ allowed: true }), /decision must be one that a limiter returned/],
    [(limiter) => limiter.wait('k', { maxWait: 5 }), /maxWait must be/],
  ])('rejects %s, and charges nothing', async (call, message) => {
    const limiter = createLimiter({ ...base, onStoreFailure: 'allow' });
    await expect(call(limiter)).rejects.toThrow(message);
    expect((await limiter.peek('k')).remaining).toBe(5);
  });

  it('gives a decision with seven fields and no key', async () => {
    const decision = await createLimiter(base).consume('secret');
    const fields = {
      allowed: true,
      limit: 5,
      used: 1,
      remaining: 4,
      resetMs: 60_000,
      retryAfterMs: 0,
      degraded: false,
    };
    expect(decision).toEqual(fields);
    expect(inspect(decision, { depth: 9 }) + JSON.stringify(decision)).not.toContain('secret');
  });

  it('refuses nothing in shadow mode, and counts what it would have', async () => {
    const limiter = createLimiter({ limit: 1, window: '1m', shadow: true });
    expect((await limiter.consume('k')).wouldRefuse).toBeUndefined();
    const second = await limiter.consume('k');
    expect(second).toMatchObject({ allowed: true, retryAfterMs: 0, wouldRefuse: true });
    await limiter.refund(second);
    await limiter.wait('k');
    expect(limiter.stats()).toMatchObject({ allowed: 3, refused: 0, wouldRefuse: 2 });
  });

  it('rejects once closed', async () => {
    const limiter = createLimiter(base);
    await limiter.close();
    await limiter.close();
    await expect(limiter.consume('k')).rejects.toThrow('is closed');
  });
});

describe('the memory store', () => {
  it('keeps unnamed limiters apart', async () => {
    const store = memoryStore();
    await createLimiter({ ...base, store }).consume('k', { cost: 5 });
    expect((await createLimiter({ ...base, store }).consume('k')).remaining).toBe(4);
  });

  it.each([1, 3])('forgets one-off clients before those it is refusing, at a limit of %d', async (limit) => {
    const limiter = createLimiter({ limit, window: '1h', store: memoryStore({ maxKeys: 500 }) });
    for (let i = 0; i < 200 * (limit + 1); i++) await limiter.consume(`abuser${i % 200}`);
    await limiter.block('banned', '1h');
    for (let i = 0; i < 20_000; i++) await limiter.consume(`visitor${i}`);
    let remembered = 0;
    for (let i = 0; i < 20_000; i++) remembered += limit - (await limiter.peek(`visitor${i}`)).remaining;
    expect(remembered).toBe(500 - 201);
    for (let i = 0; i < 200; i++) expect((await limiter.consume(`abuser${i}`)).allowed).toBe(false);
    expect((await limiter.consume('banned')).allowed).toBe(false);
  });

  it('does not grow while short-lived keys come and go beside lasting ones', async () => {
    let now = 1;
    const store = new MemoryStore(() => now);
    const [lasting, brief] = ['1d', '10ms'].map((window) => createLimiter({ limit: 1, window, store }));
    for (let i = 0; i < 1000; i++) await lasting.consume(`user${i}`);
    const add = vi.spyOn(Rows.prototype, 'add');
    for (let i = 0; i < 100_000; i++, now++) await brief.consume(`visitor${i}`);
    expect(add.mock.calls.length).toBeGreaterThan(0);
    expect(add.mock.calls.length).toBeLessThan(1100);
    add.mockRestore();
    expect((await lasting.consume('user0')).allowed).toBe(false);
  });

  it('counts a new key when it is full of refused ones', async () => {
    const limiter = createLimiter({ limit: 1, window: '1h', store: memoryStore({ maxKeys: 3 }) });
    for (const key of ['a', 'b', 'c', 'd', 'e']) {
      expect([(await limiter.consume(key)).allowed, (await limiter.consume(key)).allowed]).toEqual([
        true,
        false,
      ]);
    }
  });
});

it('starts no timer and does no I/O until it is used', async () => {
  vi.useFakeTimers();
  for (const strategy of [lease(), sync(), tiered(), split()]) {
    createLimiter({ ...base, name: 'idle', strategy, store: redisStore(unusedRedis) });
  }
  await Promise.resolve();
  expect([vi.getTimerCount(), unusedRedis.call.mock.calls]).toEqual([0, []]);
});
