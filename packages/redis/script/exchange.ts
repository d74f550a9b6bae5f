// Stores some controls, and reads those past each kind's cursor. src/controls.ts describes the keys, the
// arguments and the reply.

import { digits, KEEP_MS, redisTime } from './clock';

const KINDS = 3;
const OVERRIDES = 0;
const BLOCKS = 1;
const FIRST_CONTROL = 4 + KINDS;
const FIRST_PRIOR = 7 + KINDS;
/** A page is read in chunks, since a call's arguments must fit on Lua's stack. */
const CHUNK = 1000;
const CHUNKS_PER_PAGE = 5;
/** As `ENDED_KEEP_MS`. */
const ENDED_MS = 86_400_000;
/** Keeps one call short, however many controls ended at once. */
const MOST_REMOVED = 1000;

const HISTORY = KEYS[3];
const now = redisTime();
const stored = redis.call<(string | false)[]>('MGET', KEYS[0], KEYS[1], KEYS[2]);
const mostKept = tonumber(ARGV[0]);
let version = stored[0] === false ? 0 : (tonumber(stored[0]) ?? 0);
/**
 * A head is a version, the time at which it was first seen, until when the lists of overrides and of blocks must
 * last, the newest serial of a lifting that was dropped, and the end of the last block that was.
 */
let head = stored[2] === false ? '' : stored[2];
let forgottenVersion = tonumber(string.match(head, '^%d+:%d+:%d+:%d+:(%d+):') ?? '0');
let droppedUntil = tonumber(string.match(head, '(%d+)$') ?? '0');
const reply: (string | number)[] = [0, 0, now, 0, 0, 0, 0, 0, 0, 0];

const versionOf = (text: string): number => tonumber(string.match(text, '^(%d+):') ?? '0');
const serialsOf = (kind: number): string => KEYS[3 * kind + 4];
const endsOf = (kind: number): string => KEYS[3 * kind + 5];
const contentsOf = (kind: number): string => KEYS[3 * kind + 6];

/** It is 0 for a control that is not listed. */
function serialOf(kind: number, id: string): number {
  return tonumber(redis.call<string | false>('ZSCORE', serialsOf(kind), id) || '0');
}

function remove(kind: number, ids: string[]): void {
  if (ids.length === 0) return;
  redis.call('ZREM', serialsOf(kind), ...ids);
  redis.call('ZREM', endsOf(kind), ...ids);
  redis.call('HDEL', contentsOf(kind), ...ids);
}

/** Stores a control unless the one that is there is no older, and gives that one. A lifting's end is negated. */
function put(kind: number, id: string, forMs: number, stamp: number, content: string): string {
  const held = redis.call<(string | false)[]>('HMGET', contentsOf(kind), id)[0];
  let prior = '';
  if (held !== false) {
    const serial = serialOf(kind, id);
    const heldStamp = string.match(held, '^%d+ {"stamp":(%d+)') ?? digits(serial);
    // One that an evicted set no longer lists is stored again by whoever sends it.
    const isListed = serial > 0 && redis.call('ZSCORE', endsOf(kind), id) !== false;
    if (isListed || tonumber(heldStamp) !== stamp) prior = `${heldStamp} ${held}`;
    if (prior !== '' && tonumber(heldStamp) >= stamp) return prior;
  }
  // Serials follow the clock, so that they go on rising after a failover has lost the last few.
  version = Math.max(version + 1, now);
  redis.call('ZADD', serialsOf(kind), digits(version), id);
  redis.call('ZADD', endsOf(kind), digits(forMs === 0 ? -(now + ENDED_MS) : now + forMs), id);
  redis.call('HSET', contentsOf(kind), id, `${digits(now + forMs)} ${content}`);
  return prior;
}

/** Removes what ended long ago, and then what is past the list's size: the oldest liftings, and what ends soonest. */
function trim(kind: number): void {
  const ends = endsOf(kind);
  remove(
    kind,
    redis.call('ZRANGEBYSCORE', ends, digits(-now), digits(now - ENDED_MS), 'LIMIT', 0, MOST_REMOVED),
  );
  let liftings = redis.call<number>('ZCOUNT', ends, '-inf', 0);
  if (liftings > mostKept) {
    const last = Math.min(liftings, mostKept + MOST_REMOVED);
    const ids = redis.call<string[]>('ZRANGE', ends, mostKept, last - 1);
    for (const id of ids) forgottenVersion = Math.max(forgottenVersion, serialOf(kind, id));
    remove(kind, ids);
    liftings -= last - mostKept;
  }
  // No override in force is ever dropped.
  const others = redis.call<number>('ZCOUNT', ends, '(0', kind === OVERRIDES ? digits(now) : '+inf');
  if (others > mostKept) {
    const last = liftings + Math.min(others - mostKept, MOST_REMOVED) - 1;
    const endsAt = tonumber(redis.call<string[]>('ZRANGE', ends, last, last, 'WITHSCORES')[1]);
    if (kind === BLOCKS) droppedUntil = Math.max(droppedUntil, endsAt);
    remove(kind, redis.call('ZRANGE', ends, liftings, last));
  }
  const latest = redis.call<string[]>('ZRANGE', ends, -1, -1, 'WITHSCORES');
  if (latest.length === 0) return;
  const keepMs = digits(ENDED_MS + Math.max(0, tonumber(latest[1]) - now));
  for (const key of $range(3 * kind + 4, 3 * kind + 6)) redis.call('PEXPIRE', KEYS[key], keepMs);
}

function putAll(kind: number): void {
  const before = version;
  for (const i of $range(FIRST_CONTROL, ARGV.length - 1, 5)) {
    if (tonumber(ARGV[i]) === kind) {
      const prior = put(kind, ARGV[i + 1], tonumber(ARGV[i + 2]), tonumber(ARGV[i + 3]), ARGV[i + 4]);
      reply[FIRST_PRIOR + (i - FIRST_CONTROL) / 5] = prior;
    }
  }
  if (version > before) trim(kind);
}

/** Adds a page of one kind's controls to the reply, and returns the new cursor. */
function read(kind: number, from: number, upTo: number): number {
  let cursor = from;
  const endedAfter = tonumber(ARGV[2]);
  for (const _ of $range(1, CHUNKS_PER_PAGE)) {
    if (cursor < 0 || cursor >= upTo) return version;
    const range = redis.call<string[]>(
      'ZRANGEBYSCORE',
      serialsOf(kind),
      `(${digits(cursor)}`,
      digits(upTo),
      'WITHSCORES',
      'LIMIT',
      0,
      CHUNK,
    );
    if (range.length === 0) return version;
    const ids: string[] = [];
    for (const i of $range(0, range.length - 1, 2)) ids.push(range[i]);
    const contents = redis.call<(string | false)[]>('HMGET', contentsOf(kind), ...ids);
    for (const i of $range(0, ids.length - 1)) {
      const content = contents[i];
      cursor = tonumber(range[2 * i + 1]);
      if (content !== false && (cursor > endedAfter || tonumber(string.match(content, '^%d+') ?? '0') > now))
        reply.push(`${range[2 * i + 1]} ${content}`);
    }
    if (ids.length < CHUNK) return version;
  }
  return cursor;
}

/** Whether the caller has seen a state that this one does not build on. One too old for the history is trusted. */
function hasLostWrites(seen: string): boolean {
  if (versionOf(seen) === 0 || seen === head || redis.call('ZSCORE', HISTORY, seen) !== false) return false;
  if (redis.call<number>('ZCARD', HISTORY) < mostKept) return true;
  return versionOf(seen) >= tonumber(redis.call<string[]>('ZRANGE', HISTORY, 0, 0, 'WITHSCORES')[1]);
}

/** A time until which a kind's keys are kept, or 0 if any of them is missing. */
function keptUntil(kind: number): number {
  const last = redis.call<string[]>('ZRANGE', endsOf(kind), -1, -1, 'WITHSCORES');
  if (last.length === 0 || serialOf(kind, last[0]) === 0) return 0;
  const content = redis.call<(string | false)[]>('HMGET', contentsOf(kind), last[0])[0];
  if (content === false) return 0;
  const end = tonumber(last[1]);
  return end > 0 ? end + ENDED_MS : -end;
}

/** Whether a key is missing that the head or the history shows to have been there. */
function isEvicted(): boolean {
  if (head === '') return redis.call<number>('ZCARD', HISTORY) > 0;
  // Release 0.2 raises the version alone, and may empty a list as it does.
  if (version !== versionOf(head)) return version === 0;
  const overridesEnd = tonumber(string.match(head, '^%d+:%d+:(%d+):') ?? '0');
  const blocksEnd = tonumber(string.match(head, '^%d+:%d+:%d+:(%d+):') ?? '0');
  return (overridesEnd > now && keptUntil(OVERRIDES) === 0) || (blocksEnd > now && keptUntil(BLOCKS) === 0);
}

function recordHead(): void {
  const ends = `${digits(keptUntil(OVERRIDES))}:${digits(keptUntil(BLOCKS))}`;
  head = `${digits(version)}:${digits(now)}:${ends}:${digits(forgottenVersion)}:${digits(droppedUntil)}`;
  redis.call('SET', KEYS[2], head, 'PX', KEEP_MS);
  redis.call('ZADD', HISTORY, digits(version), head);
  redis.call('PEXPIRE', HISTORY, KEEP_MS);
  if (redis.call<number>('ZCARD', HISTORY) > mostKept)
    redis.call('ZREM', HISTORY, ...redis.call<string[]>('ZRANGE', HISTORY, 0, 0));
}

export function main(): (string | number)[] {
  const epoch = stored[1] === false ? now : (tonumber(stored[1]) ?? now);
  redis.call('SET', KEYS[1], digits(epoch), 'PX', KEEP_MS);
  const storedVersion = version;
  const mustRestore = isEvicted();
  if (mustRestore) {
    // With no history, every instance finds that writes were lost, and sends all that it knows.
    redis.call('ZREMRANGEBYSCORE', HISTORY, '-inf', '+inf');
    version = Math.max(version, versionOf(head));
    head = '';
  }
  if (hasLostWrites(ARGV[1])) reply[4] = 1;
  // The lists may have outlived the version, and are read only up to it.
  if (mustRestore || (reply[4] === 1 && version === 0)) version = Math.max(version + 1, now);
  const before = version;
  for (const _ of $range(FIRST_CONTROL, ARGV.length - 1, 5)) reply.push('');
  for (const kind of $range(0, KINDS - 1)) putAll(kind);
  if (ARGV[3] === 'true') version = Math.max(version + 1, now);
  if (version > storedVersion) redis.call('SET', KEYS[0], digits(version), 'PX', KEEP_MS);
  if (version !== versionOf(head)) recordHead();
  // The caller has no need to read what it has just written.
  for (const kind of $range(0, KINDS - 1)) reply[7 + kind] = read(kind, tonumber(ARGV[4 + kind]), before);
  reply[0] = epoch;
  reply[1] = version;
  reply[3] = head;
  reply[5] = droppedUntil;
  reply[6] = forgottenVersion;
  return reply;
}
