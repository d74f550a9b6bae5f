import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { start } from '../support/processes.js';

export const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));

// Neither runtime may fetch a package, look for an update or report a crash.
export const env = { ...process.env, DENO_NO_UPDATE_CHECK: '1', DO_NOT_TRACK: '1', NO_COLOR: '1' };
const DENO_FLAGS = ['--cached-only', '--no-lock', '--node-modules-dir=manual'];
const DENO_PERMISSIONS = ['--allow-net=127.0.0.1', '--allow-env', '--allow-read'];
// The programs themselves: stopping a wrapper from .bin would leave its child running.
export const RUNTIMES = {
  Node: [process.execPath, []],
  Bun: [path('../runtimes/node_modules/bun/bin/bun.exe'), ['--no-install']],
  Deno: [path('../runtimes/node_modules/deno/deno'), ['run', ...DENO_FLAGS, ...DENO_PERMISSIONS]],
};

/** Runs a server for the length of this test, and gives the port that it prints. */
export async function startServer(runtime, script, ...args) {
  const [command, flags] = RUNTIMES[runtime];
  const child = start(command, [...flags, path(script), ...args], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => child.stop());
  return Number(await once(child.stdout, 'data'));
}
