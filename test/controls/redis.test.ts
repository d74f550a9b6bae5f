// Blocks and overrides on a real Redis that loses writes, repeats commands and is far away.
import { Redis } from 'ioredis';
import { createHttpLimiter } from 'spillway/http';
import { redisStore } from 'spillway/redis';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { connect, ownRedis } from '../quotas/stores.js';
import { limiterWith, times } from '../quotas/support.js';
import { until } from '../support/processes.js';
import { startProxy } from '../support/proxy.js';
import { startRedis } from '../support/redis.js';

const HOURLY = { limit: 100, window: '1h' };
const addressAt = (i) => ({ address: `10.${i >> 16}.${(i >> 8) & 255}.${i & 255}` });

async function proxyTo(port, options) {
  const proxy = await startProxy(port, options);
  onTestFinished(proxy.stop);
  return proxy;
}

/** A limiter in a process of its own. `sent` is its script calls. */
function instanceOn({ url }, options = {}, storeOptions = {}) {
  const client = connect(new Redis(url, { retryStrategy: () => 20 }));
  const call = vi.spyOn(client, 'call');
  const limiter = limiterWith({ store: redisStore(client, storeOptions), ...HOURLY, ...options });
  return Object.assign(limiter, {
    call,
    sent: call.mock.calls,
    takes: vi.spyOn(client, 'evalshaBuffer').mock.calls,
  });
}

/** The same behind a middleware that counts by user. `statusOf` sends a request from an address. */
function middlewareOn({ url }, options = {}) {
  const client = connect(new Redis(url));
  const { calls: sent } = vi.spyOn(client, 'call').mock;
  const store = redisStore(client);
  const http = createHttpLimiter({ name: 'api', store, ...HOURLY, key: (it) => it.user, ...options });
  onTestFinished(() => http.limiter.close());
  async function statusOf({ address }, user = 'ann') {
    const { refusal } = await http.check({ user, headers: {}, socket: { remoteAddress: address } });
    return refusal?.status ?? 200;
  }
  return { limiter: http.limiter, statusOf, sent };
}

/** What each instance, and a new one, makes of some keys: the limit, or that the key is blocked. */
async function expectAgreement(fleet, expected) {
  const viewOf = async (limiter) => {
    const listed = (await limiter.blocks()).map(({ key }) => key);
    const view = {};
    for (const key of Object.keys(expected)) {
      const { allowed, limit, degraded } = await limiter.peek(key);
      view[key] = degraded || allowed === listed.includes(key) ? 'unsettled' : allowed ? limit : 'blocked';
    }
    return view;
  };
  const views = () => Promise.all(fleet.map(viewOf));
  await expect.poll(views, { timeout: 10_000 }).toEqual(fleet.map(() => expected));
}

test.each([
  ['before', false],
  ['after', true],
])(
  'a replica that missed the last writes is promoted, and is noticed %s the next write',
  async (_, writesFirst) => {
    const primary = await startRedis(['--repl-diskless-sync-delay', 0]);
    const replica = await startRedis(['--replicaof', '127.0.0.1', primary.port]);
    onTestFinished(() => Promise.all([primary.stop(), replica.stop()]));
    const proxy = await proxyTo(primary.port);
    const [a, b] = [instanceOn(proxy), instanceOn(proxy)];
    await a.override('removed', { limit: 1 });
    await a.block('lifted', '1h');
    await until(
      'the replica to catch up',
      async () => (await replica.cli('hlen', 'spillway:#{fleet}:block:contents')) === '1',
    );
    await replica.cli('replicaof', 'no', 'one');

    await a.block('blocked', '1h');
    await a.override('removed', null);
    await b.unblock('lifted');
    if (writesFirst) await instanceOn(replica).override('later', { limit: 7 });
    proxy.targetPort = replica.port;
    proxy.cut();
    const expected = { blocked: 'blocked', removed: 100, lifted: 100, later: writesFirst ? 7 : 100 };
    await expectAgreement([a, b, instanceOn(replica)], expected);
    expect([...a.log, ...b.log]).toContainEqual(expect.stringContaining('lost its latest writes'));
  },
);

test('after a flush, older controls that are restored do not replace newer ones', async () => {
  const redis = await ownRedis();
  const proxy = await proxyTo(redis.port);
  const [a, b] = [instanceOn(proxy), instanceOn(redis)];
  await a.override('k', { limit: 1 });
  await Promise.all([a.block('k', '1h'), a.block('other', '1h')]);
  proxy.stall();
  await redis.cli('flushall');
  await b.override('k', { limit: 500 });
  await b.unblock('k');
  proxy.resume();
  await until('the restoring', () => a.blocks().then(() => a.log.length > 0));
  await expectAgreement([a, b, instanceOn(redis)], { k: 500, other: 'blocked' });
});

test('a command that is delivered again replaces no newer control', async () => {
  const redis = await ownRedis();
  const [a, b] = [instanceOn(redis), instanceOn(redis)];
  await a.override('k', { limit: 1 });
  await a.block('k', '1h');
  const commands = [...a.sent];
  await b.override('k', { limit: 500 });
  await b.unblock('k');
  const again = connect(new Redis(redis.url));
  for (const command of commands) await again.call(...command);
  await expectAgreement([a, b, instanceOn(redis)], { k: 500 });
});

test.each(['before', 'after'])(
  'an instance that was cut off agrees with one that unblocks %s its return',
  async (when) => {
    const redis = await ownRedis();
    const proxy = await proxyTo(redis.port);
    const [a, b] = [instanceOn(proxy, { timeout: '200ms' }), instanceOn(redis)];
    await until('a first answer', async () => !(await a.peek('k')).degraded);
    proxy.stall();
    for (const act of [a.override('k', { limit: 1 }), a.block('k', '1h'), a.block('own', '1h')].map((it) =>
      it.catch(String),
    ))
      expect(await act).toMatch('holds on this instance only');
    await b.override('k', { limit: 500 });
    if (when === 'before') await b.unblock('k');
    proxy.resume();
    await expectAgreement([a, b], { own: 'blocked' });
    if (when === 'after') await b.unblock('k');
    await expectAgreement([a, b, instanceOn(redis)], { k: 500, own: 'blocked' });
  },
);

test('an act wins over the one before it, though that was stamped by a clock that is ahead', async () => {
  const redis = await ownRedis();
  const [a, b] = [instanceOn(redis), instanceOn(redis)];
  await b.blocks();
  const id = ['spillway:#{fleet}:override:contents', 'api:k'];
  await a.override('k', { limit: 1 });
  await redis.cli(
    'hset',
    ...id,
    (await redis.cli('hget', ...id)).replace(/"stamp":\d+/, `"stamp":${Date.now() + 1e9}`),
  );
  await b.override('k', { limit: 500 });
  await expectAgreement([a, b], { k: 500 });
});

test.each(['Redis', 'memory'])(
  'a block on an address holds when the list in %s has no room for it',
  async (store) => {
    const redis = await ownRedis();
    const old = middlewareOn(redis, store === 'memory' ? { store: undefined } : {});
    const [address, count] = [{ address: '192.0.2.1' }, store === 'memory' ? 12_000 : 10_000];
    await old.limiter.block(address, '1h');
    await times(count, (i) => old.limiter.block(addressAt(i), '1d'));
    const fleet = store === 'memory' ? [old] : [middlewareOn(redis), old];
    const statuses = (from) => Promise.all(fleet.map(({ statusOf }) => statusOf(from)));
    expect(await statuses(address)).toEqual(fleet.map(() => 429));
    expect(await statuses({ address: '192.0.2.2' })).toEqual(fleet.map(() => 200));
    // The list is no longer full, and still lacks the block.
    await times(3000, (i) => old.limiter.unblock(addressAt(count - 1 - i)));
    if (store === 'Redis') fleet.push(middlewareOn(redis));
    expect(await statuses(address)).toEqual(fleet.map(() => 429));
    await fleet[0].limiter.unblock(address);
    await expect.poll(() => statuses(address), { timeout: 5000 }).toEqual(fleet.map(() => 200));
  },
);

test('a new instance that is far away enforces 20,000 controls from its first request', async () => {
  const redis = await ownRedis();
  const near = instanceOn(redis);
  await times(9999, (i) => Promise.all([near.override(i, { limit: 5 }), near.block(addressAt(i), '1h')]));
  await Promise.all([near.override('zero', { limit: 0 }), near.block({ address: '192.0.2.1' }, '1h')]);
  await near.close();
  const { statusOf, sent } = middlewareOn(await proxyTo(redis.port, { latencyMs: 70 }));
  const statuses = await Promise.all([
    statusOf({ address: '192.0.2.1' }),
    statusOf({ address: '192.0.2.2' }, 'zero'),
  ]);
  expect(statuses).toEqual([429, 429]);
  const reads = sent.filter(([, args]) => args.some((arg) => arg.endsWith(':epoch')));
  // Three pages, and then any number of heartbeats that find nothing new. The last arguments are the cursors.
  expect(new Set(reads.map(([, args]) => `${args.slice(-3)}`)).size).toBeLessThanOrEqual(4);
});

test("one limiter's overrides take no room from another's", async () => {
  const redis = await ownRedis();
  const [busy, other] = [instanceOn(redis), instanceOn(redis, { name: 'other' })];
  await times(10_000, (i) => busy.override(i, { limit: 5 }));
  await other.override('k', { limit: 7 });
  expect([
    (await instanceOn(redis, { name: 'other' }).peek('k')).limit,
    (await instanceOn(redis).peek(0)).limit,
  ]).toEqual([7, 5]);
  await expect(instanceOn(redis).override('more', { limit: 5 })).rejects.toThrow('10000 overrides');
});

test('a batch that is delivered again after a probe is not charged twice', async () => {
  const redis = await ownRedis();
  const api = instanceOn(redis);
  await api.consume('warm-up');
  // Two full batches go at once, and leave two idle senders.
  await times(256, (i) => api.consume(i));
  const commands = api.takes.map(([args]) => ['evalsha', args]);
  expect(commands.length).toBeGreaterThan(2);
  const { call } = Redis.prototype;
  api.call.mockImplementation(function (command, args) {
    if (!args.some((arg) => arg.endsWith(':failing'))) return call.call(this, command, args);
    api.call.mockRestore();
    return Promise.reject(new Error('LOADING'));
  });
  // A peek leaves nothing to write back, which would give the sender a new marker.
  expect((await api.peek('failing')).degraded).toBe(true);
  await until('the probe', () => !api.stats().store.down);
  const again = connect(new Redis(redis.url));
  for (const command of commands) await again.call(...command);
  expect([(await api.peek(0)).remaining, (await api.peek(255)).remaining]).toEqual([99, 99]);
});

test('a block holds after Redis evicts its key and the list, charges nothing, and can still be lifted', async () => {
  const redis = await ownRedis();
  const [blocker, other] = await times(2, () => instanceOn(redis, { name: 'api' }));
  await blocker.block('k', '1h');
  expect(await other.blocks()).toHaveLength(1);
  const list = ['serials', 'ends', 'contents'].map((it) => `spillway:#{fleet}:block:${it}`);
  expect(await redis.cli('del', 'spillway:api:k', ...list)).toBe('4');
  for (const limiter of [blocker, other, instanceOn(redis, { name: 'api' })]) {
    const decisions = await times(3, () => limiter.consume('k'));
    for (const { retryAfterMs } of decisions) expect(retryAfterMs).toBeGreaterThan(3_500_000);
  }
  await blocker.unblock('k');
  await expectAgreement([blocker, other], { k: 100 });
  expect(await other.consume('k')).toMatchObject({ allowed: true, remaining: 99 });
});

const LISTS = ['serials', 'ends', 'contents'];
const keysOfLists = (parts) => ['block', 'override'].flatMap((kind) => parts.map((it) => `${kind}:${it}`));
const inFleet = (names) => names.map((name) => `spillway:#{fleet}:${name}`);

test.each([false, true])(
  'a lifting holds if the lists are evicted before another instance has read it (alone: %s)',
  async (isAlone) => {
    const redis = await ownRedis();
    const [a, b] = await times(2, () => instanceOn(redis, { name: 'api' }));
    await Promise.all([a.block('k', '1h'), a.block('other', '1h'), a.override('c', { limit: 7 })]);
    await b.blocks();
    await Promise.all([a.unblock('k'), a.override('c', null), isAlone && a.unblock('other')]);
    await redis.cli('del', ...inFleet(keysOfLists(LISTS)));
    await b.blocks();
    await expectAgreement([a, b, instanceOn(redis, { name: 'api' })], {
      k: 100,
      c: 100,
      other: isAlone ? 100 : 'blocked',
    });
  },
);

test.each([
  [keysOfLists(LISTS)],
  ...LISTS.map((part) => [keysOfLists([part])]),
  [['head', ...keysOfLists(LISTS)]],
  [['version']],
  [['version', 'head', 'history']],
])('a new instance knows of blocks and overrides after Redis has evicted %j', async (names) => {
  const redis = await ownRedis();
  const running = instanceOn(redis, { name: 'api' });
  await Promise.all([
    running.block('a', '1h'),
    running.block('b', '1h'),
    running.override('c', { limit: 7 }),
  ]);
  const lists = inFleet(names);
  expect(await redis.cli('del', 'spillway:api:a', 'spillway:api:b', ...lists)).toBe(`${lists.length + 2}`);
  await until(
    'the usages',
    async () => (await redis.cli('exists', 'spillway:api:a', 'spillway:api:b')) === '2',
  );
  const added = instanceOn(redis, { name: 'api' });
  expect(await added.consume('b')).toMatchObject({ allowed: false });
  expect(await added.consume('c')).toMatchObject({ limit: 7 });
  expect(await added.blocks()).toHaveLength(2);
  expect(running.log).toEqual([expect.stringContaining('evict')]);
});

describe('an instance that has missed more liftings than Redis keeps', () => {
  async function blockedPair(options = {}, storeOptions = {}) {
    const redis = await ownRedis();
    const proxy = await proxyTo(redis.port);
    const [near, far] = [
      instanceOn(redis, { name: 'api' }),
      instanceOn(proxy, { name: 'api', ...options }, storeOptions),
    ];
    await Promise.all([near.block('lifted', '1h'), near.block('kept', '1h')]);
    await far.peek('kept');
    await until('both to beat', async () => (await redis.cli('zcard', 'spillway:#{fleet}:members:')) === '2');
    expect(await far.blocks()).toHaveLength(2);
    const liftMany = async () => {
      for (let i = 0; i < 11; i++) await times(1000, (j) => near.reset(`${i}-${j}`));
    };
    return { redis, proxy, near, far, liftMany };
  }

  test('does not bring a block back, though the list is no longer full', async () => {
    const { proxy, near, far, liftMany } = await blockedPair();
    proxy.stall();
    await near.unblock('lifted');
    await liftMany();
    await near.block('10-5', '1h');
    proxy.resume();
    await expectAgreement([far, near], { lifted: 100, kept: 'blocked', '10-5': 'blocked' });
  });

  test('nor if it finds that a key of the controls was evicted', async () => {
    const { redis, proxy, near, far, liftMany } = await blockedPair();
    proxy.stall();
    await near.unblock('lifted');
    await liftMany();
    await redis.cli('del', ...inFleet(['history']));
    proxy.resume();
    await far.blocks();
    await expectAgreement([far, near], { lifted: 100, kept: 'blocked' });
  });

  test('nor if it meets the key before its next heartbeat', async () => {
    const { near, far, liftMany } = await blockedPair({}, { heartbeat: '1m' });
    await near.unblock('lifted');
    await liftMany();
    expect((await far.consume('lifted')).allowed).toBe(true);
    await far.blocks();
    await expectAgreement([far, near], { lifted: 100, kept: 'blocked' });
  });

  test('carries out a lifting that it made meanwhile', async () => {
    const { proxy, near, far, liftMany } = await blockedPair({ timeout: '500ms' });
    proxy.stall();
    await expect(far.unblock('lifted')).rejects.toThrow();
    await liftMany();
    proxy.resume();
    await expectAgreement([far, near], { lifted: 100, kept: 'blocked' });
  });
});
