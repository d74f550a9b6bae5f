import type { Store } from '@spillway/core';
import { invalid } from '@spillway/core/internal';
import { clusterPartitioning } from './cluster';
import { type Revivable, reviverOf } from './revive';
import { type Connection, RedisStore, type RedisStoreOptions } from './store';

interface Emitter {
  on(event: 'error' | 'ready', listener: (error: Error) => void): unknown;
}

/** An ioredis `Redis` or `Cluster`, version 5 or 6. */
interface IoredisClient extends Emitter {
  readonly isCluster: boolean;
  readonly status: string;
  connect(): Promise<unknown>;
  call(command: string, args: string[]): Promise<unknown>;
}

/** A client from `createClient()` of the `redis` package. */
interface NodeRedisClient extends Emitter {
  readonly isOpen: boolean;
  readonly isReady: boolean;
  sendCommand(args: string[]): Promise<unknown>;
}

/** A `Redis` of `@upstash/redis`. */
interface UpstashClient {
  exec(args: [command: string, ...args: string[]]): Promise<unknown>;
}

/** What the stores on one client know of it. */
interface Watch {
  /** For the outage's log line. Unheard, an error would be printed at each retry, or thrown. */
  lastError?: string;
  readonly onReady: (() => void)[];
}

const watches = new WeakMap<Emitter, Watch>();

function watch(client: Emitter): Watch {
  const state: Watch = { onReady: [] };
  watches.set(client, state);
  client.on('error', (error) => {
    state.lastError = error.message || (error as { code?: string }).code;
  });
  client.on('ready', () => {
    state.lastError = undefined;
    for (const resume of state.onReady.splice(0)) resume();
  });
  return state;
}

/** Holds commands while the client connects: with its offline queue off, it would refuse them. */
function overSocket(
  client: Emitter,
  isConnecting: () => boolean,
  send: Connection['send'],
): Pick<Connection, 'send' | 'trouble'> {
  const state = watches.get(client) ?? watch(client);
  return {
    trouble: () => state.lastError,
    send: (command, args) =>
      isConnecting()
        ? new Promise<void>((resume) => state.onReady.push(resume)).then(() => send(command, args))
        : send(command, args),
  };
}

/**
 * Counts in Redis, Cluster or Sentinel through your ioredis client, whatever its options.
 *
 * @example
 * const store = redisStore(new Redis(process.env.REDIS_URL));
 */
export function redisStore(client: IoredisClient, options: RedisStoreOptions = {}): Store {
  if (typeof client?.call !== 'function' || typeof client.isCluster !== 'boolean') {
    throw invalid('client', 'an ioredis client (others go to nodeRedisStore or upstashStore)', client);
  }
  const isConnecting = (): boolean => {
    // A lazy client. If it cannot connect, it says so in an error event.
    if (client.status === 'wait') client.connect().catch(() => {});
    return client.status.startsWith('connect');
  };
  const socket = overSocket(client, isConnecting, (command, args) => client.call(command, args));
  const revive = reviverOf(client as IoredisClient & Revivable);
  const partitioning = client.isCluster ? clusterPartitioning() : undefined;
  return new RedisStore('redisStore', { ...socket, partitioning, revive }, options);
}

/** The same store through the official `redis` client, which you connect yourself. */
export function nodeRedisStore(client: NodeRedisClient, options: RedisStoreOptions = {}): Store {
  if (typeof client?.isOpen !== 'boolean' || !('duplicate' in client) || 'masters' in client) {
    throw invalid('client', "the result of the redis package's createClient()", client);
  }
  const socket = overSocket(
    client,
    () => client.isOpen && !client.isReady,
    (command, args) => client.sendCommand([command, ...args]),
  );
  return new RedisStore('nodeRedisStore', socket, options);
}

/** The same store over HTTP, for runtimes without sockets. The client's retries charge nothing twice. */
export function upstashStore(client: UpstashClient, options: RedisStoreOptions = {}): Store {
  if (typeof client?.exec !== 'function' || 'on' in client)
    throw invalid('client', 'an @upstash/redis client', client);
  const send = (command: string, args: string[]): Promise<unknown> =>
    client.exec([command, ...args]).catch((error) => {
      // Its errors quote the command, which would put users' keys in the log.
      throw new Error(String(error?.message).split(', command was:')[0]);
    });
  return new RedisStore('upstashStore', { send }, options);
}
