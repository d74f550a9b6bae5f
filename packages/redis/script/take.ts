// Applies a batch of plain takes, as `decide` would and for less. Where it meets anything else, it puts back what it
// wrote and replies with nothing, and the store sends the batch to `decide`. src/protocol.ts describes the argument.

import { markQuota, quotaIdOf, servesAnother } from '../../core/src/algorithms/history';
import {
  age,
  blockedMsOf,
  fitting,
  keepFor,
  timeUntil,
  timeUntilFits,
} from '../../core/src/algorithms/steps';
import { ALGORITHMS, newUsage, startAfresh } from '../../core/src/algorithms/usage';
import { FIRST_KEY, MARKER_KEEP_MS } from '../src/protocol';
import { isLate, redisTime } from './clock';
import { type Marker, readMarker, writeMarker } from './marker';
import { newWriter, type Writer, writeCounts, writeDetails } from './reply';
import { decodeAs, encode, lifetimeOf, restoreAll, type Stored, storeQuotaId, tagOf, write } from './stored';

const TURN_DOWN = 'turned down';

const values = redis.call<(string | false)[]>('MGET', ...unpack(KEYS, 1, KEYS.length));

/** Applies each run of takes, from a place in the argument on. */
function takeAll(writer: Writer, request: string, from: number, now: number): void {
  const usage = newUsage() as Stored;
  /** Whether the last outcome had details, which the next one must then take back. */
  let hadDetails = false;
  let first = FIRST_KEY;
  for (let next = from; next < request.length; ) {
    const [size, index, limit, capacity, windowMs, originMs, cost, count, mustFit, isRepeat, rest] =
      struct.unpack('<dddddddddd', request, next);
    const quota = { algorithm: index, limit, capacity, windowMs, originMs };
    const algorithm = ALGORITHMS[index];
    const quotaId = quotaIdOf(quota);
    const tag = tagOf(index);
    if (originMs > 0 && (now < originMs || now >= originMs + windowMs)) error(TURN_DOWN);
    usage.algorithm = index;

    for (const place of $range(first, first + size - 1)) {
      const key = KEYS[place];
      const value = isRepeat > 0 ? redis.call<(string | false)[]>('MGET', key)[0] : values[place];
      if (value === false) usage.expiresAt = 0;
      else if (!decodeAs(usage, value, tag)) error(TURN_DOWN);
      const { expiresAt: expiredAt, quotaId: readQuotaId } = usage;
      if (expiredAt <= now) startAfresh(usage, index, now);
      else if (usage.at > now || servesAnother(usage, quota, quotaId, now)) error(TURN_DOWN);

      age(usage, algorithm, quota, now);
      const blockedMs = blockedMsOf(usage, now);
      const granted = blockedMs > 0 ? 0 : fitting(usage, count, cost, quota);
      const permits = granted * cost;
      if (permits > 0) algorithm.charge(usage, permits, 0, quota);
      if (granted < count || usage.resetAt > 0 || hadDetails) {
        // Only `decide` can ban a key, or take back what the takes that are linked to this one got.
        if (granted < count && mustFit > 0) error(TURN_DOWN);
        hadDetails = granted < count || usage.resetAt > 0;
        writeDetails(writer, {
          notGranted: count - granted,
          retryAfterMs: granted < count ? timeUntilFits(usage, algorithm, cost, quota, blockedMs) : 0,
          blockedMs,
          offsetCutMs: 0,
          resetAt: usage.resetAt,
          banChange: 0,
        });
      }
      const resetMs = timeUntil(usage, algorithm, 0, quota, blockedMs);
      writeCounts(writer, usage.used, resetMs);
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
  if (marker.serial >= serial || isLate(deadline, now)) error(TURN_DOWN);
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
