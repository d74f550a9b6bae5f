import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { Redis } from 'ioredis';
import { createLimiter } from 'spillway';
import { redisStore } from 'spillway/redis';
import { onTestFinished } from 'vitest';
import { start, until } from '../support/processes.js';

export const CLI = fileURLToPath(new URL('../../dist/cli.mjs', import.meta.url));
export const quiet = { warn() {}, error() {} };

/** Runs the command to its end. It never sees the store of whoever runs the tests. */
export function spillway(args, env = {}, { cwd, node = process.execPath } = {}) {
  const options = {
    cwd,
    env: { ...process.env, REDIS_URL: undefined, SPILLWAY_POSTGRES_URL: undefined, ...env },
    timeout: 30_000,
  };
  return new Promise((resolve) => {
    execFile(node, [CLI, ...args], options, (error, stdout, stderr) =>
      resolve({ code: error ? error.code : 0, stdout, stderr }),
    );
  });
}

/** Runs `top` on a terminal until the test ends. `frames()` is what it has drawn, without colours. */
export function liveTop(args, { columns = 80, rows = 40 } = {}) {
  const command = `stty cols ${columns} rows ${rows}; exec "${process.execPath}" "${CLI}" top ${args.join(' ')}`;
  const terminal = stopAfterwards(start('script', ['-qec', command, '/dev/null'], { stdio: 'pipe' }));
  terminal.output = '';
  terminal.stdout.setEncoding('utf8').on('data', (text) => {
    terminal.output += text;
  });
  terminal.frames = () => terminal.output.split('\x1b[H').slice(1).map(stripVTControlCharacters);
  terminal.shows = (text) =>
    until(`top to show ${text}`, () =>
      terminal
        .frames()
        .slice(-1)
        .find((frame) => frame.includes(text)),
    );
  return terminal;
}

export function stopAfterwards(server) {
  onTestFinished(() => server.stop());
  return server;
}

/** A limiter for the length of a test, on a Redis client or a URL. */
export function limiterOn(redis, options = {}) {
  const client = typeof redis === 'string' ? new Redis(redis).on('error', () => {}) : redis;
  const store = redisStore(client);
  const limiter = createLimiter({
    name: 'api',
    limit: 5,
    window: '1m',
    timeout: '5s',
    logger: quiet,
    store,
    ...options,
  });
  onTestFinished(() => limiter.close({ maxWait: '0s' }).then(() => client.disconnect()));
  return limiter;
}

/** Sends a key's requests at a steady rate, until the test ends or the returned function is called. */
export function keepSending(limiter, key, perSecond) {
  const timer = setInterval(() => {
    for (let i = 0; i < perSecond / 10; i++) limiter.consume(key);
  }, 100);
  const stop = () => clearInterval(timer);
  onTestFinished(stop);
  return stop;
}

export async function topJson(args) {
  const { code, stdout, stderr } = await spillway(['top', '--json', ...args]);
  if (code !== 0) throw new Error(`top ended with ${code}: ${stderr}`);
  return JSON.parse(stdout);
}

export function topWhen(what, args, check) {
  return until(what, async () => {
    const snapshot = await topJson(args);
    return check(snapshot) && snapshot;
  });
}

/**
 * Writes a summary as an instance would have `ageMs` ago. `keys` maps a key to [count, refused], and
 * the same counts are given for the last 2 seconds unless `recent.keys` says otherwise.
 */
export async function publish(client, prefix, { ageMs = 0, keys = {}, recent, isDown = false, ...rest }) {
  const counts = { allowed: 200, refused: 20, wouldRefuse: 0, degraded: 0 };
  const calls = { calls: 50, operations: 100, latencyMs: { p50: 1, p99: 4 } };
  const keyTotal = Object.values(keys).reduce((total, [count]) => total + count, 0);
  const hotKeys = Object.entries(keys).map(([key, [count, refused = 0]]) => ({
    key,
    count,
    refused,
    share: count / keyTotal,
  }));
  const store = { ...calls, outages: 0, isDown, batchSize: { p50: 2, p99: 2 } };
  const summary = {
    version: 1,
    limiter: 'api',
    instance: 'one',
    strategy: 'exact',
    shadow: false,
    closed: false,
    isolated: false,
    stats: { ...counts, store, hotKeys, refusedKeys: hotKeys.filter(({ refused }) => refused > 0) },
    keyTotal,
    recent: { ms: 2000, ...counts, ...calls, keys: hotKeys, ...recent },
    outages: [],
    ...rest,
  };
  await publishText(client, prefix, `${summary.instance}-${summary.limiter}`, JSON.stringify(summary), ageMs);
}

export async function publishText(client, prefix, member, text, ageMs = 0) {
  await client.set(`${prefix}:#{fleet}:summary:${member}`, text);
  await client.zadd(`${prefix}:#{fleet}:summaries`, Date.now() - ageMs, member);
}

/** An age at which a summary stays fresh, however slowly the test runs. */
export const FRESH = -600_000;
