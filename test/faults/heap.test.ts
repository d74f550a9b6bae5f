import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { startNode, until } from '../support/processes.js';
import { startRedis } from '../support/redis.js';
import { stopLater } from './rig.js';

const script = fileURLToPath(new URL('outage-heap.js', import.meta.url));

test.for(['SIGSTOP', 'SIGKILL'])('the heap stays flat after %s', async (signal, { annotate }) => {
  const redis = stopLater(await startRedis());
  const server = stopLater(await startNode(script, [redis.url], { execArgv: ['--expose-gc'] }));
  redis.process.kill(signal);
  await until('the outage to be noticed', async () => (await server.ask(3000)).degraded === 3000);
  const before = await server.ask(90_000);
  const after = await server.ask(450_000);
  await annotate(`${Math.round((after.bytes - before.bytes) / 1000)} kB more after 450,000 decisions`);
  expect(after.degraded).toBe(450_000);
  expect(after.bytes - before.bytes).toBeLessThan(3_000_000);
});
