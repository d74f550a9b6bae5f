import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { startGateway, statuses } from '../support/gateway.js';
import { startCluster, startRedis } from '../support/redis.js';

describe('matching', () => {
  let gateway: Awaited<ReturnType<typeof startGateway>>;
  beforeAll(async () => {
    gateway = await startGateway(`
rules:
  - { name: login, match: { method: post, path: /login }, limit: 0, window: 1h }
  - { name: api, match: { path: /api/* }, limit: 0, window: 1h }
  - { name: posts, match: { method: [GET, PUT], path: [/users/*/posts, /Café, /a.b] }, limit: 0, window: 1h }
  - { name: home, match: { method: DELETE, path: / }, limit: 0, window: 1h }
`);
  });
  afterAll(() => gateway.stop());

  const LOGINS =
    String.raw`/login /login/ /LOGIN //login /%6Cogin /%4cogin /a/../login /login?x /login#x /./login
    /login/. /login// /../login /a/%2e%2E/login /a%2F..%2Flogin /%2Flogin /login%2f /login;jsessionid=1
    /a/..;/login /;/login /a\..\login /a%5C..%5Clogin /a//../login /login//.. /a/b%2Fc/../../login /a#/../login
    http://example.com/login HTTPS://example.com:443//login?x //example.com/login /login?/../x`.split(/\s+/);
  const APIS = [
    '/api',
    '/api/',
    '/API/a/b',
    '/api/../x',
    '/api/..%2F..%2Fx',
    '/api;v=1/a',
    '/x/../api/a',
    '/api/%zz%',
  ];

  test.each([
    ...LOGINS.map((path) => [`POST ${path}`, 'login']),
    ...APIS.map((path) => [`PATCH ${path}`, 'api']),
    ['post /login', 'login'],
    ['GET /users/7/posts', 'posts'],
    ['HEAD /users/7/posts', 'posts'],
    ['PUT /users/a%2Fb/posts', 'posts'],
    ['GET /users/../posts', 'posts'],
    ['GET /CAF%C3%89', 'posts'],
    ['DELETE /?a', 'home'],
    ['DELETE http://example.com', 'home'],
  ])('%s falls under %s', async (line, rule) => {
    expect(JSON.parse((await gateway.ask(line)).body)['violated-policies']).toEqual([rule]);
  });

  test.each([
    ...['GET /login', 'POST /login/x', 'POST /logins', 'POST /x/login', 'POST /x?/login', 'GET /apiary'],
    ...['GET /users/7/8/posts', 'POST /users/7/posts', 'GET /axb', 'DELETE /x', 'OPTIONS *'],
    'GET /fetch/https://example.com/a%20b;v=1/./c',
  ])('%s falls under none', async (line) => {
    expect((await gateway.ask(line)).status).toBe(200);
  });

  test('a path that is too long or too tangled is refused, and a long query is not', async () => {
    expect((await gateway.ask(`GET /${'a'.repeat(8192)}`)).status).toBe(400);
    expect((await gateway.ask(String.raw`GET //h/a;b//%41\c/./d#e`)).status).toBe(400);
    expect((await gateway.ask(`GET /a?${'a'.repeat(30_000)}`)).status).toBe(200);
  });
});

describe('who is counted', () => {
  const RULES = `
rules:
  - { name: address, match: { path: /address }, limit: 1, window: 1h }
  - { name: key, match: { path: /key }, key: "header:X-API-Key", limit: 1, window: 1h }
  - { name: token, match: { path: /token }, key: "header:authorization", limit: 1, window: 1h }
`;
  const inTurn = (gateway, addresses) =>
    statuses(addresses.length, (i) => gateway.ask('GET /address', { from: addresses[i] }));
  let gateway: Awaited<ReturnType<typeof startGateway>>;
  beforeAll(async () => {
    gateway = await startGateway(RULES);
  });
  afterAll(() => gateway.stop());

  test("only the proxy's own entry names the client", async () => {
    expect(await inTurn(gateway, ['192.0.2.1, 203.0.113.7', '192.0.2.2, 203.0.113.7:5001'])).toEqual([
      200, 429,
    ]);
    expect(await inTurn(gateway, ['2001:db8::1', '2001:DB8:0::2', '2001:db8:1::1'])).toEqual([200, 429, 200]);
    expect(await inTurn(gateway, ['nonsense', 'other nonsense'])).toEqual([200, 429]);
  });

  test.each(['2', '[10.0.0.0/8, 172.16.0.1]'])(
    'trustProxy: %s sees through a load balancer',
    async (trust) => {
      await gateway.reload(
        `trustProxy: ${trust}\nipv6Subnet: 128${RULES.replace('address,', `a${trust.length},`)}`,
      );
      const chains = ['192.0.2.1, 198.51.100.1', '192.0.2.2, 198.51.100.1', '2001:db8::1', '2001:db8::2'];
      expect(
        await inTurn(
          gateway,
          chains.map((it) => `${it}, 10.0.0.1`),
        ),
      ).toEqual([200, 429, 200, 200]);
    },
  );

  test('a missing or empty key header falls back to the address, which no key can drain', async () => {
    const ask = (key, from) =>
      gateway.ask('GET /key', { from, headers: key === undefined ? {} : { 'x-api-key': key } });
    const requests = [
      ['203.0.113.1', '203.0.113.9'],
      ['@203.0.113.1', '203.0.113.9'],
      [undefined, '203.0.113.1'],
      ['', '203.0.113.1'],
      [undefined, '203.0.113.2'],
      ['203.0.113.1', '203.0.113.3'],
    ];
    expect(await statuses(6, (i) => ask(...requests[i]))).toEqual([200, 200, 200, 429, 200, 429]);
  });

  test('a credential is one key, however its scheme is spelled, and cannot be sent twice', async () => {
    const values = ['Bearer abc', 'bearer   abc', 'Bearer abd', ['Bearer new', 'Bearer abc']];
    const ask = (i) => gateway.ask('GET /token', { headers: { authorization: values[i] } });
    expect(await statuses(4, ask)).toEqual([200, 429, 200, 400]);
  });
});

describe.each(['memory', 'Redis'])('several rules, in %s', (store) => {
  let redis: Awaited<ReturnType<typeof startRedis>>;
  let gateway: Awaited<ReturnType<typeof startGateway>>;
  beforeAll(async () => {
    redis = store === 'Redis' ? await startRedis() : undefined;
    gateway = await startGateway(`${redis ? `redis: ${redis.url}` : ''}
rules:
  - { name: site, match: { path: /a }, key: all, limit: 3, window: 1h, timeout: 20s }
  - { name: user, match: { path: [/a, /user] }, limit: 2, window: 1h, timeout: 20s }
  - { name: trial, match: { path: /a }, key: all, limit: 1, window: 1h, shadow: true, timeout: 20s }
  - name: plan
    match: { path: /b }
    cost: 2
    timeout: 20s
    limits:
      each: { limit: 4, window: 1h }
      total: { limit: 6, window: 1d, key: all }
`);
  });
  afterAll(() => Promise.all([gateway.stop(), redis?.stop()]));

  test('all are charged or none, and each records only what it did', async () => {
    const ask = (from) => gateway.ask('GET /a', { from });
    expect(await statuses(4, () => ask('203.0.113.1'))).toEqual([200, 200, 429, 429]);
    expect((await ask('203.0.113.2')).headers.ratelimit).toMatch(/^"site";r=0;t=\d+, "user";r=1;t=\d+$/);
    expect(JSON.parse((await ask('203.0.113.2')).body)['violated-policies']).toEqual(['site']);
    expect(await statuses(2, () => gateway.ask('GET /user', { from: '203.0.113.2' }))).toEqual([200, 429]);

    expect(await gateway.decisions('site')).toEqual({ allowed: 3, refused: 1, would_refuse: 0 });
    expect(await gateway.decisions('user')).toEqual({ allowed: 4, refused: 3, would_refuse: 0 });
    await expect.poll(() => gateway.decisions('trial')).toEqual({ allowed: 1, refused: 0, would_refuse: 2 });
  });

  test('a rule takes a cost, and limits with keys of their own', async () => {
    const from = [1, 1, 1, 2, 2].map((it) => `203.0.113.${it}`);
    expect(await statuses(5, (i) => gateway.ask('GET /b', { from: from[i] }))).toEqual([
      200, 200, 429, 200, 429,
    ]);
  });
});

test('each strategy limits beside another rule, with its options', async () => {
  const redis = await startRedis();
  onTestFinished(() => redis.stop());
  const admitted = {
    lease: 4,
    '{ name: split, instances: 2 }': 2,
    '{ name: sync, every: 100ms }': 4,
    '{ name: tiered, threshold: 0.25 }': 4,
  };
  const rules = Object.keys(admitted).map(
    (it, i) =>
      `  - { name: s${i}, match: { path: /${i} }, limit: 4, window: 1h, timeout: 20s, strategy: ${it} }`,
  );
  const gateway = await startGateway(`
redis: ${redis.url}
headers: draft-6
rules:
  - { name: all, limit: 100, window: 1h, timeout: 20s }
${rules.join('\n')}`);
  onTestFinished(() => gateway.stop());
  for (const [i, count] of Object.values(admitted).entries()) {
    expect(await statuses(count + 2, () => gateway.ask(`GET /${i}`))).toEqual([
      ...Array(count).fill(200),
      429,
      429,
    ]);
  }
  expect((await gateway.ask('GET /')).headers['ratelimit-remaining']).toBe('85');
});

test.each([
  ['one Redis', false],
  ['a Cluster', true],
])('two gateways on %s admit exactly the limit', async (_name, cluster) => {
  const redis = cluster ? await startCluster() : await startRedis();
  onTestFinished(() => redis.stop());
  const nodes = redis.nodes ?? [redis];
  const file = `
redis: { url: "${nodes[0].url}", prefix: edge, cluster: ${cluster} }
rules:
  - { name: api, limit: 100, window: 1h, timeout: 20s }
  - { name: wide, match: { path: /both }, key: all, limit: 1000, window: 1h, timeout: 20s }
`;
  const gateways = await Promise.all([startGateway(file), startGateway(file)]);
  onTestFinished(() => Promise.all(gateways.map((it) => it.stop())));
  for (const [path, from] of [
    ['/one', '203.0.113.1'],
    ['/both', '203.0.113.2'],
  ]) {
    const answers = await Promise.all(
      Array.from({ length: 300 }, (_, i) => gateways[i % 2].ask(`GET ${path}`, { from })),
    );
    expect(answers.map(({ status }) => status).sort()).toEqual([
      ...Array(100).fill(200),
      ...Array(200).fill(429),
    ]);
  }
  expect((await gateways[0].ask('GET /both', { from: '203.0.113.3' })).headers.ratelimit).toContain(
    '"wide";r=899',
  );
  const keys = (await Promise.all(nodes.map((node) => node.cli('keys', '*')))).join('\n').split('\n');
  expect(new Set(keys.filter(Boolean).map((key) => key.slice(0, 4)))).toEqual(new Set(['edge']));
});
