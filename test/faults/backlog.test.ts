import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { startNode, until } from '../support/processes.js';
import { startRedis } from '../support/redis.js';
import { stopLater } from './rig.js';

const script = fileURLToPath(new URL('backlog-instance.js', import.meta.url));

test.each([
  [60_000, []],
  [200_000, [/shortest windows are dropped/, /\d+ charges and refunds were dropped/]],
])(
  'every monthly charge of %i accounts outlasts an outage in a heap of 256 MB, and any loss is logged',
  async (accounts, losses) => {
    const redis = stopLater(await startRedis());
    const execArgv = ['--max-old-space-size=256'];
    const instance = stopLater(await startNode(script, [redis.url], { execArgv }));
    redis.process.kill('SIGSTOP');
    expect((await instance.ask({ act: 'serve', accounts })).count).toBe(accounts);
    redis.process.kill('SIGCONT');
    await until('the store to be back', async () => !(await instance.ask({})).isDown);
    const { count, log } = await instance.ask({ act: 'isCharged', accounts });
    expect(count).toBe(accounts);
    expect(log.filter((line) => line.includes('dropped'))).toEqual(
      losses.map((it) => expect.stringMatching(it)),
    );
  },
  180_000,
);
