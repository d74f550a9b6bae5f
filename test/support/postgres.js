import { execFile, execFileSync } from 'node:child_process';
import { chownSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { findProgram } from '../../scripts/find-program.mjs';
import { freePort, start, until } from './processes.js';

const program = (name) => join(dirname(realpathSync(findProgram('initdb'))), name);
const idOfNobody = (flag) => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));

/** A folder, and how to start a server in it. Neither server runs as root. */
function makeHome() {
  const cwd = mkdtempSync(join(tmpdir(), 'spillway-postgres-'));
  if (process.getuid() !== 0) return { cwd };
  const [uid, gid] = [idOfNobody('-u'), idOfNobody('-g')];
  chownSync(cwd, uid, gid);
  return { cwd, uid, gid };
}

export const urlAt = (port, user = 'test') => `postgres://${user}@127.0.0.1:${port}/postgres`;

async function psql(port, sql) {
  const args = ['-XAtq', '-v', 'ON_ERROR_STOP=1', '-c', sql, urlAt(port)];
  return (await promisify(execFile)(program('psql'), args)).stdout.trim();
}

/** A PostgreSQL on loopback, with its default durability. After `crash()`, `restart()` has it recover. */
export async function startPostgres(settings = {}) {
  const home = makeHome();
  const port = await freePort();
  const init = ['-D', 'data', '-U', 'test', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync'];
  await promisify(execFile)(program('initdb'), init, home);
  const all = { port, listen_addresses: '127.0.0.1', unix_socket_directories: '', ...settings };
  const args = ['-D', 'data', ...Object.entries(all).flatMap(([name, value]) => ['-c', `${name}=${value}`])];
  const server = {
    port,
    url: urlAt(port),
    log: '',
    sql: (sql) => psql(port, sql),
    // At this signal it ends all its processes at once, with no checkpoint.
    crash: () => server.process.stop('SIGQUIT'),
    async restart() {
      server.process = start(program('postgres'), args, { ...home, stdio: ['ignore', 'ignore', 'pipe'] });
      server.process.stderr.on('data', (text) => {
        server.log += text;
      });
      await until('PostgreSQL to start', () => server.sql('SELECT 1'));
    },
    async stop() {
      await server.crash();
      rmSync(home.cwd, { recursive: true, force: true });
    },
  };
  await server.restart();
  return server;
}

/** A PgBouncer in transaction mode, with few connections to share. */
export async function startPgBouncer(postgres) {
  const home = makeHome();
  const port = await freePort();
  const config = `[databases]
postgres = host=127.0.0.1 port=${postgres.port} user=test
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 3
max_client_conn = 500
`;
  writeFileSync(join(home.cwd, 'pgbouncer.ini'), config);
  const child = start(findProgram('pgbouncer'), ['pgbouncer.ini'], home);
  await until('PgBouncer to start', () => psql(port, 'SELECT 1'));
  return {
    port,
    url: urlAt(port),
    async stop() {
      await child.stop();
      rmSync(home.cwd, { recursive: true, force: true });
    },
  };
}
