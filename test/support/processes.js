import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

const running = new Set();
process.on('exit', () => {
  for (const child of running) child.kill('SIGKILL');
});

/** Starts a process that ends with this one at the latest. `stop()` resolves once it has gone. */
export function start(command, args, options = {}) {
  const child = spawn(command, args, { stdio: 'ignore', ...options });
  running.add(child);
  const gone = new Promise((resolve) => child.once('exit', resolve)).then(() => running.delete(child));
  child.stop = async (signal = 'SIGKILL') => {
    child.kill(signal);
    await gone;
  };
  return child;
}

/** Starts a Node script. `ask(message)` resolves with its next message; `ready` is its first. */
export async function startNode(script, args = [], options = {}) {
  const { execPath = process.execPath, execArgv = [], ...rest } = options;
  const child = start(execPath, [...execArgv, script, ...args], {
    stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
    ...rest,
  });
  const next = () =>
    new Promise((resolve, reject) => {
      const died = (code) => reject(new Error(`${script} ended with ${code}`));
      child.once('exit', died).once('message', (message) => {
        child.off('exit', died);
        resolve(message);
      });
    });
  child.ready = await next();
  child.ask = (message) => {
    child.send(message);
    return next();
  };
  return child;
}

/** A loopback port below the range that the system hands out, so that it stays free across a restart. */
export async function freePort() {
  for (;;) {
    const port = 10_000 + Math.floor(Math.random() * 20_000);
    const server = createServer().listen(port, '127.0.0.1');
    const isFree = await once(server, 'listening').then(
      () => true,
      () => false,
    );
    await new Promise((resolve) => server.close(resolve));
    if (isFree) return port;
  }
}

/** Polls until `check` gives something true, and returns that. An error counts as not yet. */
export async function until(what, check, timeoutMs = 20_000) {
  const deadline = Date.now() + timeoutMs;
  for (let cause; ; await sleep(20)) {
    try {
      const result = await check();
      if (result) return result;
    } catch (error) {
      cause = error;
    }
    if (Date.now() > deadline) throw new Error(`timed out waiting for ${what}`, { cause });
  }
}
