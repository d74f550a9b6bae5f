// A key's usage in words, for `key show` and the dashboard alike.

import { limitInWords } from './control-views';
import type { KeyUsage } from './key-usage';
import { counted, duration, number } from './text';

/** By strategy, what the store does not know. */
export const CAVEATS: ReadonlyMap<string, string> = new Map([
  ['lease', 'With lease(), permits that instances have borrowed and not yet spent count as used.'],
  ['sync', 'With sync(), what instances have allowed since their last sync is not counted yet.'],
  ['tiered', 'With tiered(), what instances have allowed in about the last second may not be counted yet.'],
  ['split', 'With split(), each instance keeps its own count. The store holds only blocks and resets.'],
]);

function ruleInWords({
  limit,
  unknown,
  isConcurrent,
  window,
  period,
  timeZone,
  algorithm,
}: KeyUsage): string {
  if (unknown.length > 0) return `${unknown.join(' and ')} from each request`;
  if (limit === null) return 'unlimited';
  if (isConcurrent) return `${number(limit)} at once`;
  if (period) return `${number(limit)} per calendar ${period}${timeZone ? ` in ${timeZone}` : ''}`;
  return `${number(limit)} per ${window}, ${algorithm}`;
}

function stateInWords(usage: KeyUsage): string {
  const { limit, used, remaining, resetMs, retryAfterMs, blockedMs } = usage;
  if (blockedMs > 0) return `${usage.isBanned ? 'banned' : 'blocked'} for ${duration(blockedMs)}`;
  if (limit === 0) return 'every request is refused';
  if (used === null) return 'not blocked';
  if (usage.isConcurrent) return `${counted(used, 'slot')} in use`;
  if (remaining === null) return `${number(used)} used`;
  if (!resetMs) return `${number(remaining)} left, nothing used`;
  const retry = retryAfterMs ? `, refused for ${duration(retryAfterMs)}` : '';
  return `${number(remaining)} left${retry}, all back in ${duration(resetMs)}`;
}

export function usageInWords(usage: KeyUsage): {
  name: string;
  rule: string;
  state: string;
  remarks: string[];
} {
  const { name, override, hasOwnKey } = usage;
  const remarks = [
    override !== null &&
      `overridden${override.isForAll ? ' for every key' : ''} to ${limitInWords(override.limit)}, ` +
        `with ${duration(override.remainingMs)} left`,
    hasOwnKey && 'this limit makes its own key, which may be another',
  ].filter((remark) => remark !== false);
  return { name, rule: ruleInWords(usage), state: stateInWords(usage), remarks };
}
