// The commands on PostgreSQL and SQLite.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Client } from 'pg';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { ROOT } from '../support/markdown.js';
import { startPostgres, urlAt } from '../support/postgres.js';
import { freePort, until } from '../support/processes.js';
import { startProxy } from '../support/proxy.js';
import { copy, openDashboard, paste, startBrowser } from './browser.js';
import { limiterIn, project } from './databases.js';
import { keepSending, spillway, stopAfterwards, topWhen } from './support.js';

const runtime = (name) => fileURLToPath(new URL(`../runtimes/node_modules/${name}`, import.meta.url));
/** The test runner's own NODE_PATH would offer every driver. */
const ALONE = { NODE_PATH: undefined };

let postgres;
let browser;
let tables = 0;

beforeAll(async () => {
  [postgres, browser] = await Promise.all([startPostgres({ fsync: 'off' }), startBrowser()]);
  // The role `ops` alone needs a password.
  await postgres.sql("CREATE ROLE viewer LOGIN; CREATE ROLE ops LOGIN SUPERUSER PASSWORD 'hunter2'");
  const rules = 'host all ops 127.0.0.1/32 scram-sha-256\nhost all all 127.0.0.1/32 trust\n';
  writeFileSync(await postgres.sql('SHOW hba_file'), rules);
  await postgres.sql('SELECT pg_reload_conf()');
});
afterAll(() => Promise.all([postgres.stop(), browser.close()]));

/** A limiter in a table of its own, which has published two requests of `ann`. */
async function fleetIn(kind, options?) {
  const target = kind === 'postgres' ? postgres.url : join(project(), 'limits.db');
  const table = `limits_${++tables}`;
  const limiter = limiterIn(kind, target, { table, prefix: 'shop' }, options);
  await Promise.all([limiter.consume('ann'), limiter.consume('ann')]);
  const where = ['--table', table, '--prefix', 'shop'];
  const args = [`--${kind}`, target, ...where];
  const snapshot = await topWhen('the requests', args, ({ totals }) => totals.allowed === 2);
  return { limiter, target, table, where, args, snapshot };
}

async function output(...args: Parameters<typeof spillway>) {
  const { code, stdout, stderr } = await spillway(...args);
  expect(code, stderr).toBe(0);
  return stdout;
}

async function dashboardFor(args, env?) {
  return stopAfterwards(await openDashboard(browser, args, env));
}

describe.each([
  ['postgres', 'PostgreSQL'],
  ['sqlite', 'SQLite'],
])('on %s', (kind, product) => {
  test('top shows the fleet, and a flag beats the environment', async () => {
    const { args, snapshot } = await fleetIn(kind);
    expect(snapshot).toMatchObject({
      limiters: [{ name: 'api' }],
      instances: [{ pid: process.pid }],
      hotKeys: [{ key: 'ann' }],
      warnings: [],
    });
    const screen = await output(['top', ...args], { REDIS_URL: 'wrong', SPILLWAY_POSTGRES_URL: 'wrong' });
    expect(screen).toContain('Store calls');
    const empty = await output(['top', ...args, '--prefix', 'other']);
    expect(empty).toMatch(new RegExp(`prefix "other".*a ${product} store.*--${kind}`));
    expect(screen + empty).not.toMatch(/redis/i);
  });

  test('each key command reaches the limiter', async () => {
    const { limiter, args } = await fleetIn(kind);
    const key = (line) => output(['key', ...line.split(' '), ...args]);
    const json = async (line) => JSON.parse(await key(`${line} --json`));
    const sees = (name, check) => until('the change', async () => check(await limiter.peek(name)));
    expect((await json('show api ann')).limits).toMatchObject([{ used: 2, remaining: 3 }]);

    await key('block api ann --for 1h');
    await key('block api bob --for 1m');
    await sees('ann', ({ allowed }) => !allowed);
    expect(await key('show api ann')).toContain('blocked for');
    expect((await json('blocks')).map((it) => it.key)).toEqual(['bob', 'ann']);
    await key('unblock api ann');
    await sees('ann', ({ allowed, remaining }) => allowed && remaining === 3);
    expect(await json('blocks')).toMatchObject([{ key: 'bob' }]);
    await key('reset api ann');
    await sees('ann', ({ remaining }) => remaining === 5);

    await key('override api ann --limit 50 --for 1h');
    await key('override-all api --limit 9 --for 1h');
    await sees('ann', ({ limit }) => limit === 50);
    await sees('cy', ({ limit }) => limit === 9);
    expect((await json('overrides')).map((it) => it.limits.api)).toEqual([9, 50]);
    await key('override api ann --remove');
    expect((await json('show api ann')).limits).toMatchObject([{ limit: 9, override: { isForAll: true } }]);
  });

  test('a ban under one of several limits is listed and shown', async () => {
    const limits = {
      burst: { limit: 2, window: '1h', ban: { for: '1h' } },
      daily: { limit: 9, window: '1d' },
    };
    const { limiter, args } = await fleetIn(kind, { limits });
    await limiter.consume('ann');
    const { controls } = await topWhen('the ban', args, ({ inForce }) => inForce.ban === 1);
    expect(controls).toMatchObject([{ kind: 'ban', limiter: 'api', part: 'burst', key: 'ann' }]);
    const shown = JSON.parse(await output(['key', 'show', 'api', 'ann', '--json', ...args]));
    expect(shown.limits).toMatchObject([{ isBanned: true }, { isBanned: false, used: 2 }]);
  });

  test('from a key alone, show names the limit that refused it, and its command lets it in', async () => {
    const limits = { rate: { limit: 9, window: '1h' }, team: { limit: 2, window: '1d', key: () => 'red' } };
    const { limiter, args } = await fleetIn(kind, { limits });
    expect((await limiter.consume('bob')).allowed).toBe(false);
    const show = () => output(['key', 'show', 'bob', ...args]);
    const shown = await until('the refusal', async () => /Last refused.*/s.exec(await show())?.[0]);
    expect(shown).toMatch(/by team on red, over its limit of 2\.\n! team on red, 2 per 1d/);
    await paste(/npx .*/.exec(shown)[0]);
    await until('bob to pass', async () => (await limiter.consume('bob')).allowed);
  });

  test("the dashboard shows a key's usage, and its copied command blocks the key", async () => {
    const { limiter, args, target, table } = await fleetIn(kind);
    const { page, data, complaints } = await dashboardFor(args);
    await page.locator('#hot-keys button', { hasText: 'ann' }).press('Enter');
    await page.locator('#key-usage', { hasText: '3 left' }).waitFor();
    expect((await data()).snapshot.totals.allowed).toBe(2);
    expect(await page.textContent('body')).not.toMatch(/redis/i);

    const command = await copy(page, 'command');
    expect(command).toContain(`--${kind} ${target} --table ${table} --prefix shop`);
    await paste(command);
    expect((await limiter.consume('ann')).allowed).toBe(false);
    expect(complaints).toEqual([]);
  });
});

test('a role with only SELECT can look, and cannot change a key', async () => {
  const { table, where } = await fleetIn('postgres');
  const run = (line) =>
    spillway([...line.split(' '), '--postgres', urlAt(postgres.port, 'viewer'), ...where]);
  expect(await run('top')).toMatchObject({ code: 3, stderr: expect.stringContaining('needs SELECT') });
  await postgres.sql(`GRANT SELECT ON ${table} TO viewer`);
  for (const line of ['top', 'key show api ann', 'key blocks', 'key overrides'])
    expect(await run(line)).toMatchObject({ code: 0, stderr: '' });
  for (const line of ['key block api ann --for 1h', 'key override api ann --limit 1 --for 1h'])
    expect(await run(line)).toMatchObject({ code: 3, stderr: expect.stringContaining('permission denied') });
});

test('a password comes from either variable, and is never shown', async () => {
  const { where } = await fleetIn('postgres');
  const env = { SPILLWAY_POSTGRES_URL: urlAt(postgres.port, 'ops:hunter2'), REDIS_URL: 'wrong' };
  expect(await output(['top', ...where], env)).toContain('ann');
  const bare = ['top', '--postgres', urlAt(postgres.port, 'ops'), ...where];
  expect(await output(bare, { PGPASSWORD: 'hunter2' })).toContain('ann');
  for (const PGPASSWORD of ['hunter3', undefined]) {
    const refused = await spillway(bare, { PGPASSWORD });
    expect(refused).toMatchObject({
      code: 3,
      stderr: expect.stringContaining('PostgreSQL is up: check the user'),
    });
    expect(refused.stderr).not.toContain('hunter');
  }

  const { page, data } = await dashboardFor(where, env);
  await page.locator('#hot-keys button', { hasText: 'ann' }).press('Enter');
  expect(await page.innerText('#command-note')).toContain('set SPILLWAY_POSTGRES_URL');
  expect(JSON.stringify(await data())).not.toContain('hunter');
});

test('the dashboard says that PostgreSQL is down, and recovers', async () => {
  const { limiter, args } = await fleetIn('postgres');
  keepSending(limiter, 'ann', 10);
  const dashboard = await dashboardFor(args);
  await dashboard.status('Live');
  await postgres.crash();
  await dashboard.status('PostgreSQL is down').finally(postgres.restart);
  const snapshot = await until('a snapshot', async () => (await dashboard.data()).snapshot);
  expect(snapshot.limiters).toMatchObject([{ name: 'api' }]);
});

test('the dashboard waits for a SQLite file that is not there yet', async () => {
  const file = join(project(), 'later.db');
  const dashboard = await dashboardFor(['--sqlite', file]);
  await dashboard.status('Database not found');
  await limiterIn('sqlite', file).consume('ann');
  expect(await until('the limiter', async () => (await dashboard.data()).snapshot.limiters[0].name)).toBe(
    'api',
  );
});

test('a wrong place gives one line, and nothing is created', async () => {
  const cwd = project({ pg: 'pg', 'better-sqlite3': 'better-sqlite3' });
  writeFileSync(join(cwd, 'empty.db'), '');
  writeFileSync(join(cwd, 'notes.txt'), 'not a database, though it is long enough to have a header');
  const cases = [
    [['--sqlite', 'typo.db'], `SQLite at ${cwd}/typo.db: there is no such file`],
    [['--sqlite', '.'], 'it is not a file'],
    [['--sqlite', 'notes.txt'], 'file is not a database'],
    [['--sqlite', 'empty.db'], 'it has no table "spillway"'],
    [['--postgres', postgres.url, '--table', 'typo'], 'it has no table "typo"'],
    [['--postgres', `${postgres.url}2`], 'database "postgres2" does not exist'],
    [['--postgres', urlAt(await freePort())], 'ECONNREFUSED'],
  ];
  for (const [args, cause] of cases) {
    const { code, stderr } = await spillway(
      ['key', 'block', 'api', 'ann', '--for', '1h', ...args],
      {},
      { cwd },
    );
    expect([code, ...stderr.split('\n')]).toEqual([3, expect.stringContaining(cause), '']);
  }
  expect(readdirSync(cwd).sort()).toEqual(['empty.db', 'node_modules', 'notes.txt']);
  expect(await postgres.sql("SELECT to_regclass('typo')")).toBe('');
});

test.each([
  ['--sqlite a.db --postgres postgres://127.0.0.1/a', 'cannot be used with'],
  ['--sqlite a.db --redis redis://127.0.0.1', 'cannot be used with'],
  ['--redis redis://127.0.0.1 --table a', '--table is for --postgres and --sqlite'],
  ['--sqlite a.db --partitions 2', '--partitions is for Redis only'],
  ['--sqlite a.db --table a;b', '--table must be'],
  ['--sqlite a.db --prefix a/b', '--prefix must be'],
  ['--sqlite postgres://ops:hunter2@127.0.0.1/a', '--sqlite must be the path of a file'],
  ['--postgres postgres://ops:12/hunter2@127.0.0.1/a', 'percent-encoded'],
])('%s is a usage error', async (line, message) => {
  const { code, stderr } = await spillway(['top', ...line.split(' ')]);
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(stderr).not.toContain('hunter2');
});

describe('drivers', () => {
  test('a missing one is named', async () => {
    const NODE_OPTIONS = process.allowedNodeEnvironmentFlags.has('--no-experimental-sqlite')
      ? '--no-experimental-sqlite'
      : undefined;
    const run = (...args) => spillway(['top', ...args], { ...ALONE, NODE_OPTIONS }, { cwd: project() });
    expect(await run('--postgres', postgres.url)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('npm install pg'),
    });
    expect(await run('--sqlite', 'a.db')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('npm install better-sqlite3'),
    });
  });

  test('one that is broken is not taken for a database that is down', async () => {
    const cwd = project();
    mkdirSync(join(cwd, 'node_modules/better-sqlite3'));
    const source = "module.exports = function () { throw new Error('built for another Node'); };";
    writeFileSync(join(cwd, 'node_modules/better-sqlite3/index.js'), source);
    expect(await spillway(['top', '--sqlite', 'a.db'], ALONE, { cwd })).toMatchObject({
      code: 2,
      stderr: 'spillway: better-sqlite3 is installed, and cannot be loaded: built for another Node\n',
    });
  });

  test.each([
    ['postgres', 'postgres', { postgres: 'postgres' }, undefined],
    ['postgres 3', 'postgres', { postgres: 'postgres3' }, undefined],
    ['node:sqlite', 'sqlite', {}, runtime('node/bin/node')],
    ['bun:sqlite', 'sqlite', { 'better-sqlite3': 'better-sqlite3' }, runtime('.bin/bun')],
  ])('%s reads and writes', async (_, kind, installed, node) => {
    const { args } = await fleetIn(kind);
    const key = (line) =>
      output(['key', ...line.split(' '), ...args], ALONE, { cwd: project(installed), node });
    expect(await key('show api ann')).toContain('3 left');
    await key('block api ann --for 1h');
    expect(await key('blocks')).toContain('ann');
  });

  test.each([
    ['pg', 'pg'],
    ['postgres', 'postgres'],
    ['postgres', 'postgres3'],
  ])('with %s from %s, a command ends soon after the server goes silent', async (name, from) => {
    const { table, where } = await fleetIn('postgres');
    const proxy = await startProxy(postgres.port);
    onTestFinished(() => proxy.stop());
    const locker = new Client(postgres.url);
    await locker.connect();
    onTestFinished(() => locker.end());
    await locker.query(`BEGIN; LOCK ${table}`);
    const startedAt = performance.now();
    const args = ['top', '--postgres', urlAt(proxy.port, 'viewer'), ...where];
    const ended = spillway(args, ALONE, { cwd: project({ [name]: from }) });
    const waiting = "SELECT 1 FROM pg_stat_activity WHERE usename = 'viewer' AND wait_event_type = 'Lock'";
    await until('the read to be sent', () => postgres.sql(waiting));
    proxy.stall();
    expect(await ended).toMatchObject({ code: 3, stderr: expect.stringContaining('no answer in 3 s') });
    // The store's own timeout is 10 seconds.
    expect(performance.now() - startedAt).toBeLessThan(9000);
  });
});

test.each([
  ['top', '--postgresql=postgres://app:SECRET@127.0.0.1:1/app'],
  ['top', '--postgres=postgres://127.0.0.1:1/app&password=SECRET'],
  ['serve', '--redis=redis://:SECRET@127.0.0.1:1'],
  ['top', '--postgresql=postgres://me@example.com:SECRET@127.0.0.1:1/app'],
  ['top', '--rediss=redis://SECRET@127.0.0.1:1'],
  ['top', '--rediss=default:SECRET@127.0.0.1:1'],
  ['top', `--prefix={redis://:SECRET${'x'.repeat(60)}@127.0.0.1:1`, '--redis=redis://127.0.0.1:1'],
  ['top', '--postgresql=host=db password=SECRET'],
  ['top', '--prefix={redis://:SECRET"\\@127.0.0.1:1', '--redis=redis://127.0.0.1:1'],
  ['check', '--config=postgres://app:SECRET@127.0.0.1:1/app'],
  ['top', '--prefix={redis://:SECRET@127.0.0.1:1', '--redis=redis://127.0.0.1:1'],
])('a mistyped `%s %s` is refused without its password', (...args) => {
  const { status, stderr } = spawnSync(process.execPath, [join(ROOT, 'dist/cli.mjs'), ...args], {
    encoding: 'utf8',
  });
  expect([status, stderr.includes('SECRET'), stderr.length > 0]).toEqual([2, false, true]);
});
