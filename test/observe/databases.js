import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import Database from 'better-sqlite3';
import { Pool } from 'pg';
import { createLimiter } from 'spillway';
import { postgresStore } from 'spillway/postgres';
import { sqliteStore } from 'spillway/sqlite';
import { onTestFinished } from 'vitest';
import { quiet } from './support.js';

export const MODULES = fileURLToPath(new URL('../node_modules', import.meta.url));

/** A folder for the length of a test. `installed` maps a module's name there to its name in the tests. */
export function project(installed = {}) {
  const cwd = realpathSync(mkdtempSync(join(tmpdir(), 'spillway-project-')));
  mkdirSync(join(cwd, 'node_modules'));
  for (const [name, from] of Object.entries(installed))
    symlinkSync(join(MODULES, from), join(cwd, 'node_modules', name));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  return cwd;
}

function open(kind, target, options) {
  if (kind === 'postgres') {
    const pool = new Pool({ connectionString: target });
    return { store: postgresStore(pool, options), close: () => pool.end() };
  }
  const db = new Database(target);
  db.exec('PRAGMA journal_mode = WAL');
  return { store: sqliteStore(db, options), close: () => db.close() };
}

/** A limiter for the length of a test, on `'postgres'` at a URL or `'sqlite'` in a file. */
export function limiterIn(kind, target, storeOptions = {}, options = { limit: 5, window: '1h' }) {
  const { store, close } = open(kind, target, storeOptions);
  const limiter = createLimiter({ name: 'api', timeout: '5s', logger: quiet, store, ...options });
  onTestFinished(() => limiter.close({ maxWait: '0s' }).then(close));
  return limiter;
}
