import { Cluster, Redis } from 'ioredis';

/** A password with a bare `/`, `?` or `#` would be read as the host and printed, so such a URL is none. */
const REDIS_URL = /^rediss?:\/\/(?:[^/?#]*@)?[^/?#@]+(?:\/\d*)?(?:\?[^#@]*)?$/;

export function isRedisUrl(text: string): boolean {
  try {
    // The client decodes the password, and throws at a bare `%`.
    return REDIS_URL.test(text) && URL.canParse(text) && decodeURIComponent(text) !== '';
  } catch {
    return false;
  }
}

/** A URL that is safe to print: its scheme, host and port. */
export function withoutSecrets(url: string): string {
  return isRedisUrl(url) ? `${new URL(url).protocol}//${new URL(url).host}` : 'the Redis URL';
}

/** With `isCluster`, the URL names any one node of a Cluster. With `lazyConnect`, the first command connects. */
export function openRedis(url: string, isCluster: boolean, { lazyConnect = false } = {}): Redis | Cluster {
  if (!isCluster) return new Redis(url, { lazyConnect });
  const { hostname, port, username, password, protocol } = new URL(url);
  const redisOptions = {
    username: decodeURIComponent(username) || undefined,
    password: decodeURIComponent(password) || undefined,
    tls: protocol === 'rediss:' ? {} : undefined,
  };
  return new Cluster([{ host: hostname.replace(/^\[|\]$/g, ''), port: Number(port || 6379) }], {
    redisOptions,
    lazyConnect,
  });
}
