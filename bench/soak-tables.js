// Three instances on PostgreSQL and three on SQLite, on keys that keep changing. It fails if a table goes on growing.
// node bench/soak-tables.js [minutes]
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import pg from 'pg';
import { createLimiter } from 'spillway';
import { postgresStore } from 'spillway/postgres';
import { sqliteStore } from 'spillway/sqlite';
import { startPostgres } from '../test/support/postgres.js';
import { table, whole } from './report.js';

const SAMPLES = 20;
const TICK_MS = 50;
const KEYS_PER_TICK = 33;
/** The last quarter of the run may pass the highest figure of the two quarters before it by this much. */
const MOST_GROWTH = 1.1;

const durationMs = Number(process.argv[2] ?? 10) * 60_000;
const postgres = await startPostgres();
const folder = mkdtempSync(join(tmpdir(), 'spillway-soak-'));
const file = join(folder, 'limits.db');
const pools = [0, 1, 2].map(() => new pg.Pool({ connectionString: postgres.url }));
const dbs = [0, 1, 2].map(() => new Database(file).exec('PRAGMA journal_mode = WAL'));
const limiters = [...pools.map((pool) => postgresStore(pool)), ...dbs.map((db) => sqliteStore(db))].map(
  (store) => createLimiter({ name: 'soak', limit: 10, window: '10s', store, timeout: '10s' }),
);

async function measure() {
  const sql = "SELECT count(*), pg_total_relation_size('spillway') FROM spillway";
  const sqliteRows = dbs[0].prepare('SELECT count(*) FROM spillway').pluck().get();
  return [...(await postgres.sql(sql)).split('|').map(Number), sqliteRows, statSync(file).size];
}

const COLUMNS = ['PostgreSQL, rows', 'PostgreSQL, bytes', 'SQLite, rows', 'SQLite, bytes'];
const row = table('The size of a table on changing keys', 'Seconds', 'Keys so far', ...COLUMNS);
const samples = [];
const startedAt = performance.now();
let keys = 0;
for (let tick = 1; samples.length < SAMPLES; tick++) {
  const use = (limiter) => Array.from({ length: KEYS_PER_TICK }, () => limiter.consume(crypto.randomUUID()));
  await Promise.all(limiters.flatMap(use));
  keys += 3 * KEYS_PER_TICK;
  await sleep(Math.max(0, startedAt + tick * TICK_MS - performance.now()));
  const elapsedMs = performance.now() - startedAt;
  if (elapsedMs < ((samples.length + 1) * durationMs) / SAMPLES) continue;
  samples.push(await measure());
  row(whole(elapsedMs / 1000), whole(keys), ...samples.at(-1).map(whole));
}
await Promise.all(limiters.map((limiter) => limiter.close()));
await Promise.all(pools.map((pool) => pool.end()));
await postgres.stop();
rmSync(folder, { recursive: true });

const highest = (column, from, to) =>
  Math.max(...samples.slice(from * SAMPLES, to * SAMPLES).map((it) => it[column]));
const failures = COLUMNS.filter((_, i) => highest(i, 0.75, 1) > MOST_GROWTH * highest(i, 0.25, 0.75)).map(
  (name) => `${name} grew`,
);
if (limiters.some((limiter) => limiter.stats().degraded > 0)) failures.push('a decision was degraded');
console.log(`\n${failures.join('\n') || 'Passed.'}`);
process.exitCode = failures.length > 0 ? 1 : 0;
