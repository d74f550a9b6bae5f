// The commands of one version read what the instances of the other publish.
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Redis } from 'ioredis';
import { expect, onTestFinished, test } from 'vitest';
import { startRedis } from '../support/redis.js';
import { loadRelease } from '../support/release.js';
import { limiterOn, quiet, spillway, stopAfterwards, topWhen } from './support.js';

const release = loadRelease('0.2.0');

test.skipIf(!release)(
  'release 0.2 reads summaries with refusals, and show answers without them',
  async () => {
    const redis = stopAfterwards(await startRedis());
    const args = ['--redis', redis.url];
    const client = new Redis(redis.url);
    const rule = { limit: 1, window: '1h' };
    const old = release.createLimiter({
      name: 'api',
      ...rule,
      timeout: '5s',
      logger: quiet,
      store: release.redisStore(client),
    });
    onTestFinished(() => old.close().then(() => client.disconnect()));
    const current = limiterOn(redis.url, rule);
    for (const _ of [1, 2]) await Promise.all([old.consume('ann'), current.consume('bob')]);
    await topWhen('both refusals', args, ({ totals }) => totals.refused === 2);

    const oldCommand = async (...words) =>
      (await promisify(execFile)(process.execPath, [join(release.folder, 'dist/cli.mjs'), ...words, ...args]))
        .stdout;
    expect(JSON.parse(await oldCommand('top', '--json'))).toMatchObject({
      totals: { refused: 2 },
      warnings: [],
    });
    expect(await oldCommand('key', 'show', 'api', 'bob')).toContain('0 left');
    const show = async (key) => (await spillway(['key', 'show', key, ...args])).stdout;
    expect(await show('bob')).toContain('Last refused');
    expect(await show('ann')).toMatch(
      /next request would be refused by api.*key override api ann --limit 2/s,
    );
  },
);
