// Applies one batch, wholly or not at all. src/protocol.ts describes the keys, the arguments and the reply.
// The script starts afresh at every call, so its state is at the top level.

import { needsStrikes } from '../../core/src/algorithms/ban';
import { applyBatch, COUNT, type Ledger } from '../../core/src/algorithms/batch';
import type { Action } from '../../core/src/algorithms/types';
import { newUsage } from '../../core/src/algorithms/usage';
import {
  type BatchOptions,
  FIRST_KEY,
  FIRST_OUTCOME,
  FIRST_SHAPE,
  LATE,
  MARKER_KEEP_MS,
  RECALL,
  type Request,
} from '../src/protocol';
import { isLate, redisTime } from './clock';
import { type Marker, readMarker, replyToRepeat, writeMarker } from './marker';
import { type Current, readShape } from './operations';
import { cutBack, newWriter, writeCounts, writeDetails } from './reply';
import { decode, encode, erase, lifetimeOf, restoreAll, type Stored, storeQuotaId, write } from './stored';

const startedAt = redisTime();
const request = cjson.decode<Request>(ARGV[0]);
const options = ARGV.length > 1 && cjson.decode<BatchOptions>(ARGV[1]);
/** Where the keys of bans start. They are read only if they are needed. */
const end = options === false ? KEYS.length : FIRST_KEY + options[4];
// MGET reads a key of another type as missing, where GET would fail the batch.
const readValues = (): (string | false)[] => redis.call('MGET', ...unpack(KEYS, 1, end));
/** What each key that has been read held before the batch. */
let values = readValues();

/** The place in KEYS of the key being worked on, which is 0 while Redis is being called. */
let working = 0;

/** Returns the reply, or nothing if the sender's calendar periods do not hold Redis's time. */
function applyAll(): number[] | undefined {
  const now = startedAt;
  const current: Current = {
    kind: 'take',
    cost: 0,
    count: 0,
    permits: 0,
    aheadMs: 0,
    agoMs: 0,
    forMs: 0,
    linked: false,
    // An operation is sent with its ban only if it involves that.
    mayBan: true,
    ban: { after: 0, durationsMs: KEYS as never, rememberMs: 0, forgive: false, undoes: true },
    receipt: { at: 0, offsetMs: 0, resetAt: 0, remaining: 0 },
    quota: { algorithm: 0, limit: 0, capacity: 0, windowMs: 0, originMs: 0 },
  };
  const writer = newWriter(now, values[0]);
  const shapes = options !== false && options[0];
  const amounts = options !== false && options[1];
  let shape = 0;
  let isInPeriod = true;
  let place = 0;
  let isRepeat = false;
  /** The place of this operation's `bans`, and of the next one's. */
  let bansPlace = 0;
  let nextBansPlace = end;
  /** The count as it was read. A write changes as little of that as it can. */
  let value: string | false = false;
  let expiredAt = 0;
  let readQuotaId = 0;
  /** The writes of linked takes, each as a place, bytes and a lifetime. */
  const held: (string | number)[] = [];
  let heldLength = 0;
  let committedReply = FIRST_OUTCOME;
  let committedBansPlace = end;
  const placeOf = (which: number): number => (which === COUNT ? place : bansPlace + which - 1);

  const ledger: Ledger = {
    select: (operation) => {
      let index = shapes === false ? FIRST_SHAPE : (shapes[operation] ?? FIRST_SHAPE);
      place = FIRST_KEY + operation;
      isRepeat = index < 0;
      if (isRepeat) index = -index;
      if (index !== shape && !readShape(current, request, index, now)) isInPeriod = false;
      shape = index;
      current.count = amounts === false ? 1 : (amounts[operation] ?? 1);
      current.permits = current.count;
      if (current.ban.after > 0) {
        bansPlace = nextBansPlace;
        nextBansPlace += needsStrikes(current.ban) ? 2 : 1;
      }
      return current as Action;
    },
    quota: () => current.quota,
    ban: () => current.ban,
    read: (usage, which) => {
      const from = placeOf(which);
      let bytes = values[from];
      if (which !== COUNT || isRepeat) {
        working = 0;
        bytes = redis.call<(string | false)[]>('MGET', KEYS[from])[0];
        if (values[from] === undefined) values[from] = bytes;
      }
      working = from;
      decode(usage as Stored, bytes);
      if (which === COUNT) {
        value = bytes;
        expiredAt = usage.expiresAt;
        readQuotaId = usage.quotaId;
      }
    },
    write: (usage, which) => {
      const to = placeOf(which);
      // Redis may still hold a ban's usage that has expired, and then it does no harm.
      const wasLive = which === COUNT ? expiredAt > now : values[to] !== false || isRepeat;
      if (usage.expiresAt <= now && !wasLive) return;
      storeQuotaId(usage as Stored, value, readQuotaId);
      const lifetimeMs = lifetimeOf(usage as Stored, value, which === COUNT ? expiredAt : -1, now);
      const bytes = encode(usage as Stored, lifetimeMs);
      working = 0;
      if (current.linked) {
        held[heldLength] = to;
        held[heldLength + 1] = bytes;
        held[heldLength + 2] = lifetimeMs;
        heldLength += 3;
      } else {
        write(KEYS[to], bytes, lifetimeMs);
      }
    },
    answer: (outcome) => {
      working = 0;
      writeDetails(writer, {
        notGranted: (current.kind === 'take' ? current.count : 0) - outcome.granted,
        retryAfterMs: outcome.retryAfterMs,
        blockedMs: outcome.blockedMs,
        offsetCutMs: current.aheadMs - current.agoMs - outcome.offsetMs,
        resetAt: outcome.resetAt,
        banChange: outcome.banChange,
      });
      writeCounts(writer, outcome.used, outcome.resetMs);
    },
    commit: () => {
      for (const i of $range(0, heldLength - 1, 3))
        write(KEYS[held[i] as number], held[i + 1] as string, held[i + 2] as number);
      heldLength = 0;
      committedReply = writer.length;
      committedBansPlace = nextBansPlace;
    },
    rollBack: () => {
      heldLength = 0;
      cutBack(writer, committedReply);
      nextBansPlace = committedBansPlace;
    },
  };
  applyBatch(ledger, end - FIRST_KEY, now, newUsage());
  return isInPeriod ? writer.numbers : undefined;
}

/** The reply, or nothing if the batch came too late. */
function run(): number[] | undefined {
  const serial = request[0] as number;
  const deadline = request[1] as number;
  const marker: Marker = { serial: 0, expiresAt: 0, replyLength: 0 };
  readMarker(marker, values[1]);
  if (marker.serial >= serial) return replyToRepeat(marker, values[1] as string, serial, startedAt);
  if (deadline === RECALL) {
    marker.serial = serial + 1;
    writeMarker(KEYS[1], marker, [startedAt, LATE], MARKER_KEEP_MS, startedAt);
  }
  const reply = isLate(deadline, startedAt) ? undefined : applyAll();
  if (reply === undefined) return undefined;
  marker.serial = serial;
  writeMarker(KEYS[1], marker, reply, options === false ? MARKER_KEEP_MS : options[2], startedAt);
  if (options !== false && options[3]) {
    // A probe's marker is never read, so it serves to try the writes that this batch had no need of.
    redis.call('SET', KEYS[1], '', 'KEEPTTL');
    redis.call('SETRANGE', KEYS[1], '0', '-');
  }
  return reply;
}

/** A batch that fails is undone. If a damaged value was the cause, that is erased and the batch tried again. */
export function main(): number[] {
  while (true) {
    const [isSound, result] = pcall(run);
    if (isSound && result !== undefined) return result as number[];
    const mayHaveWritten = !isSound || startedAt <= (request[1] as number);
    if (mayHaveWritten) restoreAll(values);
    if (isSound) return [startedAt, LATE];
    if (working === 0 || values[working] === false || values[working] === '') error(result);
    erase(KEYS[working]);
    working = 0;
    values = readValues();
  }
}
