import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect } from 'vitest';
import { freePort, start, until } from './processes.js';

/** Runs a command to its end. If it fails, the error holds all that it printed. */
export async function run(command, args, options) {
  try {
    return (await promisify(execFile)(command, args, options)).stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

/** Starts a server of 100 requests a minute, as the README's first example is, and holds it to that. */
export async function expectLimitOf100(script, env = process.env) {
  const PORT = await freePort();
  const app = start(process.execPath, [script], { env: { ...env, PORT }, stdio: 'inherit' });
  const get = async () => {
    const response = await fetch(`http://127.0.0.1:${PORT}/`);
    await response.text();
    return response.status;
  };
  try {
    const statuses = [await until('the example to listen', get)];
    while (statuses.length < 101) statuses.push(await get());
    expect(statuses).toEqual([...Array(100).fill(200), 429]);
  } finally {
    await app.stop();
  }
}

/** Starts examples/start.js by some command, and gives the statuses shown by the curl line that it prints. */
export async function tryCurlLine(command, args, { cwd, env = process.env }) {
  // A group of its own, because npm does not pass a kill on to the script.
  const child = start(command, args, { cwd, env: { ...env, PORT: '0' }, stdio: 'pipe', detached: true });
  let output = '';
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (text) => {
      output += text;
    });
  const curlLine = () => /^ +(curl .*)\n/m.exec(output)?.[1];
  try {
    await until('the curl line', () => curlLine() || child.exitCode !== null, 240_000);
    expect(curlLine(), output).toBeDefined();
    const shown = await run('sh', ['-c', curlLine()], { env: { ...env, no_proxy: '127.0.0.1' } });
    return shown.match(/\d{3}$/gm).map(Number);
  } finally {
    if (child.exitCode === null) process.kill(-child.pid, 'SIGKILL');
    await child.stop();
  }
}
