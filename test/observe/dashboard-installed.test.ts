// Each command that the page offers, pasted into a plain shell in a project that installed the tarball.
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { Cluster } from 'ioredis';
import { createLimiter } from 'spillway';
import { redisStore } from 'spillway/redis';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { run } from '../support/examples.js';
import { ROOT } from '../support/markdown.js';
import { until } from '../support/processes.js';
import { startCluster } from '../support/redis.js';
import { copy, copyAsShown, openDashboard, startBrowser } from './browser.js';
import { quiet, stopAfterwards, topWhen } from './support.js';

const folder = mkdtempSync(join(tmpdir(), 'spillway-installed-'));
const cwd = join(folder, 'app');
/** A user's shell: without what `npm test` adds. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(?!config_registry)|REDIS_URL/.test(name)),
  ),
  PATH: process.env.PATH.split(delimiter)
    .filter((path) => !path.includes('node_modules'))
    .join(delimiter),
};

let browser;
let cluster;

beforeAll(async () => {
  // A copy is packed, with no `prepare`, since that would rebuild the dist/ that other tests use.
  const { scripts: _, ...manifest } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  cpSync(join(ROOT, 'dist'), join(folder, 'dist'), { recursive: true });
  writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest));
  const tarball = (await run('npm', ['pack', '--silent'], { cwd: folder, env })).trim();
  mkdirSync(cwd);
  writeFileSync(join(cwd, 'package.json'), '{}');
  await run('npm', ['install', '--prefer-offline', '--no-audit', join(folder, tarball)], { cwd, env });
  [browser, cluster] = await Promise.all([startBrowser(), startCluster()]);
}, 240_000);
afterAll(async () => {
  await Promise.all([browser?.close(), cluster?.stop()]);
  rmSync(folder, { recursive: true });
});

test('every command runs and takes effect, on a Cluster of 16 partitions that no flag names', async () => {
  const key = `it's "$HOME" \`id\`  customer`;
  const client = new Cluster(cluster.seeds);
  const store = redisStore(client, { prefix: 'shop', partitions: 16 });
  const limiter = createLimiter({ name: 'api', limit: 2, window: '1h', store, timeout: '5s', logger: quiet });
  onTestFinished(() => limiter.close().then(() => client.disconnect()));
  for (let i = 0; i < 3; i++) await limiter.consume(key);
  const args = ['--redis', cluster.nodes[0].url, '--prefix', 'shop'];
  await topWhen('the refusal', args, ({ totals }) => totals.refused === 1);
  const installed = join(cwd, 'node_modules/.bin/spillway');
  const { page, lookUp, status } = stopAfterwards(await openDashboard(browser, args, {}, installed));
  await status('Live');
  await lookUp(key);

  const steps = [
    ['Let in', { allowed: true, limit: 4, remaining: 2 }],
    ['Block', { allowed: false, limit: 4 }],
    ['Unblock', { allowed: true, remaining: 2 }, copyAsShown],
    ['Remove override', { allowed: false, limit: 2 }],
    ['Reset', { allowed: true, remaining: 2 }],
    ['Override', { limit: 9 }],
  ];
  for (const [choice, effect, take = () => copy(page, 'command')] of steps) {
    await page.getByLabel(choice, { exact: true }).check();
    if (choice === 'Override') await page.getByLabel('New limit').fill('9');
    // Offline, npx can only run what the project has installed.
    await run('sh', ['-c', await take(page)], { cwd, env: { ...env, npm_config_offline: 'true' } });
    await until(choice, async () => {
      expect(await limiter.peek(key)).toMatchObject(effect);
      return true;
    });
  }
}, 120_000);
