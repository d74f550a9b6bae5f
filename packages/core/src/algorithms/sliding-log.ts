import { dropPair, EMPTY, numbersOf, peekFirst, peekSecond, pushPair } from './queue';
import type { Algorithm, Quota, Usage } from './types';

const SLICES = 32;
/** A key that is far under its limit gets by with fewer, since a slice this small can refuse almost nothing. */
const WIDE_SLICES = 4;
const WIDE_SLICE_PART = 64;

/** Whether two times may share a slice that would hold `permits`. A small limit keeps each hit's own time. */
function mayMerge(usage: Usage, a: number, b: number, permits: number, quota: Quota): boolean {
  if (quota.limit <= SLICES && usage.used < SLICES) return false;
  const width = quota.windowMs / (permits * WIDE_SLICE_PART <= quota.limit ? WIDE_SLICES : SLICES);
  return Math.floor((a - quota.originMs) / width) === Math.floor((b - quota.originMs) / width);
}

/** Whether the slice stamped `slice` can hold a charge that was stamped `stamp`. */
function mayHold(usage: Usage, slice: number, stamp: number, quota: Quota): boolean {
  return slice === stamp || mayMerge(usage, slice, stamp, 0, quota);
}

function clearLog(usage: Usage): void {
  usage.used = 0;
  usage.current = 0;
  usage.older = EMPTY;
}

function addToNewest(usage: Usage, permits: number): void {
  usage.current += permits;
  usage.used += permits;
}

/** Adds permits at a stamp no earlier than the newest: into the newest slice, or as a new one. */
function append(usage: Usage, permits: number, stamp: number, merge: boolean): void {
  if (usage.used > 0 && !merge) {
    usage.older = pushPair(
      usage.older,
      usage.older === EMPTY ? 0 : usage.newestAt - usage.carry,
      usage.current,
    );
    usage.carry = usage.newestAt;
    usage.current = 0;
  } else if (usage.older === EMPTY) {
    usage.oldestAt = stamp;
  }
  usage.newestAt = stamp;
  addToNewest(usage, permits);
}

/** The whole log as stamp, permits, stamp, permits…, for the rare edit that is not at one of its ends. */
export function readLog(usage: Usage): number[] {
  const older = numbersOf(usage.older);
  const slices: number[] = [];
  for (let i = 0; i < older.length; i += 2) {
    slices[i] = i === 0 ? usage.oldestAt : slices[i - 2] + older[i];
    slices[i + 1] = older[i + 1];
  }
  slices.push(usage.newestAt);
  slices.push(usage.current);
  return slices;
}

export function writeLog(usage: Usage, slices: number[]): void {
  clearLog(usage);
  for (let i = 0; i < slices.length; i += 2)
    if (slices[i + 1] > 0) append(usage, slices[i + 1], slices[i], false);
}

/** The index of the first slice stamped at or after `stamp`, which is no later than the newest. */
function seek(slices: number[], stamp: number): number {
  let index = 0;
  while (slices[index] < stamp) index += 2;
  return index;
}

/** Adds permits at a stamp before the newest, as when a loan has been recorded ahead of them. */
function insert(usage: Usage, permits: number, stamp: number, quota: Quota): void {
  const slices = readLog(usage);
  const next = seek(slices, stamp);
  if (slices[next] === stamp || mayMerge(usage, slices[next], stamp, Infinity, quota)) {
    slices[next + 1] += permits;
  } else if (next > 0 && mayMerge(usage, slices[next - 2], stamp, Infinity, quota)) {
    slices[next - 2] = stamp;
    slices[next - 1] += permits;
  } else {
    const last = slices.length - 1;
    for (let i = last; i >= next; i--) slices[i + 2] = slices[i];
    slices[next] = stamp;
    slices[next + 1] = permits;
  }
  writeLog(usage, slices);
}

/**
 * Never more than the limit in any span of one window. Hits close in time share a slice, stamped with
 * the latest of them, so the log is bounded and errs only toward refusing.
 */
export const slidingLog: Algorithm = {
  advance: (usage, now, quota) => {
    const horizon = now - quota.windowMs;
    if (usage.newestAt <= horizon) clearLog(usage);
    while (usage.oldestAt <= horizon && usage.older !== EMPTY) {
      usage.used -= peekSecond(usage.older);
      usage.older = dropPair(usage.older);
      usage.oldestAt = usage.older === EMPTY ? usage.newestAt : usage.oldestAt + peekFirst(usage.older);
    }
  },

  charge: (usage, permits, offsetMs, quota) => {
    const stamp = usage.at + offsetMs;
    const newestAt = usage.newestAt;
    const merge = stamp === newestAt || mayMerge(usage, newestAt, stamp, usage.current + permits, quota);
    if (stamp >= newestAt || usage.used === 0) append(usage, permits, stamp, merge);
    else if (merge) addToNewest(usage, permits);
    else insert(usage, permits, stamp, quota);
    return offsetMs;
  },

  refund: (usage, permits, receipt, quota) => {
    const stamp = receipt.at + receipt.offsetMs;
    if (usage.used === 0 || stamp > usage.newestAt) return;
    const isInNewest =
      mayHold(usage, usage.newestAt, stamp, quota) && (usage.older === EMPTY || stamp > usage.carry);
    if (isInNewest && permits < usage.current) {
      addToNewest(usage, -permits);
      return;
    }
    const slices = readLog(usage);
    const index = seek(slices, stamp);
    if (mayHold(usage, slices[index], stamp, quota)) slices[index + 1] -= permits;
    writeLog(usage, slices);
  },

  timeUntil: (usage, target, quota) => {
    let stamp = usage.newestAt;
    if (usage.current <= target) {
      const older = numbersOf(usage.older);
      let used = usage.used - older[1];
      stamp = usage.oldestAt;
      for (let i = 2; used > target; i += 2) {
        stamp += older[i];
        used -= older[i + 1];
      }
    }
    return stamp + quota.windowMs - usage.at;
  },
};
