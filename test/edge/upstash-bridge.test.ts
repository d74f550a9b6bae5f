import { Redis } from '@upstash/redis';
import { afterAll, describe, expect, test } from 'vitest';
import { startRedis } from '../support/redis.js';
import { startUpstashBridge } from '../support/upstash-bridge.js';

const redis = await startRedis();
const { url, token, stop } = await startUpstashBridge(redis.url);
afterAll(() => stop().then(redis.stop));

describe.each([false, 'base64'])('the Upstash bridge, with response encoding %s', (responseEncoding) => {
  const client = new Redis({ url, token, responseEncoding, enableAutoPipelining: false });

  test('carries text, numbers, nil and nested replies', async () => {
    expect(await client.set('word', 'déjà')).toBe('OK');
    expect(await client.get('word')).toBe('déjà');
    expect(await client.get('nothing')).toBe(null);
    expect(await client.eval("return {1, 'two', {3, 'four'}}", [], [])).toEqual([1, 'two', [3, 'four']]);
  });

  test('reports an error alone, and in its place in a pipeline', async () => {
    await expect(client.exec(['evalsha', 'f'.repeat(40), '0'])).rejects.toThrow('NOSCRIPT');
    const replies = await client.pipeline().set('a', 'x').incr('a').get('a').exec({ keepErrors: true });
    expect(replies).toMatchObject([
      { result: 'OK' },
      { error: expect.stringContaining('not an integer') },
      { result: 'x' },
    ]);
  });
});

test('the Upstash bridge refuses a wrong token', async () => {
  await expect(new Redis({ url, token: 'wrong' }).exec(['ping'])).rejects.toThrow('Unauthorized');
});
