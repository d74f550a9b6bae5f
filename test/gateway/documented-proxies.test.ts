// Traefik and Envoy are not run here. These are the requests that their documentation and source describe.
import { expect, onTestFinished, test } from 'vitest';
import { example, send, startGateway, statuses } from '../support/gateway.js';

async function gatewayFor(proxy) {
  const gateway = await startGateway(example('spillway.yaml').replace(/^redis:.*/m, ''), ['--proxy', proxy]);
  onTestFinished(() => gateway.stop());
  return gateway;
}

function expectRefusal({ status, headers, body }) {
  expect(status).toBe(429);
  expect(headers.ratelimit).toBe(`"login";r=0;t=${headers['retry-after']}`);
  expect(JSON.parse(body)['violated-policies']).toEqual(['login']);
}

test("Traefik's ForwardAuth request", async () => {
  const { port } = await gatewayFor('traefik');
  const { pathname } = new URL(/address: (http.*)/.exec(example('traefik.yaml'))[1]);
  const ask = (others) =>
    send(port, pathname, {
      headers: {
        'X-Forwarded-Method': 'POST',
        'X-Forwarded-Proto': 'https',
        'X-Forwarded-Host': 'example.com',
        'X-Forwarded-Uri': '/login?next=1',
        'X-Forwarded-For': '203.0.113.7',
        ...others,
      },
    });
  expect(await statuses(5, () => ask())).toEqual(Array(5).fill(200));
  expectRefusal(await ask());
  expectRefusal(await ask({ 'X-Original-URI': '/', 'X-Original-Method': 'GET', 'X-Spillway-Client': '::1' }));
  expect((await ask({ 'X-Forwarded-For': '203.0.113.8' })).status).toBe(200);
});

test("Envoy's ext_authz request", async () => {
  const { port } = await gatewayFor('envoy');
  const [, prefix, addressHeader] = /path_prefix: (\S+)[\s\S]*?- key: (\S+)/.exec(example('envoy.yaml'));
  const ask = (method, path, others) =>
    send(port, prefix + path, {
      method,
      headers: { host: 'example.com', 'content-length': 0, [addressHeader]: '203.0.113.7', ...others },
    });
  expect(await ask('POST', '/login')).toMatchObject({
    status: 200,
    headers: { 'x-ratelimit-remaining': '4' },
  });
  await statuses(4, () => ask('POST', '/login?x'));
  const forged = { 'x-forwarded-uri': '/', 'x-forwarded-method': 'GET', 'x-forwarded-for': '198.51.100.1' };
  expectRefusal(await ask('POST', '/login', forged));
  expectRefusal(await ask('POST', '/../healthz/../login'));
  expect((await ask('GET', '/login')).status).toBe(200);
  expect((await ask('POST', '/login', { [addressHeader]: '203.0.113.8' })).status).toBe(200);
  for (const path of ['/metrics', '/../metrics', '/healthz']) expect((await ask('GET', path)).body).toBe('');
});

test("another proxy's request is turned away, with one warning that says what is missing", async () => {
  const gateway = await gatewayFor('nginx');
  expect(await statuses(2, () => gateway.ask('POST /login'))).toEqual([400, 400]);
  await expect.poll(() => gateway.output().match(/must send X-Original-Method/g)).toHaveLength(1);
  expect((await send(gateway.port, '/login')).status).toBe(404);
});
