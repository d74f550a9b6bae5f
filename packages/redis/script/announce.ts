// Records an instance's presence, and returns its rank and the size of its fleet.

import { digits, redisTime } from './clock';

/** An instance that has lost Redis cannot say so. Its last summary is the evidence, and so is kept a while. */
const SUMMARY_LIFETIME_MS = 300_000;
/** Keeps one call short, however many members left at once. */
const MOST_REMOVED = 1000;

export function main(): number[] {
  const [expiries, members, summaries, summaryKey, descriptionKey] = KEYS;
  const [member, lifetime, summary, description, keep] = ARGV;
  const now = redisTime();

  if (summary !== '') {
    redis.call('SET', summaryKey, summary, 'PX', SUMMARY_LIFETIME_MS);
    redis.call('SET', descriptionKey, description, 'PX', keep);
    redis.call('ZADD', summaries, digits(now), member);
    redis.call('ZREMRANGEBYSCORE', summaries, 0, digits(now - SUMMARY_LIFETIME_MS));
    redis.call('PEXPIRE', summaries, SUMMARY_LIFETIME_MS);
  }

  const gone = redis.call<string[]>('ZRANGEBYSCORE', expiries, 0, digits(now), 'LIMIT', 0, MOST_REMOVED);
  if (lifetime === '0') gone.push(member);
  if (gone.length > 0) {
    redis.call('ZREM', expiries, ...gone);
    redis.call('ZREM', members, ...gone);
  }
  if (lifetime === '0') return [0, 0];

  // A second set, ordered by name alone, gives a rank that holds from one beat to the next.
  redis.call('ZADD', expiries, digits(now + tonumber(lifetime)), member);
  redis.call('ZADD', members, 0, member);
  redis.call('PEXPIRE', expiries, lifetime);
  redis.call('PEXPIRE', members, lifetime);
  return [redis.call<number>('ZRANK', members, member), redis.call<number>('ZCARD', members)];
}
