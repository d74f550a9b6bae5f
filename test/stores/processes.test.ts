// Processes that share PostgreSQL or one SQLite file, through races, kills, freezes and crashes.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import Database from 'better-sqlite3';
import pg from 'pg';
import { postgresSchema, postgresStore } from 'spillway/postgres';
import { sqliteStore } from 'spillway/sqlite';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { allowed, limiterWith, times } from '../quotas/support.js';
import { startPgBouncer, startPostgres, urlAt } from '../support/postgres.js';
import { startNode, until } from '../support/processes.js';
import { startProxy } from '../support/proxy.js';
import { DRIVERS } from './drivers.js';

const INSTANCE = fileURLToPath(new URL('instance.js', import.meta.url));
/** Many processes start at once on few cores, and slowness is not what is tested. */
const PATIENT = { window: '1h', timeout: '20s' };
const folder = mkdtempSync(join(tmpdir(), 'spillway-stores-'));
let postgres;
let bouncer;
let serial = 0;

beforeAll(async () => {
  postgres = await startPostgres();
  bouncer = await startPgBouncer(postgres);
});
afterAll(async () => {
  await Promise.all([bouncer.stop(), postgres.stop()]);
  rmSync(folder, { recursive: true });
});

const newTable = () => ({ table: `t${++serial}` });
const newFile = () => join(folder, `${++serial}.db`);
const sumOf = (results, field) => results.reduce((sum, result) => sum + result[field], 0);
const askAll = (fleet, message) => Promise.all(fleet.map((child) => child.ask(message)));

function fleetOn(place, size, options) {
  return times(size, async () => {
    const child = await startNode(INSTANCE, [
      JSON.stringify({ ...place, options: { ...PATIENT, ...options } }),
    ]);
    onTestFinished(() => child.stop());
    return child;
  });
}

/** A limiter in this process. Its `log` has what it has said. */
async function limiterOn({ driver, target, storeOptions }, options) {
  const opened = await DRIVERS[driver](target, storeOptions);
  onTestFinished(opened.close);
  return Object.assign(limiterWith({ name: 'api', store: opened.store, ...PATIENT, ...options }), { opened });
}

const onPostgres = (driver, server = postgres) => ({ driver, target: server.url, storeOptions: newTable() });
const PLACES = {
  pg: () => onPostgres('pg'),
  postgres: () => onPostgres('postgres'),
  'pg behind PgBouncer': () => onPostgres('pg', bouncer),
  'postgres behind PgBouncer': () => onPostgres('postgres', bouncer),
  'SQLite in WAL mode': () => {
    const target = newFile();
    new Database(target).exec('PRAGMA journal_mode = WAL').close();
    return { driver: 'better-sqlite3', target };
  },
  'SQLite with a journal': () => ({
    driver: 'better-sqlite3',
    target: newFile(),
    storeOptions: { journal: 'default' },
  }),
};

test.each(Object.keys(PLACES))(
  'on %s, five processes make the table together and admit exactly the limit, which outlives them',
  async (name) => {
    const place = PLACES[name]();
    const fleet = await fleetOn(place, 5, { limit: 40 });
    const results = await askAll(fleet, { calls: 200, inFlight: 4, keys: 5 });
    expect(results.flatMap(({ errors }) => errors)).toEqual([]);
    expect([sumOf(results, 'allowed'), sumOf(results, 'degraded')]).toEqual([200, 0]);
    await Promise.all(fleet.map((child) => child.stop('SIGKILL')));
    const limiter = await limiterOn(place, { limit: 41 });
    expect(allowed(await times(10, (i) => limiter.consume(`k${i % 5}`)))).toBe(5);
  },
);

describe('on PostgreSQL', () => {
  test('batches that share keys in any order never deadlock, also under serializable isolation', async () => {
    await postgres.sql(
      "CREATE ROLE strict LOGIN SUPERUSER; ALTER ROLE strict SET default_transaction_isolation = 'serializable'",
    );
    for (const target of [postgres.url, urlAt(postgres.port, 'strict')]) {
      const place = { ...onPostgres('pg'), target };
      const results = await askAll(await fleetOn(place, 5, { limit: 1e6 }), {
        calls: 1500,
        inFlight: 30,
        keys: 100,
      });
      expect(results.flatMap(({ errors }) => errors)).toEqual([]);
      const limiter = await limiterOn(place, { limit: 1e6 });
      expect(100 * 1e6 - sumOf(await times(100, (i) => limiter.peek(`k${i}`)), 'remaining')).toBe(7500);
    }
    expect(postgres.log).not.toContain('deadlock');
  });

  test('20 processes on one hot key, 1 ms away, all get their turns', async () => {
    const proxy = await startProxy(postgres.port, { latencyMs: 1 });
    onTestFinished(proxy.stop);
    const place = { ...onPostgres('pg'), target: urlAt(proxy.port) };
    const fleet = await fleetOn(place, 20, { limit: 1e6 });
    const first = await askAll(fleet, { calls: 1 });
    const results = await askAll(fleet, { ms: 4000 });
    const counts = results.map((result) => result.allowed);
    expect(sumOf(results, 'degraded')).toBe(0);
    expect(Math.min(...counts)).toBeGreaterThan(Math.max(...counts) / 3);
    const { remaining } = await (await limiterOn(place, { limit: 1e6 })).peek('k0');
    expect(1e6 - remaining).toBe(sumOf([...first, ...results], 'allowed'));
  });

  test.each(['pg', 'postgres'])(
    'a process on %s that is frozen at any moment holds up no other',
    async (driver) => {
      const place = onPostgres(driver);
      const [frozen] = await fleetOn(place, 1, { limit: 1e9 });
      const limiter = await limiterOn(place, { limit: 1e9, timeout: '2s' });
      await frozen.ask({ calls: 1 });
      frozen.send({ ms: 60_000, inFlight: 8 });
      for (let i = 0; i < 15; i++) {
        const { remaining } = await limiter.peek('k0');
        await until('it to be at work', async () => (await limiter.consume('k0')).remaining < remaining - 50);
        frozen.kill('SIGSTOP');
        for (let j = 0; j < 3; j++) expect((await limiter.consume('k0')).degraded).toBe(false);
        frozen.kill('SIGCONT');
      }
    },
  );

  test.each(['pg', 'postgres'])(
    'through %s, counts outlive a crash, and what it admitted meanwhile is written back',
    async (driver) => {
      const place = onPostgres(driver);
      const limiter = await limiterOn(place, { limit: 100, timeout: '1s' });
      await times(30, () => limiter.consume('k'));
      await limiter.block('blocked', '1h');
      await postgres.crash();
      const meanwhile = await times(5, () => limiter.consume('k'));
      expect(meanwhile).toMatchObject(Array(5).fill({ allowed: true, degraded: true }));
      expect((await limiter.consume('blocked')).allowed).toBe(false);
      await postgres.restart();
      await until('the store to be back', async () => !(await limiter.peek('k')).degraded);
      const other = await limiterOn(place, { limit: 100 });
      await expect.poll(async () => (await other.peek('k')).remaining).toBe(65);
      expect((await other.consume('blocked')).allowed).toBe(false);
    },
  );

  test.each(['requests', 'replies'])(
    'a write counts once though the %s were held up past the timeout',
    async (way) => {
      const proxy = await startProxy(postgres.port);
      onTestFinished(proxy.stop);
      const place = onPostgres('pg');
      const limiter = await limiterOn(
        { ...place, target: urlAt(proxy.port) },
        { limit: 100, timeout: '500ms' },
      );
      const other = await limiterOn(place, { limit: 100 });
      await other.consume('k');
      await limiter.consume('k');
      const { pool } = limiter.opened;
      const query = pool.query.bind(pool);
      pool.query = (config) => {
        if (/_write_1.*api:k/.test(config.text) && limiter.stats().store.outages === 0) proxy.stall(way);
        return query(config);
      };
      expect(await limiter.consume('k')).toMatchObject({ allowed: true, degraded: true });
      proxy.resume();
      await until('the store to be back', async () => !(await limiter.peek('k')).degraded);
      await limiter.close();
      expect((await other.peek('k')).remaining).toBe(97);
    },
  );

  test('a role that may not make the table is given the SQL, and works once that has run', async () => {
    await postgres.sql('CREATE ROLE your_role LOGIN');
    const place = { ...onPostgres('pg'), target: urlAt(postgres.port, 'your_role') };
    const limiter = await limiterOn(place, { limit: 5 });
    expect((await limiter.consume('k')).degraded).toBe(true);
    const [sql] = /CREATE TABLE.*TO your_role;/s.exec(limiter.log[0]);
    expect(sql).toContain(postgresSchema(place.storeOptions.table));
    await postgres.sql(`ALTER DEFAULT PRIVILEGES REVOKE EXECUTE ON FUNCTIONS FROM PUBLIC; ${sql}`);
    await until('the store to work', async () => !(await limiter.peek('k')).degraded);
    expect(await limiter.consume('k')).toMatchObject({ remaining: 3, degraded: false });
  });

  test('a role that may not use a table that is there is given the grants', async () => {
    await postgres.sql('CREATE ROLE newcomer LOGIN; CREATE SCHEMA guarded');
    const storeOptions = { table: 'guarded.counts' };
    const place = { ...onPostgres('pg'), target: urlAt(postgres.port, 'newcomer'), storeOptions };
    await postgres.sql(postgresSchema(place.storeOptions.table));
    const limiter = await limiterOn(place, { limit: 5 });
    expect((await limiter.consume('k')).degraded).toBe(true);
    const [grants] = /GRANT .*TO your_role;/s.exec(limiter.log[0]);
    await postgres.sql(grants.replaceAll('your_role', 'newcomer'));
    await until('the store to work', async () => !(await limiter.peek('k')).degraded);
  });

  test('a table may lie in a schema, and prefixes share none of its rows', async () => {
    await postgres.sql('CREATE SCHEMA limits');
    const on = (prefix) =>
      limiterOn({ ...onPostgres('pg'), storeOptions: { table: 'limits.Counts', prefix } }, { limit: 1 });
    const limiters = [await on('a'), await on('a:b'), await on('a')];
    for (const [i, limiter] of limiters.entries())
      expect(await limiter.consume('k')).toMatchObject({ allowed: i < 2, degraded: false });
  });
});

describe('on SQLite', () => {
  test('a lock that another connection holds is an outage, which stops nothing else in the process', async () => {
    const place = PLACES['SQLite in WAL mode']();
    const limiter = await limiterOn(place, { limit: 100, timeout: '300ms' });
    await limiter.consume('k');
    const other = new Database(place.target).exec('BEGIN IMMEDIATE');
    onTestFinished(() => other.close());
    const waiting = limiter.consume('k');
    // If the store waited as SQLite does, this would come too late.
    setTimeout(() => other.exec('COMMIT'), 20);
    expect(await waiting).toMatchObject({ remaining: 98, degraded: false });
    other.exec('BEGIN IMMEDIATE');
    expect(await limiter.consume('k')).toMatchObject({ allowed: true, degraded: true });
    other.exec('COMMIT');
    await expect
      .poll(() => limiter.peek('k'), { timeout: 10_000 })
      .toMatchObject({ remaining: 97, degraded: false });
    limiter.opened.db.pragma('busy_timeout = 7000');
    await limiter.consume('k');
    expect(limiter.opened.db.pragma('busy_timeout', { simple: true })).toBe(7000);
  });

  test("a count is no part of its owner's transaction", async () => {
    const limiter = await limiterOn(PLACES['SQLite in WAL mode'](), { limit: 100 });
    const { db } = limiter.opened;
    await limiter.consume('k');
    db.exec('BEGIN');
    const waiting = limiter.consume('k');
    setTimeout(() => db.exec('ROLLBACK'), 20);
    await waiting;
    expect(await limiter.peek('k')).toMatchObject({ remaining: 98, degraded: false });
  });
});

test.each([
  [() => postgresStore('postgres://127.0.0.1/db'), /client must be a Pool of pg, or the sql of postgres.js/],
  [() => postgresStore(new pg.Client()), /client must be a Pool of pg/],
  [() => postgresStore(new pg.Pool(), { table: 'a"; DROP' }), /table must be a name/],
  [() => postgresStore(new pg.Pool(), { prefix: 'a b' }), /prefix must be/],
  [() => postgresStore(new pg.Pool(), { tableName: 'a' }), /tableName is not an option of postgresStore/],
  [() => sqliteStore('limits.db'), /db must be a database of better-sqlite3/],
  [() => sqliteStore(new Database(), { table: 'a.b' }), /table must be a name/],
])('refuses bad arguments, case %#', (make, message) => expect(make).toThrow(message));
