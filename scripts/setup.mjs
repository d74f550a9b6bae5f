// Installs what a task needs and builds the package. It needs only Node and npm.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { findProgram } from './find-program.mjs';

const PNPM = JSON.parse(readFileSync(new URL('../package.json', import.meta.url))).packageManager;

/** Each program's Debian package and Homebrew formula. */
const PROGRAMS = {
  'redis-server': ['redis-server', 'redis'],
  nutcracker: ['nutcracker', 'nutcracker'],
  'lua5.4': ['lua5.4', 'lua@5.4'],
  openssl: ['openssl', 'openssl'],
  nginx: ['nginx-light', 'nginx'],
  caddy: ['caddy', 'caddy'],
  promtool: ['prometheus', 'prometheus'],
  chromium: ['chromium', 'chromium'],
  curl: ['curl', 'curl'],
  initdb: ['postgresql', 'postgresql'],
  pgbouncer: ['pgbouncer', 'pgbouncer'],
  wrk: ['wrk', 'wrk'],
  valgrind: ['valgrind', 'valgrind'],
};

const TASKS = {
  examples: { workspace: 'spillway-examples', programs: [] },
  demo: { workspace: 'spillway-bench', programs: ['redis-server'] },
  bench: {
    workspace: 'spillway-bench',
    programs: ['redis-server', 'initdb', 'wrk', ...(process.platform === 'linux' ? ['valgrind'] : [])],
  },
  test: {
    programs: [
      'redis-server',
      'initdb',
      'pgbouncer',
      'nutcracker',
      'lua5.4',
      'openssl',
      'nginx',
      'caddy',
      'promtool',
      'chromium',
      'curl',
    ],
  },
};

const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
const has = (program) => findProgram(program) !== undefined;

function run(command, ...args) {
  console.log(`$ ${command} ${args.join(' ')}`);
  const shell = process.platform === 'win32';
  return spawnSync(command, args, { stdio: 'inherit', env, shell }).status === 0;
}

function fail(message) {
  console.error(message);
  process.exit(1);
}

function installPrograms(programs) {
  const missing = programs.filter((program) => !has(program));
  if (missing.length === 0) return;
  const debian = missing.map((program) => PROGRAMS[program][0]);
  const homebrew = missing.map((program) => PROGRAMS[program][1]);
  console.log(`Installing ${missing.join(', ')} with the system's package manager.`);
  if (has('apt-get')) {
    const apt = process.getuid() === 0 ? ['apt-get'] : ['sudo', 'apt-get'];
    if (run(...apt, 'update', '-qq'))
      run(...apt, 'install', '-y', '-qq', '--no-install-recommends', ...debian);
  } else if (has('brew')) {
    run('brew', 'install', ...homebrew);
  }
  if (missing.every(has)) return;
  fail(`Could not install ${missing.join(', ')}. Put them on PATH and try again, for example with one of:
  sudo apt-get install ${debian.join(' ')}
  brew install ${homebrew.join(' ')}`);
}

const { workspace, programs } = TASKS[process.argv[2]];
installPrograms(programs);
const filter = workspace ? ['--filter', 'spillway', '--filter', workspace] : [];
// With NODE_ENV=production, pnpm would otherwise leave the build tools out.
const flags = ['--frozen-lockfile', '--prod=false', '--config.confirmModulesPurge=false', ...filter];
// This also builds: pnpm runs the root's prepare script even when it has nothing to install.
if (!run('npx', '--yes', PNPM, 'install', ...flags)) fail('Could not install the npm packages.');
