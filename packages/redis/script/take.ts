// Applies a batch of plain takes, as `decide` would and for less. Where it meets anything else, it puts back what it
// wrote and replies with nothing, and the store sends the batch to `decide`. src/protocol.ts describes the argument.

import { markQuota, quotaIdOf, servesAnother } from '../../core/src/algorithms/history';
import {
  age,
  fitting,
  keepFor,
  remainingOf,
  timeUntil,
  timeUntilFits,
} from '../../core/src/algorithms/steps';
import { ALGORITHMS, newUsage, startAfresh } from '../../core/src/algorithms/usage';
import { FIRST_KEY, MARKER_KEEP_MS } from '../src/protocol';
import { isLate, redisTime } from './clock';
import { type Marker, readMarker, writeMarker } from './marker';
import { newWriter, type Writer, writeCounts, writeDetails } from './reply';
import {
  decodeHead,
  decodeQueue,
  encode,
  lifetimeOf,
  restoreAll,
  type Stored,
  storeQuotaId,
  tagOf,
  write,
} from './stored';

const NOT_PLAIN = 'not plain';

const values = redis.call<(string | false)[]>('MGET', ...unpack(KEYS, 1, KEYS.length));

/** Applies each run of takes, from a place in the argument on. */
function takeAll(writer: Writer, request: string, from: number, now: number): void {
  const keys = KEYS;
  const usage = newUsage() as Stored;
  let first = FIRST_KEY;
  for (let next = from; next < request.length; ) {
    const [size, kind, limit, capacity, windowMs, originMs, cost, count, mustFit, isRepeat, rest] =
      struct.unpack('<dddddddddd', request, next);
    const quota = { algorithm: kind, limit, capacity, windowMs, originMs };
    const algorithm = ALGORITHMS[kind];
    const quotaId = quotaIdOf(quota);
    const tag = tagOf(kind);
    if (originMs > 0 && (now < originMs || now >= originMs + windowMs)) error(NOT_PLAIN);
    usage.algorithm = kind;

    for (const place of $range(first, first + size - 1)) {
      const key = keys[place];
      const value = isRepeat > 0 ? redis.call<(string | false)[]>('MGET', key)[0] : values[place];
      if (value === false) usage.expiresAt = 0;
      else if (decodeHead(usage, value) === tag) decodeQueue(usage, value);
      else error(NOT_PLAIN);
      const { expiresAt: expiredAt, quotaId: readQuotaId } = usage;
      if (expiredAt <= now) startAfresh(usage, kind, now);
      else if (usage.at > now || servesAnother(usage, quota, quotaId, now)) error(NOT_PLAIN);

      age(usage, algorithm, quota, now);
      const granted = fitting(usage, count, cost, quota);
      const permits = granted * cost;
      if (permits > 0) algorithm.charge(usage, permits, 0, quota);
      if (granted < count || writer.notGranted > 0) {
        if (granted < count && mustFit > 0) error(NOT_PLAIN);
        const retryAfterMs = granted < count ? timeUntilFits(usage, algorithm, cost, quota, 0) : 0;
        writeDetails(writer, {
          notGranted: count - granted,
          retryAfterMs,
          blockedMs: 0,
          offsetCutMs: 0,
          resetAt: 0,
          banChange: 0,
        });
      }
      const resetMs = timeUntil(usage, algorithm, 0, quota, 0);
      writeCounts(writer, remainingOf(usage, quota), resetMs);
      markQuota(usage, quota, quotaId);
      keepFor(usage, resetMs, quota, now);

      if (expiredAt > now || usage.expiresAt > now) {
        storeQuotaId(usage, value, readQuotaId);
        const lifetimeMs = lifetimeOf(usage, value, expiredAt, now);
        write(key, encode(usage, lifetimeMs), lifetimeMs);
      }
    }
    first += size;
    next = rest;
  }
}

function run(): string {
  const now = redisTime();
  const request = ARGV[0];
  const [serial, deadline, firstRun] = struct.unpack('<dd', request);
  const marker: Marker = { serial: 0, expiresAt: 0, replyLength: 0 };
  readMarker(marker, values[1]);
  if (marker.serial >= serial || isLate(deadline, now)) error(NOT_PLAIN);
  const writer = newWriter(now, values[0]);
  takeAll(writer, request, firstRun, now);
  marker.serial = serial;
  return writeMarker(KEYS[1], marker, writer.numbers, MARKER_KEEP_MS, now);
}

export function main(): string | undefined {
  const [isDone, reply] = pcall(run);
  if (isDone) return reply as string;
  restoreAll(values);
  return undefined;
}
