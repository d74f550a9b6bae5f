import { ALGORITHM_NAMES, newUsage, type Usage, type Usages } from '@spillway/core/internal';
import type { Keys, Row } from './format';
import type { Step } from './step';

/** The numbers before a log's older slices. */
const FIELDS = 10;
const NEW: Usage = /* @__PURE__ */ newUsage();

/** Fills `usage` from a row. One that is not a usage counts as a new key. */
export function readUsage(row: Row | undefined, usage: Usage): Usage {
  const data = row?.data as number[];
  const isSound =
    Array.isArray(data) &&
    data.length >= FIELDS &&
    data.length % 2 === 0 &&
    data.every(Number.isSafeInteger) &&
    data[0] in ALGORITHM_NAMES;
  if (!row || !isSound) return Object.assign(usage, NEW);
  usage.algorithm = data[0];
  usage.at = data[1];
  usage.used = data[2];
  usage.current = data[3];
  usage.carry = data[4];
  usage.oldestAt = data[5];
  usage.newestAt = data[6];
  usage.blockedUntil = data[7];
  usage.resetAt = data[8];
  usage.quotaId = data[9];
  usage.older = data.length > FIELDS ? data.slice(FIELDS) : NEW.older;
  usage.expiresAt = row.expiresAt;
  return usage;
}

function dataOf(usage: Usage): number[] {
  const { algorithm, at, used, current, carry, oldestAt, newestAt, blockedUntil, resetAt, quotaId } = usage;
  return [
    algorithm,
    at,
    used,
    current,
    carry,
    oldestAt,
    newestAt,
    blockedUntil,
    resetAt,
    quotaId,
    ...usage.older,
  ];
}

export function usagesIn(step: Step, keys: Keys): Usages {
  return {
    read(id, key, usage) {
      const rowKey = keys.usage(id, key);
      step.keep(rowKey);
      readUsage(step.get(rowKey), usage);
    },
    write(id, key, usage) {
      if (usage.expiresAt > step.now) step.set(keys.usage(id, key), dataOf(usage), usage.expiresAt);
      else step.delete(keys.usage(id, key));
    },
  };
}
