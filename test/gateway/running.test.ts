import { spawnSync } from 'node:child_process';
import { Agent } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { runOn, send, startGateway, statuses } from '../support/gateway.js';
import { freePort, until } from '../support/processes.js';
import { startRedis } from '../support/redis.js';

const rule = (limit, more = '') =>
  `rules:\n  - { name: api, limit: ${limit}, window: 1h, timeout: 20s, ${more} }\n`;
const remaining = ({ headers }) => Number(headers['x-ratelimit-remaining']);

async function forThisTest(starting) {
  const server = await starting;
  onTestFinished(() => server.stop());
  return server;
}

/** Starts a request, and resolves once it waits on Redis. `release` lets Redis answer. */
async function holdOne(gateway, redis, options) {
  await redis.cli('client', 'pause', 20_000, 'write');
  const answer = gateway.ask('GET /', options);
  await until('a blocked script', async () => /blocked_clients:1/.test(await redis.cli('info', 'clients')));
  return { answer, release: () => redis.cli('client', 'unpause') };
}

test('a reload keeps the counts in memory, and a bad file keeps the old rules', async () => {
  const gateway = await forThisTest(startGateway(rule(2)));
  const ask = () => gateway.ask('GET /');
  expect(await statuses(3, ask)).toEqual([200, 200, 429]);
  await gateway.reload(rule(2, 'match: { method: GET }'));
  expect(await gateway.decisions('api')).toMatchObject({ allowed: 2, refused: 1 });

  expect(await gateway.reload(rule(4))).toContain('reloaded 1 rule, counted in memory');
  expect(remaining(await ask())).toBe(1);
  expect(await gateway.reload(rule('many'))).toMatch(/yaml:2: rules\[0\].limit must be.*\n.*old rules stay/);
  expect(await gateway.reload('')).toContain('rules is missing');
  expect(await statuses(2, ask)).toEqual([200, 429]);
});

test('a reload cannot move the port', async () => {
  const gateway = await forThisTest(startGateway(`listen: 0\n${rule(1)}`));
  expect(await gateway.reload(`listen: 1\n${rule(9)}`)).toContain('listen cannot change in a reload');
  expect(remaining(await gateway.ask('GET /'))).toBe(0);
});

test('a reload answers a request in flight, even when it moves to another Redis', async () => {
  const [first, second] = await Promise.all([forThisTest(startRedis()), forThisTest(startRedis())]);
  const gateway = await forThisTest(startGateway(`redis: ${first.url}\n${rule(5, 'stats: false')}`));
  await gateway.ask('GET /');
  const { answer, release } = await holdOne(gateway, first);
  await gateway.reload(`redis: ${first.url}\n${rule(6, 'stats: false')}`);
  await gateway.reload(`redis: ${second.url}\n${rule(50)}`);
  expect(remaining(await gateway.ask('GET /'))).toBe(49);
  await release();
  expect(remaining(await answer)).toBe(3);
  await until('the old connection to close', async () =>
    /connected_clients:1\b/.test(await first.cli('info')),
  );
});

test('reloads under load lose no request and no count', async () => {
  const redis = await forThisTest(startRedis());
  const file = (i) =>
    `redis: ${redis.url}\n${rule(1e6 + i)}  - { name: all, limit: ${2e6 + (i >> 1)}, window: 1h, timeout: 20s }`;
  const gateway = await forThisTest(startGateway(file(0)));
  const agent = new Agent({ keepAlive: true });
  const answers = [];
  let isDone = false;
  const clients = Array.from({ length: 8 }, async () => {
    while (!isDone && answers.length < 20_000) answers.push((await gateway.ask('GET /', { agent })).status);
  });
  for (let i = 1; i <= 10; i++) await gateway.reload(file(i));
  isDone = true;
  await Promise.all(clients);
  expect(new Set(answers)).toEqual(new Set([200]));
  expect(remaining(await gateway.ask('GET /'))).toBe(1e6 + 10 - answers.length - 1);
});

test('SIGTERM answers the request in flight, takes no more, and ends with 0', async () => {
  const redis = await forThisTest(startRedis());
  const gateway = await forThisTest(startGateway(`redis: ${redis.url}\n${rule(5, 'stats: false')}`));
  await gateway.ask('GET /', { agent: new Agent({ keepAlive: true }) });
  const { answer, release } = await holdOne(gateway, redis, { agent: new Agent({ keepAlive: true }) });
  const stopped = gateway.stop('SIGTERM');
  await until('the port to close', () => send(gateway.port, '/healthz').then(() => false, Boolean));
  await release();
  expect(await answer).toMatchObject({
    status: 200,
    headers: { 'x-ratelimit-remaining': '3', connection: 'close' },
  });
  await stopped;
  expect(gateway.process.exitCode).toBe(0);
});

test.each([
  ['down', async () => freePort()],
  ['refusing the password', async () => (await forThisTest(startRedis(['--requirepass', 'other']))).port],
])('with Redis %s it starts, limits alone, stays healthy and prints no password', async (_name, portOf) => {
  const file = `redis: redis://:\${PASSWORD}@127.0.0.1:${await portOf()}\n${rule(1).replace('20s', '250ms')}`;
  const gateway = await forThisTest(startGateway(file, undefined, { PASSWORD: 'hunter2' }));
  expect(await statuses(2, () => gateway.ask('GET /'))).toEqual([200, 429]);
  expect((await send(gateway.port, '/healthz')).status).toBe(200);
  expect((await send(gateway.port, '/metrics')).body).toContain('spillway_store_down{limiter="api"} 1');
  await gateway.stop('SIGTERM');
  expect(gateway.process.exitCode).toBe(0);
  expect(gateway.output()).toContain('lost its store');
  expect(gateway.output()).not.toContain('hunter2');
});

test('promtool accepts /metrics, which holds no key', async () => {
  const redis = await forThisTest(startRedis());
  const odd = `  - { name: 'a "b" \\c', key: "header:x-api-key", limit: 9, window: 1h, strategy: lease, timeout: 20s }`;
  const gateway = await forThisTest(startGateway(`redis: ${redis.url}\n${rule(2)}${odd}`));
  await statuses(3, () => gateway.ask('GET /', { headers: { 'x-api-key': 'secret' } }));
  const { headers, body } = await send(gateway.port, '/metrics');
  expect(headers['content-type']).toContain('version=0.0.4');
  const lint = spawnSync('promtool', ['check', 'metrics'], { input: body, encoding: 'utf8' });
  expect([lint.status, lint.stdout + lint.stderr]).toEqual([0, '']);
  expect(body).toContain('spillway_decisions_total{limiter="api",result="refused"} 1');
  expect(body).toContain(String.raw`spillway_decisions_total{limiter="a \"b\" \\c",result="allowed"} 2`);
  expect(body).toMatch(/^spillway_store_latency_seconds\{limiter="api",.*\} \d/m);
  expect(body).not.toMatch(/secret|203\.0\.113/);
});

test('serve says why it cannot start', async () => {
  expect(runOn(rule(1), ['serve'])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/proxy is missing.*nginx, caddy, traefik, envoy.*--proxy/),
  });
  const { port } = await forThisTest(startGateway(`proxy: Envoy\n${rule(1)}`, []));
  expect(runOn(`listen: ${port}\nproxy: nginx\n${rule(1)}`, ['serve'])).toMatchObject({
    status: 3,
    stderr: expect.stringContaining(`cannot listen on 127.0.0.1:${port}`),
  });
});
