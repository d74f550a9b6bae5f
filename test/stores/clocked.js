import { Redis as Upstash } from '@upstash/redis';
import Database from 'better-sqlite3';
import { Redis } from 'ioredis';
import { Redis as Redis5 } from 'ioredis5';
import { createClient } from 'redis';
import { memoryStore } from 'spillway';
import { nodeRedisStore, redisStore, upstashStore } from 'spillway/redis';
import { sqliteStore } from 'spillway/sqlite';
import { interceptCalls } from '../support/ioredis.js';
import { startUpstashBridge } from '../support/upstash-bridge.js';

// Goes before the real script, and puts Redis's clock and key expiry on the time in the last argument.
export const ON_OUR_CLOCK = `
local real, now = redis.call, tonumber(table.remove(ARGV))
local redis = { call = function(command, ...)
  local args = { ... }
  if command == 'TIME' then return { math.floor(now / 1000), now % 1000 * 1000 } end
  if command == 'SETRANGE' or args[3] == 'KEEPTTL' then
    assert(real('HGET', 'expiries', args[1]) and real('EXISTS', args[1]) == 1, 'a key needs an expiry')
  elseif command == 'PEXPIRE' then
    return 1
  elseif command == 'SET' then
    assert(args[3] == 'PX' and tonumber(args[4]) > 0, 'a key needs an expiry')
    real('HSET', 'expiries', args[1], string.format('%d', now + args[4]))
  else
    for _, key in ipairs(command == 'MGET' and args or { args[1] }) do
      if tonumber(real('HGET', 'expiries', key) or now) < now then real('DEL', key) end
    end
  end
  return command == 'SET' and real('SET', args[1], args[2]) or real(command, ...)
end }
redis.pcall = redis.call
`;

function clocked([command, source, ...rest], send) {
  if (command === 'evalsha') return Promise.reject(new Error('NOSCRIPT'));
  return send(['eval', ON_OUR_CLOCK + source, ...rest, `${Date.now()}`]);
}

function throughIoredis(Client) {
  return async (url) => {
    const client = new Client(url);
    interceptCalls(client, (command, args, send) => clocked([command, ...args], (all) => send(...all)));
    return { store: redisStore(client), close: () => client.disconnect() };
  };
}

/** Every store, each on `Date.now()`, which a test can fake. */
export const STORES = {
  memory: async () => ({ store: memoryStore(), close() {} }),
  async SQLite() {
    const db = new Database(':memory:');
    return { store: sqliteStore(db), close: () => db.close() };
  },
  'ioredis 6': throughIoredis(Redis),
  'ioredis 5': throughIoredis(Redis5),
  async redis(url) {
    const client = await createClient({ url }).connect();
    const send = client.sendCommand.bind(client);
    client.sendCommand = (args, options) => clocked(args, (all) => send(all, options));
    return { store: nodeRedisStore(client), close: () => client.destroy() };
  },
  async '@upstash/redis'(url) {
    const bridge = await startUpstashBridge(url);
    const client = new Upstash({ url: bridge.url, token: bridge.token });
    return { store: upstashStore({ exec: (args) => clocked(args, client.exec) }), close: bridge.stop };
  },
};

let serial = 0;

/** Applies operations to either kind of store, as one batch. */
export async function run(store, operations) {
  if (!store.shared)
    return operations.length > 1 ? store.applyBatch(operations) : [store.apply(operations[0])];
  const batch = {
    partition: store.partitionOf('k'),
    operations,
    sender: `test-${++serial}`,
    serial,
    isProbe: false,
  };
  return (await store.run({ ...batch, timeLeftMs: () => 30_000, onProgress() {} })).outcomes;
}

export const take = (rule, cost, count = 1) => ({
  kind: 'take',
  rule,
  key: 'k',
  cost,
  count,
  aheadMs: 0,
  linked: false,
  mayBan: true,
});
