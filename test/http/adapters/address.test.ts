// Addresses here are header values only. Every request goes to loopback.
import { randomUUID } from 'node:crypto';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createLimiter } from 'spillway';
import { expect, test } from 'vitest';
import { onEachFramework } from '../support/suite.js';

const ONCE = { limit: 1, window: '1h' };
const via = (...chains) => chains.map((chain) => ({ 'x-forwarded-for': chain }));
const socketPath = () => join(tmpdir(), `spillway-${randomUUID().slice(0, 8)}.sock`);

onEachFramework(({ limit, serve, header }) => {
  test('ignores forwarding headers by default, and says so once', async () => {
    const middleware = limit(ONCE);
    const app = await serve(middleware);
    const others = ['cf-connecting-ip', 'x-real-ip', 'true-client-ip'].map((name) => ({
      [name]: '203.0.113.9',
    }));
    expect(await app.statuses(...via('203.0.113.1', '203.0.113.2'), ...others)).toEqual([
      200, 429, 429, 429, 429,
    ]);
    expect(middleware.logged).toEqual([expect.stringMatching(/X-Forwarded-For is ignored.*trustProxy/)]);
    expect(await middleware.limiter.peek('127.0.0.1')).toMatchObject({ allowed: false });
  });

  test('ignores them without a word when told to trust none', async () => {
    const middleware = limit({ ...ONCE, trustProxy: false });
    const app = await serve(middleware);
    expect(await app.statuses(...via('203.0.113.1', '203.0.113.2'))).toEqual([200, 429]);
    expect(middleware.logged).toEqual([]);
  });

  test.each([
    ['ports', '203.0.113.7:50001', '203.0.113.7:50002', '203.0.113.7'],
    ['IPv6 with a port', '[2001:db8::1]:443', '[2001:db8::1]', '2001:db8::1'],
    ['one IPv6 subnet', '2001:db8::1', '2001:DB8:0::1', '2001:db8:0:ff::2'],
    ['IPv4 inside IPv6', '::ffff:203.0.113.1', '203.0.113.1', '::ffff:cb00:7101'],
    ['text that is no address', 'unknown', '0x7f.1', '203.0.113.7, nobody'],
    ['whatever the client put first', '198.51.100.1, 203.0.113.7', 'junk,203.0.113.7', ',, 203.0.113.7'],
    ['a header that is sent twice', ['198.51.100.1', '203.0.113.7'], '203.0.113.7', '203.0.113.7'],
  ])('counts as one client: %s', async (_, ...chains) => {
    const app = await serve(limit({ ...ONCE, trustProxy: 1 }));
    expect(await app.statuses(...via(...chains, '192.0.2.1'))).toEqual([200, 429, 429, 200]);
  });

  test.each([
    ['::ffff:203.0.113.1', '::ffff:198.51.100.2', undefined],
    ['2001:db8:0:ff::1', '2001:db8:0:100::1', undefined],
    ['2001:db8:0:1::1', '2001:db8:0:2::1', 64],
    ['2001:db8::1', '2001:db8::2', 128],
  ])('counts %s and %s apart (ipv6Subnet %s)', async (one, other, ipv6Subnet) => {
    const app = await serve(limit({ ...ONCE, trustProxy: 1, ipv6Subnet }));
    expect(await app.statuses(...via(one, other, one, other))).toEqual([200, 200, 429, 429]);
  });

  test.each([
    [2, '198.51.100.1, 203.0.113.7, 10.0.0.1', '203.0.113.7'],
    [3, '203.0.113.7', '203.0.113.7'],
    [['127.0.0.1', '10.0.0.0/8'], '10.9.9.9, 203.0.113.7, 10.0.0.2, ::ffff:10.0.0.1', '203.0.113.7'],
    ['127.0.0.0/8, fd00::/8', '198.51.100.1, 203.0.113.7, fd00::1', '203.0.113.7'],
    [['10.0.0.0/8'], '203.0.113.7, 10.0.0.1', '127.0.0.1'],
  ])('with trustProxy %j, reads "%s" as %s', async (trustProxy, chain, address) => {
    const middleware = limit({ ...ONCE, trustProxy });
    await (await serve(middleware)).statuses(...via(chain));
    expect(await middleware.limiter.peek({ address })).toMatchObject({ allowed: false });
  });

  test('still limits a Unix socket, and names the remedy once', async () => {
    const middleware = limit(ONCE);
    const app = await serve(middleware, { socketPath: socketPath() });
    expect(await app.statuses({}, {}, {})).toEqual([200, 429, 429]);
    expect(middleware.logged).toEqual([expect.stringMatching(/without a client address.*trustProxy/)]);
  });

  test('trusts a proxy on a Unix socket by its hop', async () => {
    const app = await serve(limit({ ...ONCE, trustProxy: 1 }), { socketPath: socketPath() });
    expect(await app.statuses(...via('203.0.113.1', '203.0.113.2', '203.0.113.1'))).toEqual([200, 200, 429]);
  });

  test('counts the { address } that a key gives as that address', async () => {
    const key = (...args) => ({ address: header('x-real-ip')(...args) });
    const app = await serve(limit({ ...ONCE, key }));
    const requests = ['2001:db8::1', '2001:db8::2', '192.0.2.1', 'junk'].map((it) => ({ 'x-real-ip': it }));
    expect(await app.statuses(...requests)).toEqual([200, 429, 200, 500]);
  });

  test('gives a shared limiter its ipv6Subnet, and refuses a second one', async () => {
    const limiter = createLimiter(ONCE);
    const app = await serve(limit({ limiter, trustProxy: 1, ipv6Subnet: 64 }));
    expect(() => limit({ limiter })).toThrow('ipv6Subnet must be 64');
    await limiter.block({ address: '2001:db8:0:1::9' }, '1h');
    expect(await app.statuses(...via('2001:db8:0:1::1', '2001:db8:0:2::1'))).toEqual([429, 200]);
  });
});

/** Each setting is given as a function that applies it to an app, with the client that it should find. */
function followsSettings({ limit, serve }, settings) {
  const chain = '198.51.100.1, 10.0.0.2, 203.0.113.7';

  test.each(settings)('follows its own setting: %s', async (_, configure, address, warnings) => {
    const middleware = limit(ONCE);
    const app = await serve(middleware, { configure });
    expect(await app.statuses(...via(chain, `192.0.2.1, ${chain}`))).toEqual([200, 429]);
    expect(await middleware.limiter.peek({ address })).toMatchObject({ allowed: false });
    expect(middleware.logged).toEqual(warnings ? [expect.stringContaining('trusts every proxy')] : []);
  });

  test('puts trustProxy before its own setting', async () => {
    const app = await serve(limit({ ...ONCE, trustProxy: 0 }), { configure: settings[0][1] });
    expect(await app.statuses(...via('203.0.113.1', '203.0.113.2'))).toEqual([200, 429]);
  });
}

onEachFramework((tools) => {
  const trust = (value) => (app) => app.set('trust proxy', value);
  followsSettings(tools, [
    ['true', trust(true), '203.0.113.7', 1],
    ['a function that trusts all', trust(() => true), '203.0.113.7', 1],
    ['2', trust(2), '10.0.0.2', 0],
    ['loopback', trust('loopback'), '203.0.113.7', 0],
    ['a list', trust(['loopback', 'uniquelocal', '203.0.113.0/24']), '198.51.100.1', 0],
  ]);
}, 'express');

onEachFramework((tools) => {
  const set = (settings) => (app) => Object.assign(app, settings);
  followsSettings(tools, [
    ['proxy', set({ proxy: true }), '203.0.113.7', 1],
    ['maxIpsCount', set({ proxy: true, maxIpsCount: 2 }), '10.0.0.2', 0],
    ['proxyIpHeader', set({ proxy: true, maxIpsCount: 1, proxyIpHeader: 'X-Real-IP' }), '127.0.0.1', 0],
  ]);
}, 'koa');

onEachFramework(({ framework, limit, serve }) => {
  test('still limits app.request(), and names the remedy once', async () => {
    const middleware = limit(ONCE);
    const app = new framework.Hono().use(middleware).get('/', (c) => c.text('ok'));
    expect([(await app.request('/')).status, (await app.request('/')).status]).toEqual([200, 429]);
    expect(middleware.logged).toEqual([expect.stringContaining('getConnInfo')]);
  });

  test('takes the address from getConnInfo', async () => {
    const getConnInfo = (c) => ({ remote: { address: c.req.header('x-real-ip') } });
    const app = await serve(limit({ ...ONCE, getConnInfo }));
    const requests = ['192.0.2.1', '192.0.2.2', '192.0.2.1'].map((it) => ({ 'x-real-ip': it }));
    expect(await app.statuses(...requests)).toEqual([200, 200, 429]);
  });
}, 'hono');
