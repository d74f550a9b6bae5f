// The public suite, on every store and driver. Durable Objects have theirs in test/edge.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { memoryStore } from 'spillway';
import { redisStore } from 'spillway/redis';
import { checkStore, connectStore, createStore, serveStore } from 'spillway/store';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { run } from '../support/examples.js';
import { ROOT } from '../support/markdown.js';
import { startPgBouncer, startPostgres } from '../support/postgres.js';
import { startRedis } from '../support/redis.js';
import { DRIVERS } from './drivers.js';
import { mapBackend } from './map-backend.js';

const LAST = 'split() admits about the limit among instances';
const folder = mkdtempSync(join(tmpdir(), 'spillway-check-'));
const servers = {};
beforeAll(async () => {
  servers.redis = await startRedis();
  servers.PostgreSQL = await startPostgres({ max_connections: 400 });
  servers.PgBouncer = await startPgBouncer(servers.PostgreSQL);
});
afterAll(async () => {
  await Promise.all(Object.values(servers).map((server) => server.stop()));
  rmSync(folder, { recursive: true });
});

async function checkOn(open) {
  const opened = [];
  try {
    expect(await checkStore(async () => opened[opened.push(await open()) - 1].store)).toContain(LAST);
  } finally {
    await Promise.all(opened.map(({ close }) => close()));
  }
}

// Most of a check's time is spent waiting.
describe.concurrent('checkStore passes', () => {
  test('in memory', async () => {
    expect(await checkStore(memoryStore())).toContain('slots are shared, and free again when released');
  });

  test('on Redis', () =>
    checkOn(() => {
      const client = new Redis(servers.redis.url);
      return { store: redisStore(client), close: () => client.disconnect() };
    }));

  test.each(
    ['pg', 'postgres', 'postgres 3'].flatMap((it) => [
      [it, 'PostgreSQL'],
      [it, 'PgBouncer'],
    ]),
  )('through %s on %s', (driver, server) => checkOn(() => DRIVERS[driver](servers[server].url)));

  test.each([
    ['better-sqlite3', process.execPath],
    ['node:sqlite', join(ROOT, 'test/runtimes/node_modules/.bin/node')],
    ['bun:sqlite', join(ROOT, 'test/runtimes/node_modules/.bin/bun')],
  ])('through %s', async (driver, runtime) => {
    const file = join(folder, `${driver.replace(':', '-')}.db`);
    expect(await run(runtime, [join(ROOT, 'test/stores/check-one.js'), driver, file])).toContain(LAST);
  });

  test('on servers that run beside their data', () => {
    const served = new Map();
    const send = (name, request) =>
      (served.get(name) ?? served.set(name, serveStore(mapBackend())).get(name))(request);
    return checkOn(() => ({ store: connectStore(send, { shards: 8 }), close() {} }));
  });
});

const FAULTS = {
  'compares nothing': [
    /all its edits or none/,
    (sound) => ({
      write: (edits, deadline) =>
        sound.write(
          edits.map((it) => ({ ...it, expected: sound.rows.get(it.key) })),
          deadline,
        ),
    }),
  ],
  'writes row by row': [
    /all its edits or none/,
    (sound) => ({
      write: (edits, deadline) => edits.every((edit) => sound.write([edit], deadline)),
    }),
  ],
  'compares, and writes a moment later': [
    /one wins/,
    (sound) => ({
      async write(edits, deadline) {
        if (edits.some(({ key, expected }) => sound.rows.get(key) !== expected)) return false;
        await nextTurn();
        return sound.write(
          edits.map((it) => ({ ...it, expected: sound.rows.get(it.key) })),
          deadline,
        );
      },
    }),
  ],
  'has no deadline': [/past its deadline/, (sound) => ({ write: (edits) => sound.write(edits, Infinity) })],
  'has no limit on a range': [
    /byte order/,
    (sound) => ({
      read: (keys, range) => sound.read(keys, { ...range, limit: range.limit && 1000 }),
    }),
  ],
  'tells the time in seconds': [
    /in milliseconds/,
    (sound) => ({
      read: (keys, range) => ({ ...sound.read(keys, range), now: Date.now() / 1000 }),
    }),
  ],
};

test.each(Object.keys(FAULTS))('checkStore fails for a backend that %s', async (name) => {
  const [message, breakIt] = FAULTS[name];
  const sound = mapBackend();
  await expect(checkStore(createStore({ ...sound, ...breakIt(sound) }))).rejects.toThrow(message);
});

test('checkStore fails for stores that do not share their data', async () => {
  await expect(checkStore(() => memoryStore())).rejects.toThrow(
    /exactly the limit among instances: admitted: expected 40, and got 60/,
  );
}, 120_000);
