import { expect, onTestFinished, test } from 'vitest';
import { tryCurlLine } from '../support/examples.js';
import { ROOT } from '../support/markdown.js';
import { startRedis } from '../support/redis.js';

const tryExample = (framework, REDIS_URL = '') =>
  tryCurlLine(process.execPath, ['examples/start.js', framework], {
    cwd: ROOT,
    env: { ...process.env, REDIS_URL },
  });

test.each(['express', 'koa', 'hono'])('the %s example shows 200s and then a 429', async (framework) => {
  expect(await tryExample(framework)).toEqual([200, 200, 200, 200, 200, 429]);
});

test('with REDIS_URL it counts in Redis', async () => {
  const redis = await startRedis();
  onTestFinished(redis.stop);
  expect(await tryExample('express', redis.url)).toEqual([200, 200, 200, 200, 200, 429]);
  expect(await redis.cli('keys', '*example*127.0.0.1*')).not.toBe('');
});
