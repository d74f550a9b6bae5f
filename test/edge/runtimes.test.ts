import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { afterAll, beforeEach, describe, expect, test } from 'vitest';
import { get } from '../http/support/client.js';
import { until } from '../support/processes.js';
import { startRedis } from '../support/redis.js';
import { startUpstashBridge } from '../support/upstash-bridge.js';
import { env, path, RUNTIMES, startServer } from './runtimes.js';

const redis = await startRedis();
const bridge = await startUpstashBridge(redis.url);
beforeEach(async () => void (await redis.cli('flushall')));
afterAll(() => bridge.stop().then(redis.stop));

test.each(Object.keys(RUNTIMES))('a script that uses limiters exits on %s', async (runtime) => {
  const [command, flags] = RUNTIMES[runtime];
  const args = [...flags, path('apps/script.js'), redis.url];
  expect(await promisify(execFile)(command, args, { env, timeout: 30_000 })).toEqual({
    stdout: '200 429\n',
    stderr: '',
  });
});

test.each([
  ...Object.keys(RUNTIMES).map((runtime) => [runtime, 'its usual flags', undefined, /freezes the process/]),
  ['Deno', 'no access to the environment', '--allow-env', /^built/],
])('shed: true on Lambda, on %s with %s', async (runtime, _, withheld, output) => {
  const [command, flags] = RUNTIMES[runtime];
  const args = [...flags.filter((flag) => flag !== withheld), path('apps/shed.js')];
  const options = { env: { ...env, AWS_LAMBDA_FUNCTION_NAME: 'api' }, timeout: 30_000 };
  expect((await promisify(execFile)(command, args, options)).stdout).toMatch(output);
});

describe.each(['Bun', 'Deno'])('on %s', (runtime) => {
  async function serve() {
    const port = await startServer(runtime, 'apps/server.js', redis.url, bridge.url, bridge.token);
    const request = (route, ...rest) => get({ port, path: route }, ...rest);
    return { request, read: async (route) => JSON.parse((await request(route)).body) };
  }

  test.each(['memory', 'ioredis', 'upstash', 'fetch'])(
    "%s limits by the socket's address, whatever headers claim",
    async (name) => {
      const { request, read } = await serve();
      const claim = (n) =>
        request(`/${name}`, { 'cf-connecting-ip': `192.0.2.${n}`, 'x-real-ip': `192.0.2.${n}` });
      expect(await claim(1)).toMatchObject({ status: 200, headers: { ratelimit: `"${name}";r=1;t=3600` } });
      expect(await claim(2)).toMatchObject({ status: 200, headers: { 'x-ratelimit-remaining': '0' } });
      const { status, headers } = await claim(3);
      expect([status, headers.ratelimit]).toEqual([429, `"${name}";r=0;t=${headers['retry-after']}`]);
      expect(await read(`/${name}/peek`)).toMatchObject({ allowed: false, degraded: false });
    },
  );

  test('a slot lasts as long as its stream, and is freed if the client leaves or the response is dropped', async () => {
    const { request, read } = await serve();
    const free = (count) =>
      until(`${count} free`, async () => (await read('/slots/peek')).remaining === count);
    const drop = new AbortController();
    const dropped = expect(request('/stream?chunks=9999', {}, drop.signal)).rejects.toThrow('aborted');
    await free(1);
    expect((await request('/replaced?chunks=1')).body).toBe('replaced');
    // Past the time after which a body that nothing reads gives up its slot.
    await sleep(2100);
    await free(1);
    expect((await request('/stream?chunks=3')).body).toBe('...');
    await free(1);
    drop.abort();
    await dropped;
    await free(2);
  });

  test('countIf refunds a client that stays, and not one that drops the connection', async () => {
    const { request, read } = await serve();
    await request('/refunded');
    expect((await read('/refunded/peek')).remaining).toBe(2);

    const drop = new AbortController();
    const dropped = expect(request('/hold', {}, drop.signal)).rejects.toThrow('aborted');
    await until('the request to arrive', async () => (await read('/held')).arrived);
    drop.abort();
    await dropped;
    await until('the handler to end', async () => (await read('/held')).left);
    expect((await read('/refunded/peek')).remaining).toBe(1);
  });
});
