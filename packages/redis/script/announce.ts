// Records some members' presence. Returns another number of partitions that is in use or 0, then the rank of each
// member and the size of its group.
// KEYS are the first key, the index of summaries and the numbers of partitions, then four a member.
// ARGV are the caller's number of partitions and for how long it counts as in use, then five a member.

import { digits, KEEP_MS, redisTime } from './clock';

/** An instance that has lost Redis cannot say so. Its last summary is the evidence, and so is kept a while. */
const SUMMARY_LIFETIME_MS = 300_000;
/** Keeps one call short, however many members left at once. */
const MOST_REMOVED = 1000;

const now = redisTime();
const places: number[] = [];

function count(expiries: string, members: string, member: string, lifetime: string): void {
  const gone = redis.call<string[]>('ZRANGEBYSCORE', expiries, 0, digits(now), 'LIMIT', 0, MOST_REMOVED);
  if (lifetime === '0') gone.push(member);
  if (gone.length > 0) {
    redis.call('ZREM', expiries, ...gone);
    redis.call('ZREM', members, ...gone);
  }
  if (lifetime === '0') return;

  // A second set, ordered by name alone, gives a rank that holds from one beat to the next.
  redis.call('ZADD', expiries, digits(now + tonumber(lifetime)), member);
  redis.call('ZADD', members, 0, member);
  // Members may beat at different paces, so the sets outlast this one by far.
  const keepMs = digits(tonumber(lifetime) + SUMMARY_LIFETIME_MS);
  redis.call('PEXPIRE', expiries, keepMs);
  redis.call('PEXPIRE', members, keepMs);
  places[places.length - 2] = redis.call<number>('ZRANK', members, member);
  places[places.length - 1] = redis.call<number>('ZCARD', members);
}

/** The set is kept long after the instances have ended, since their counts are too. */
function recordPartitions(counts: string, own: string, lifetime: string): number {
  redis.call('ZADD', counts, digits(now + tonumber(lifetime)), own);
  redis.call('ZREMRANGEBYSCORE', counts, 0, digits(now));
  redis.call('PEXPIRE', counts, KEEP_MS);
  for (const each of redis.call<string[]>('ZRANGE', counts, 0, 1))
    if (each !== own) return tonumber(each) || 0;
  return 0;
}

export function main(): number[] {
  const summaries = KEYS[1];
  let hasSummary = false;
  places.push(ARGV[0] === '0' ? 0 : recordPartitions(KEYS[2], ARGV[0], ARGV[1]));
  for (const i of $range(0, (ARGV.length - 2) / 5 - 1)) {
    const member = ARGV[5 * i + 2];
    const lifetime = ARGV[5 * i + 3];
    const summary = ARGV[5 * i + 4];
    places.push(0);
    places.push(0);
    if (lifetime !== '') count(KEYS[4 * i + 3], KEYS[4 * i + 4], member, lifetime);
    if (summary !== '') {
      hasSummary = true;
      redis.call('SET', KEYS[4 * i + 5], summary, 'PX', SUMMARY_LIFETIME_MS);
      redis.call('SET', KEYS[4 * i + 6], ARGV[5 * i + 5], 'PX', ARGV[5 * i + 6]);
      redis.call('ZADD', summaries, digits(now), member);
    }
  }
  if (hasSummary) {
    redis.call('ZREMRANGEBYSCORE', summaries, 0, digits(now - SUMMARY_LIFETIME_MS));
    redis.call('PEXPIRE', summaries, SUMMARY_LIFETIME_MS);
  }
  return places;
}
