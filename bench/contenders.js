// Each limiter behind one function, `call(key)`, with nothing between that function and the library.
import { redisStore as hitlimitRedis } from '@joint-ops/hitlimit/stores/redis';
import Database from 'better-sqlite3';
import Bottleneck from 'bottleneck';
import { MemoryStore as ExpressMemoryStore } from 'express-rate-limit';
import { Cluster, Redis } from 'ioredis';
import pg from 'pg';
import { RedisStore as ExpressRedisStore } from 'rate-limit-redis';
import {
  RateLimiterMemory,
  RateLimiterPostgres,
  RateLimiterRedis,
  RateLimiterSQLite,
} from 'rate-limiter-flexible';
import { Semaphore } from 'redis-semaphore';
import * as spillway from 'spillway';
import { postgresStore } from 'spillway/postgres';
import { redisStore } from 'spillway/redis';
import { sqliteStore } from 'spillway/sqlite';

export async function connect({ url, seeds, pipelined = false }) {
  const options = { enableAutoPipelining: pipelined };
  const client = seeds ? new Cluster(seeds, options) : new Redis(url, options);
  await client.ping();
  return client;
}

export function hitlimitStore({ url, pipelined }) {
  return hitlimitRedis({ url: pipelined ? `${url}?enableAutoPipelining=true` : url });
}

export async function expressStore(setUp) {
  const client = await connect(setUp);
  if (!setUp.seeds) return new ExpressRedisStore({ sendCommand: (...args) => client.call(...args) });
  // A command without a key loads a script, which every primary needs.
  const everywhere = async (command) =>
    (await Promise.all(client.nodes('master').map((node) => node.call(...command))))[0];
  return new ExpressRedisStore({
    sendCommandCluster: ({ key, command }) =>
      key ? client[command[0].toLowerCase()](...command.slice(1)) : everywhere(command),
  });
}

/** A pool or a file, with its driver's defaults but for WAL. */
function openDatabase({ postgres, sqlite }) {
  if (postgres) return new pg.Pool({ connectionString: postgres });
  return new Database(sqlite).exec('PRAGMA journal_mode = WAL');
}

function flexibleOnDatabase(setUp, options) {
  const [Limiter, storeType] = setUp.postgres
    ? [RateLimiterPostgres, 'pool']
    : [RateLimiterSQLite, 'better-sqlite3'];
  const all = { ...options, storeType, storeClient: openDatabase(setUp), tableName: 'flexible' };
  return new Promise((resolve, reject) => {
    const limiter = new Limiter(all, (error) => (error ? reject(error) : resolve(limiter)));
  });
}

export async function flexibleLimiter(setUp) {
  const options = { points: setUp.limit, duration: setUp.windowMs / 1000 };
  if (setUp.postgres || setUp.sqlite) return flexibleOnDatabase(setUp, options);
  if (!setUp.url && !setUp.seeds) return new RateLimiterMemory(options);
  const block = setUp.refusing ? { inMemoryBlockOnConsumed: setUp.limit } : {};
  return new RateLimiterRedis({ ...options, ...block, storeClient: await connect(setUp) });
}

/** What stands between the store and its ioredis client. */
const CLIENTS = {
  asItIs: (client) => client,
  /** Like Valkey GLIDE's, which gets the general script for every batch. */
  textOnly: (client) => ({ customCommand: ([command, ...args]) => client.call(command, args) }),
  /** Runs the script for plain takes as typescript-to-lua alone compiles it. */
  async withoutInlining(client) {
    const { readScript, transpile } = await import('../scripts/lua/transpile.mjs');
    const sha1 = await client.script('LOAD', transpile([readScript('take')])[0].plain);
    const send = client.evalshaBuffer.bind(client);
    client.evalshaBuffer = (args) => send(args.with(0, sha1));
    return client;
  },
};

async function spillwayStore(setUp) {
  if (setUp.postgres || setUp.sqlite)
    return (setUp.postgres ? postgresStore : sqliteStore)(openDatabase(setUp));
  const client = await CLIENTS[setUp.client ?? 'asItIs'](await connect(setUp));
  return redisStore(client, { heartbeat: setUp.heartbeat });
}

/** Leaves 32 slices in each key's log, by charges that are dated back. No public call can date one. */
async function fillLogs({ limits: [{ anyRule: rule }], counter }, keys) {
  for (let slice = 31; slice > 0; slice--) {
    const agoMs = Math.floor((slice * rule.windowMs) / 32);
    const charge = { kind: 'charge', rule, permits: rule.limit / 50, agoMs, cost: 1 };
    await Promise.all(Array.from({ length: keys }, (_, i) => counter.apply({ ...charge, key: `user-${i}` })));
  }
}

export async function spillwayOptions(setUp) {
  const { limit, windowMs, url, seeds, strategy, strategyOptions, twoLimits, options, label } = setUp;
  const window = options?.period ? undefined : `${windowMs}ms`;
  const one = setUp.method === 'slot' ? { concurrent: limit } : { limit, window };
  return {
    name: label,
    ...(twoLimits ? { limits: { short: one, day: { limit, window: '1d' } } } : one),
    ...(url || seeds || setUp.postgres || setUp.sqlite ? { store: await spillwayStore(setUp) } : {}),
    ...(strategy ? { strategy: spillway[strategy](strategyOptions) } : {}),
    ...(setUp.hasHook ? { onDecision() {} } : {}),
    ...options,
  };
}

const SPILLWAY_CALLS = {
  consume: (limiter) => (key) => limiter.consume(key),
  cost: (limiter) => (key) => limiter.consume(key, { cost: 3 }),
  plan:
    (limiter, { limit }) =>
    (key) =>
      limiter.consume(key, { limit: limit - (key.length & 1) }),
  // One large charge in each 32nd of a window keeps a key's slices from merging.
  fullLogs(limiter, { limit, windowMs }) {
    const slices = new Map();
    return (key) => {
      const slice = Math.floor((Date.now() * 32) / windowMs);
      if (slices.get(key) === slice) return limiter.consume(key);
      slices.set(key, slice);
      return limiter.consume(key, { cost: limit / 50 });
    };
  },
  peek: (limiter) => (key) => limiter.peek(key),
  refund: (limiter) => async (key) => limiter.refund(await limiter.consume(key, { cost: 4 }), 2),
  settle: (limiter) => async (key) => limiter.settle(await limiter.consume(key, { cost: 4 }), 6),
  charge: (limiter) => (key) => limiter.charge(key, 3),
  slot: (limiter) => async (key) => limiter.release(await limiter.consume(key)),
  wait: (limiter) => (key) => limiter.wait(key),
  block: (limiter) => (key) => limiter.block(key, '1m'),
  reset: (limiter) => (key) => limiter.reset(key),
};

export const CONTENDERS = {
  async spillway(setUp) {
    const limiter = spillway.createLimiter(await spillwayOptions(setUp));
    const override = (_, i) => limiter.override(`user-${i}`, { limit: setUp.limit - 1, for: '1m' });
    await Promise.all(Array.from({ length: setUp.overrides ?? 0 }, override));
    if (setUp.hasFullLogs) await fillLogs(limiter, setUp.keys);
    return { call: SPILLWAY_CALLS[setUp.method ?? 'consume'](limiter, setUp), stats: () => limiter.stats() };
  },

  async 'express-rate-limit'(setUp) {
    const store = setUp.url || setUp.seeds ? await expressStore(setUp) : new ExpressMemoryStore();
    await store.init({ windowMs: setUp.windowMs });
    return { call: (key) => store.increment(key) };
  },

  async 'rate-limiter-flexible'(setUp) {
    const limiter = await flexibleLimiter(setUp);
    return { call: (key) => limiter.consume(key) };
  },

  async 'redis-semaphore'(setUp) {
    const client = await connect(setUp);
    return {
      async call(key) {
        const semaphore = new Semaphore(client, key, setUp.limit);
        await semaphore.acquire();
        await semaphore.release();
      },
    };
  },

  async bottleneck(setUp) {
    const connection = new Bottleneck.IORedisConnection({ client: await connect(setUp) });
    const peer = new Bottleneck({
      id: 'slots',
      maxConcurrent: setUp.limit,
      connection,
      clearDatastore: true,
    });
    await peer.ready();
    return { call: () => peer.schedule(async () => {}) };
  },

  async hitlimit(setUp) {
    const store = hitlimitStore(setUp);
    return { call: (key) => store.hit(key, setUp.windowMs, setUp.limit) };
  },
};
