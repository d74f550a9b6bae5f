import type { Store } from '@spillway/core';
import { invalid } from '@spillway/core/internal';
import { clusterPartitioning } from './cluster';
import { type IoredisClient, ioredisConnection } from './ioredis';
import { type NodeRedisClient, nodeRedisConnection } from './node-redis';
import { readPartitions } from './partitions';
import type { Connection } from './scripts';
import { RedisStore, type RedisStoreOptions } from './store';

/** Upstash bills each command, and at this pace the heartbeat runs fewer than 15,000 a day. */
const BILLED_HEARTBEAT = '2m';

/** A `GlideClient` or `GlideClusterClient` of Valkey GLIDE. */
interface GlideClient {
  customCommand(args: string[]): Promise<unknown>;
}

/** Bun's own `RedisClient`. */
interface BunClient {
  readonly connected: boolean;
  send(command: string, args: string[]): Promise<unknown>;
}

/** A `Redis` of `@upstash/redis`. */
interface UpstashClient {
  exec(args: [command: string, ...args: string[]]): Promise<unknown>;
}

function connectionOf(given: IoredisClient | GlideClient | BunClient): Connection {
  const client = given as IoredisClient & GlideClient & BunClient;
  if (typeof client?.call === 'function' && typeof client.isCluster === 'boolean')
    return ioredisConnection(client);
  if (typeof client?.customCommand === 'function') {
    return { send: async (command, args) => client.customCommand([command, ...args]) };
  }
  if (typeof client?.send === 'function' && typeof client.connected === 'boolean')
    return { send: async (command, args) => client.send(command, args) };
  const kinds =
    "a client of ioredis, Valkey GLIDE or Bun (the redis package's goes to nodeRedisStore, and @upstash/redis's to upstashStore)";
  throw invalid('client', kinds, client);
}

/**
 * Counts in Redis, Cluster or Sentinel through your client of ioredis, Valkey GLIDE or Bun, whatever its options.
 *
 * @example
 * const store = redisStore(new Redis(process.env.REDIS_URL));
 */
export function redisStore(
  client: IoredisClient | GlideClient | BunClient,
  options: RedisStoreOptions = {},
): Store {
  const partitioning = clusterPartitioning(readPartitions('partitions', options?.partitions));
  return new RedisStore('redisStore', client, { ...connectionOf(client), partitioning }, options);
}

/** The same store through a client, Cluster, Sentinel or pool of the `redis` package, which you connect yourself. */
export function nodeRedisStore(client: NodeRedisClient, options: RedisStoreOptions = {}): Store {
  const partitioning = clusterPartitioning(readPartitions('partitions', options?.partitions));
  return new RedisStore(
    'nodeRedisStore',
    client,
    { ...nodeRedisConnection(client), partitioning, hasEnded: () => !client.isOpen },
    options,
  );
}

/** The same store over HTTP, for runtimes without sockets. The client's retries charge nothing twice. */
export function upstashStore(
  client: UpstashClient,
  options: Omit<RedisStoreOptions, 'partitions'> = {},
): Store {
  if (
    typeof client?.exec !== 'function' ||
    'on' in client ||
    'customCommand' in client ||
    'connected' in client
  )
    throw invalid('client', 'an @upstash/redis client (others go to redisStore or nodeRedisStore)', client);
  // The client is a proxy, and in versions 1.34.9 to 1.35.1 reading `exec` from it gives its pipeline's.
  const exec: UpstashClient['exec'] = Object.getOwnPropertyDescriptor(client, 'exec')?.value ?? client.exec;
  const send: Connection['send'] = (command, args) =>
    exec.call(client, [command, ...args]).catch((error) => {
      // Its errors quote the command, which would put users' keys in the log.
      throw new Error(String(error?.message).split(', command was:')[0]);
    });
  return new RedisStore('upstashStore', client, { send, heartbeat: BILLED_HEARTBEAT }, options);
}
