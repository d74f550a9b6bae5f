import { Cluster, Redis } from 'ioredis';

export function isRedisUrl(text: string): boolean {
  return URL.canParse(text) && /^rediss?:$/.test(new URL(text).protocol);
}

/** A URL that is safe to print: its scheme, host and port. */
export function withoutSecrets(url: string): string {
  return isRedisUrl(url) ? `${new URL(url).protocol}//${new URL(url).host}` : 'the Redis URL';
}

/** With `isCluster`, the URL names any one node of a Cluster. */
export function openRedis(url: string, isCluster: boolean): Redis | Cluster {
  if (!isCluster) return new Redis(url);
  const { hostname, port, username, password, protocol } = new URL(url);
  const redisOptions = {
    username: decodeURIComponent(username) || undefined,
    password: decodeURIComponent(password) || undefined,
    tls: protocol === 'rediss:' ? {} : undefined,
  };
  return new Cluster([{ host: hostname.replace(/^\[|\]$/g, ''), port: Number(port || 6379) }], {
    redisOptions,
  });
}
