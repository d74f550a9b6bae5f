import type { Store } from '@spillway/core';
import { invalid } from '@spillway/core/internal';
import { RedisStore, type RedisStoreOptions } from './store';

interface Emitter {
  on(event: 'error' | 'ready', listener: (error: Error) => void): unknown;
}

/** An ioredis `Redis` or `Cluster`, version 5 or 6. */
export interface IoredisClient extends Emitter {
  readonly isCluster: boolean;
  call(command: string, args: string[]): Promise<unknown>;
}

/** A client from `createClient()` of the `redis` package. */
export interface NodeRedisClient extends Emitter {
  readonly isOpen: boolean;
  sendCommand(args: string[]): Promise<unknown>;
}

/** A `Redis` of `@upstash/redis`. */
export interface UpstashClient {
  exec(args: [command: string, ...args: string[]]): Promise<unknown>;
}

const lastErrors = new WeakMap<Emitter, string | undefined>();

/** Keeps a client's last error for the outage's log line. Unheard, it would be printed at each retry, or thrown. */
function troubleOf(client: Emitter): () => string | undefined {
  if (!lastErrors.has(client)) {
    lastErrors.set(client, undefined);
    client.on('error', (error) => lastErrors.set(client, error.message || (error as { code?: string }).code));
    client.on('ready', () => lastErrors.set(client, undefined));
  }
  return () => lastErrors.get(client);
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
  const send = (command: string, args: string[]): Promise<unknown> => client.call(command, args);
  return new RedisStore(
    'redisStore',
    { isCluster: client.isCluster, send, trouble: troubleOf(client) },
    options,
  );
}

/** The same store through the official `redis` client, which you connect yourself. */
export function nodeRedisStore(client: NodeRedisClient, options: RedisStoreOptions = {}): Store {
  if (typeof client?.isOpen !== 'boolean' || !('duplicate' in client) || 'masters' in client) {
    throw invalid('client', "the result of the redis package's createClient()", client);
  }
  const send = (command: string, args: string[]): Promise<unknown> => client.sendCommand([command, ...args]);
  return new RedisStore('nodeRedisStore', { isCluster: false, send, trouble: troubleOf(client) }, options);
}

/** The same store over HTTP, for runtimes without sockets. The client's retries charge nothing twice. */
export function upstashStore(client: UpstashClient, options: RedisStoreOptions = {}): Store {
  if (typeof client?.exec !== 'function' || 'on' in client)
    throw invalid('client', 'an @upstash/redis client', client);
  const send = (command: string, args: string[]): Promise<unknown> => client.exec([command, ...args]);
  return new RedisStore('upstashStore', { isCluster: false, send }, options);
}
