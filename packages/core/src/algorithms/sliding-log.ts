import type { Algorithm, Rule, Usage } from './types';

const SLICES = 32;

/** Whether two hits may share a slice. A small limit keeps each hit's own time. */
function mayMerge(usage: Usage, a: number, b: number, rule: Rule): boolean {
  if (rule.limit <= SLICES && usage.used < SLICES) return false;
  const width = Math.ceil(rule.windowMs / SLICES);
  return Math.floor(a / width) === Math.floor(b / width);
}

/** Moves the newest slice in with the older ones, for an edit that `closeLog` ends. */
function openLog(usage: Usage): number[] {
  const slices = usage.oldestAt === usage.newestAt ? [] : usage.older;
  slices.push(usage.newestAt);
  slices.push(usage.current);
  return slices;
}

/** Puts an opened log back, less its empty slices and those stamped at or before `horizon`. */
function closeLog(usage: Usage, slices: number[], horizon: number): void {
  let kept = 0;
  let used = 0;
  const length = slices.length;
  for (let i = 0; i < length; i += 2) {
    const permits = slices[i + 1];
    if (permits > 0 && slices[i] > horizon) {
      slices[kept] = slices[i];
      slices[kept + 1] = permits;
      kept += 2;
      used += permits;
    }
  }
  for (let i = kept; i < length; i++) slices.pop();
  usage.used = used;
  usage.oldestAt = slices[0] ?? 0;
  usage.current = slices.pop() ?? 0;
  usage.newestAt = slices.pop() ?? 0;
  usage.older = slices;
}

/** The index of the first slice stamped at or after `stamp`, or the log's length. */
function seek(slices: number[], stamp: number): number {
  let index = slices.length;
  while (index > 0 && slices[index - 2] >= stamp) index -= 2;
  return index;
}

function insert(usage: Usage, permits: number, stamp: number, rule: Rule): void {
  const slices = openLog(usage);
  const next = seek(slices, stamp);
  if (next < slices.length && (slices[next] === stamp || mayMerge(usage, slices[next], stamp, rule))) {
    slices[next + 1] += permits;
  } else if (next > 0 && mayMerge(usage, slices[next - 2], stamp, rule)) {
    slices[next - 2] = stamp;
    slices[next - 1] += permits;
  } else {
    for (let i = slices.length + 1; i >= next + 2; i--) slices[i] = slices[i - 2];
    slices[next] = stamp;
    slices[next + 1] = permits;
  }
  closeLog(usage, slices, -Infinity);
}

/**
 * Never more than the limit in any span of one window. Hits close in time share a slice, stamped with
 * the latest of them, so the log is bounded and errs only toward refusing. Most hits touch the newest
 * slice alone, which spares Redis from decoding the rest.
 */
export const slidingLog: Algorithm = {
  advance: (usage, now, rule) => {
    const horizon = now - rule.windowMs;
    if (usage.oldestAt <= horizon && usage.used > 0) closeLog(usage, openLog(usage), horizon);
  },

  charge: (usage, permits, offsetMs, rule) => {
    const stamp = usage.at + offsetMs;
    const newestAt = usage.newestAt;
    if (
      usage.used === 0 ||
      stamp === newestAt ||
      (stamp > newestAt && mayMerge(usage, newestAt, stamp, rule))
    ) {
      if (usage.oldestAt === newestAt) usage.oldestAt = stamp;
      usage.newestAt = stamp;
      usage.current += permits;
      usage.used += permits;
    } else {
      insert(usage, permits, stamp, rule);
    }
    return offsetMs;
  },

  refund: (usage, permits, receipt, rule) => {
    const stamp = receipt.at + receipt.offsetMs;
    const slices = openLog(usage);
    const index = seek(slices, stamp);
    if (index < slices.length && slices[index] - stamp < rule.windowMs / SLICES) slices[index + 1] -= permits;
    closeLog(usage, slices, -Infinity);
  },

  timeUntil: (usage, target, rule) => {
    let stamp = usage.newestAt;
    if (usage.current <= target) {
      const older = usage.older;
      let used = usage.used;
      for (let i = 0; i < older.length && used > target; i += 2) {
        stamp = older[i];
        used -= older[i + 1];
      }
    }
    return stamp + rule.windowMs - usage.at;
  },
};
