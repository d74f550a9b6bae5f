// The gateway on PostgreSQL and SQLite.
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { MODULES, project } from '../observe/databases.js';
import { spillway, stopAfterwards } from '../observe/support.js';
import { runOn, startGateway, statuses } from '../support/gateway.js';
import { startPostgres, urlAt } from '../support/postgres.js';
import { until } from '../support/processes.js';

/** The gateway runs in a folder that has no modules. */
const DRIVERS = { NODE_PATH: MODULES };

const fileWith = (store, limit = 3) =>
  `${store}\nrules:\n  - { name: api, key: all, limit: ${limit}, window: 1h, timeout: 5s }\n`;
const gatewayOn = async (content) => stopAfterwards(await startGateway(content, undefined, DRIVERS));
const ask = (gateway, count) => statuses(count, () => gateway.ask('GET /'));

let postgres;
beforeAll(async () => {
  postgres = await startPostgres({ fsync: 'off' });
});
afterAll(() => postgres.stop());

describe.each([
  ['postgres', 'url'],
  ['sqlite', 'file'],
])('on %s', (kind, main) => {
  const newTarget = () => (kind === 'postgres' ? postgres.url : join(project(), 'limits.db'));

  test('two gateways share a limit, which top sees, and end at SIGTERM', async () => {
    const target = newTarget();
    const content = fileWith(`${kind}: ${target}`, 10);
    const gateways = await Promise.all([gatewayOn(content), gatewayOn(content)]);
    const answers = (await Promise.all(gateways.map((gateway) => ask(gateway, 10)))).flat();
    expect(answers.toSorted()).toEqual([...Array(10).fill(200), ...Array(10).fill(429)]);
    for (const gateway of gateways) {
      await gateway.stop('SIGTERM');
      expect(gateway.process.exitCode).toBe(0);
      expect(gateway.output()).toMatch(/^spillway: listening .*\n$/);
    }
    const { stdout } = await spillway(['top', '--json', `--${kind}`, target]);
    expect(JSON.parse(stdout).totals).toMatchObject({ allowed: 10, refused: 10, degraded: 0 });
  });

  test('a reload keeps the counts, and follows a change of table', async () => {
    const target = newTarget();
    const store = (table) =>
      `${kind}: { ${main}: "${target}", table: ${table}, prefix: edge, heartbeat: 2s }`;
    const gateway = await gatewayOn(fileWith(store('one'), 2));
    expect(await ask(gateway, 3)).toEqual([200, 200, 429]);
    await gateway.reload(fileWith(store('one'), 3));
    expect(await ask(gateway, 2)).toEqual([200, 429]);
    expect(await gateway.reload(fileWith(store('not-a-name'), 3))).toMatch(/\.table must be.*not reloaded/s);
    await gateway.reload(fileWith(store('two'), 3));
    expect(await ask(gateway, 4)).toEqual([200, 200, 200, 429]);
    await gateway.reload(fileWith(store('one'), 3));
    expect(await ask(gateway, 1)).toEqual([429]);
  });
});

test('a reload keeps the connections to PostgreSQL, until the file names another store', async () => {
  const store = `postgres: ${postgres.url}?application_name=reloaded`;
  const backends = () =>
    postgres.sql("SELECT min(pid) FROM pg_stat_activity WHERE application_name = 'reloaded'");
  const gateway = await gatewayOn(fileWith(store));
  const first = await until('a connection', backends);
  await gateway.reload(fileWith(store, 50));
  await ask(gateway, 1);
  expect(await postgres.sql(`SELECT count(*) FROM pg_stat_activity WHERE pid = ${first}`)).toBe('1');

  const file = join(project(), 'limits.db');
  expect(await gateway.reload(fileWith(`sqlite: ${file}`))).toContain(`counted in ${file}`);
  // An idle connection would end by itself after 10 seconds.
  await until('the connections to end', async () => (await backends()) === '', 5000);
  const db = new Database(file, { fileMustExist: true });
  expect(db.pragma('journal_mode', { simple: true })).toBe('wal');
  db.close();
});

test('a gateway answers while PostgreSQL is down, and uses it once it is back', async () => {
  await postgres.crash();
  const store = `postgres: { url: "${urlAt(postgres.port, 'test:hunter2')}", table: late }`;
  const gateway = await gatewayOn(fileWith(store));
  expect(await ask(gateway, 1)).toEqual([200]);
  await postgres.restart();
  await until('the count', () => postgres.sql("SELECT key FROM late WHERE key LIKE 'spillway/api:%'"));
  expect(gateway.output()).toMatch(/PostgreSQL cannot be used yet \(.*ECONNREFUSED/);
  expect(gateway.output()).not.toContain('hunter2');
});

test('a gateway says why it cannot open its SQLite file, and opens it once it can', async () => {
  const folder = join(project(), 'data');
  const gateway = await gatewayOn(fileWith(`sqlite: ${folder}/limits.db`));
  expect(await ask(gateway, 1)).toEqual([200]);
  expect(gateway.output()).toMatch(/SQLite cannot be used yet \(.*directory does not exist/);
  mkdirSync(folder);
  await until('the file', () => existsSync(`${folder}/limits.db`));
});

describe('check', () => {
  const check = (store, ...args) => runOn(fileWith(store), ['check', ...args], DRIVERS);

  test("reads a path from the file's folder, and creates nothing", async () => {
    const folder = project();
    writeFileSync(join(folder, 'edge.yaml'), fileWith('sqlite: limits.db'));
    const { stdout } = await spillway(['check', '--config', join(folder, 'edge.yaml')]);
    expect(stdout).toContain(`counted in ${folder}/limits.db`);
    expect(readdirSync(folder).sort()).toEqual(['edge.yaml', 'node_modules']);
  });

  test('neither logs in nor prints a password', async () => {
    const store = `postgres: ${urlAt(postgres.port, 'checker:hunter2')}?password=hunter2`;
    const url = `postgres://127.0.0.1:${postgres.port}/postgres`;
    expect(check(store).stdout).toContain(`counted in ${url}.`);
    expect(JSON.parse(check(store, '--json').stdout).config.postgres).toEqual({ url });
    await postgres.sql("DO $$ BEGIN RAISE LOG 'checked'; END $$");
    await until('the log to catch up', () => postgres.log.includes('checked'));
    expect(postgres.log).not.toContain('checker');
  });

  test.each([
    ['redis: redis://127.0.0.1\nsqlite: a.db', ':2: sqlite cannot be given with redis'],
    ['postgres: postgres://ops:12/hunter2@127.0.0.1/a', ':1: postgres must be a URL'],
    ['sqlite: postgres://ops:hunter2@127.0.0.1/a', ':1: sqlite must be the path of a file'],
    ['sqlite: ":memory:"', ':1: sqlite must be the path of a file'],
    ['sqlite: { table: a }', ':1: sqlite.file is missing'],
    ['sqlite:\n  file: a.db\n  prefix: a/b', ':3: sqlite.prefix must be'],
    ['postgres:\n  url: postgres://127.0.0.1/a\n  heartbeat: soon', ':3: postgres.heartbeat must be'],
  ])('refuses %j', (store, message) => {
    const { status, stderr } = check(store);
    expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
    expect(stderr).not.toContain('hunter2');
  });

  test('names a missing driver', () => {
    const { status, stderr } = runOn(fileWith(`postgres: ${postgres.url}`), ['check'], {
      NODE_PATH: undefined,
    });
    expect([status, stderr]).toEqual([2, expect.stringContaining('npm install pg')]);
  });
});
