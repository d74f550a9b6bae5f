import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { redisStore } from 'spillway/redis';
import { expect, onTestFinished, test } from 'vitest';
import { freePort, start, until } from '../support/processes.js';
import { startRedis } from '../support/redis.js';
import { burst, closeLater, expectOneOutage, limiterOn, stopLater, survive } from './rig.js';

/** A primary, its replica, and a Sentinel that knows both. */
async function startGroup() {
  const primary = stopLater(await startRedis(['--repl-diskless-sync-delay', 0]));
  const replica = stopLater(await startRedis(['--replicaof', '127.0.0.1', primary.port]));
  await until('replication', async () => (await replica.cli('info')).includes('master_link_status:up'));

  const port = await freePort();
  const dir = mkdtempSync(join(tmpdir(), 'spillway-sentinel-'));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const settings = [
    `port ${port}`,
    'bind 127.0.0.1',
    `sentinel monitor main 127.0.0.1 ${primary.port} 1`,
    'sentinel down-after-milliseconds main 1000',
  ];
  writeFileSync(join(dir, 'sentinel.conf'), settings.join('\n'));
  stopLater(start('redis-server', [join(dir, 'sentinel.conf'), '--sentinel']));
  // redis-cli takes the last port that it is given.
  const ask = (...command) => primary.cli('-p', port, 'sentinel', ...command, 'main');
  await until('Sentinel to see the replica', async () =>
    /master-link-status\nok/.test(await ask('replicas')),
  );

  const promoted = async () => (await ask('get-master-addr-by-name')).endsWith(`\n${replica.port}`);
  return { primary, sentinels: [{ host: '127.0.0.1', port }], promoted };
}

test.for(['SIGKILL', 'SIGSTOP'])('a Sentinel failover after %s is survived', async (signal, context) => {
  const { primary, sentinels, promoted } = await startGroup();
  const client = closeLater(new Redis({ sentinels, name: 'main' }));
  const store = redisStore(client);
  const patient = limiterOn(store, { timeout: '10s' });
  await burst(patient, 'before', 4);
  await client.wait(1, 0);

  const fault = async () => {
    primary.process.kill(signal);
    await until('the promotion', promoted);
  };
  expectOneOutage(await survive(context, { store, client, fault, losesCounts: true }), /lost its store/);
  expect(await patient.peek('before')).toMatchObject({ remaining: 6, degraded: false });
});
