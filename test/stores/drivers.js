// Each driver's way to a store. Some exist only on other runtimes, so each is imported when it is asked for.
import { postgresStore } from 'spillway/postgres';
import { sqliteStore } from 'spillway/sqlite';

function throughPostgresJs(name) {
  return async (url, options) => {
    const { default: postgres } = await import(name);
    // The store must not mind what its owner does to the names of columns.
    const sql = postgres(url, { max: 3, transform: postgres.pascal });
    return { store: postgresStore(sql, options), close: () => sql.end({ timeout: 1 }) };
  };
}

function throughSqlite(name, member) {
  return async (file, options) => {
    const db = new (await import(name))[member](file);
    if (options?.journal !== 'default') db.exec('PRAGMA busy_timeout = 5000; PRAGMA journal_mode = WAL');
    return { db, store: sqliteStore(db), close: () => db.close() };
  };
}

export const DRIVERS = {
  async pg(connectionString, options) {
    const pool = new (await import('pg')).default.Pool({ connectionString, max: 3 });
    return { pool, store: postgresStore(pool, options), close: () => pool.end() };
  },
  postgres: throughPostgresJs('postgres'),
  'postgres 3': throughPostgresJs('postgres3'),
  'better-sqlite3': throughSqlite('better-sqlite3', 'default'),
  'node:sqlite': throughSqlite('node:sqlite', 'DatabaseSync'),
  'bun:sqlite': throughSqlite('bun:sqlite', 'Database'),
};
