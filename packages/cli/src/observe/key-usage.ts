// Works out what one key has left, by running the limiter's algorithms on a copy of what the store holds.

import {
  apply,
  type Description,
  EVERY_KEY,
  type Limit,
  MOST_PERMITS,
  type Outcome,
  quotaAt,
  type Rule,
} from '@spillway/core/internal';
import { type Control, findControl, readControls } from './controls';
import type { Reader } from './source';
import { type LimitDescription, settingsFor, unknownOptions } from './stand-in';

export interface KeyUsage extends Omit<LimitDescription, 'limit' | 'varying' | 'hasBan' | 'holdMs'> {
  /** With any override. Null if it is unlimited or unknown. */
  limit: number | null;
  isConcurrent: boolean;
  /** The options that the limit takes from each request, so that some figures cannot be known. */
  unknown: string[];
  /** These four are null where they cannot be known. `used` counts permits, or slots. */
  used: number | null;
  remaining: number | null;
  resetMs: number | null;
  /** Also null when no request can ever pass. */
  retryAfterMs: number | null;
  /** What is left of a block or a ban. */
  blockedMs: number;
  isBanned: boolean;
  override: { limit: number | null; remainingMs: number; isForAll: boolean } | null;
}

type Counts = Pick<KeyUsage, 'used' | 'remaining' | 'resetMs' | 'retryAfterMs'>;
type Look = (rule: Rule) => Outcome;

const NO_COUNTS: Counts = { used: null, remaining: null, resetMs: null, retryAfterMs: null };
const LOOK = { kind: 'take', cost: 1, count: 0, aheadMs: 0, linked: false, mayBan: false } as const;

function overrideOf(
  controls: readonly Control[],
  scope: string,
  key: string,
  name: string,
): KeyUsage['override'] {
  for (const candidate of [key, EVERY_KEY]) {
    const { limits = {}, forMs = 0 } = findControl(controls, 'override', scope, candidate) ?? {};
    if (Object.hasOwn(limits, name))
      return { limit: limits[name], remainingMs: forMs, isForAll: candidate === EVERY_KEY };
  }
  return null;
}

/** Only a bucket needs its limit to tell what is in use, since it refills at that rate. */
function countsOf(limit: Limit, permits: number | undefined, look: Look): Counts {
  const isBucket = limit.algorithm === 'token-bucket';
  if (permits === Infinity || (isBucket && permits === undefined)) return NO_COUNTS;
  const roomy = limit.withLimit(limit.anyRule, isBucket ? (permits as number) : MOST_PERMITS);
  const used = roomy.capacity - look(roomy).remaining;
  if (permits === undefined) return { ...NO_COUNTS, used };
  const { remaining, resetMs, retryAfterMs, blockedMs } = look(limit.withLimit(limit.anyRule, permits));
  // Nobody can know when a slot will be released.
  const times = limit.holdMs ? {} : { resetMs, retryAfterMs: retryAfterMs < Infinity ? retryAfterMs : null };
  return { ...NO_COUNTS, used, remaining: blockedMs > 0 ? 0 : remaining, ...times };
}

/** The key's usage under each of the limiter's limits. `key` is as the store holds it. */
export async function readKeyUsage(
  source: Reader,
  description: Description,
  key: string,
): Promise<KeyUsage[]> {
  const { id, limits } = settingsFor(description);
  const [controls, { now, usages }] = await source.use((connection) =>
    Promise.all([
      readControls(connection),
      connection.usages(
        limits.map((limit) => limit.id),
        key,
      ),
    ]),
  );
  const block = findControl(controls, 'block', id, key);
  // A block from before the limits changed is in none of their counts, and still holds.
  const earlierBlockMs = block && !limits.some((limit) => block.counts?.includes(limit.id)) ? block.forMs : 0;

  return limits.map((limit, i) => {
    const published = description.limits.find(({ name }) => name === limit.name) as LimitDescription;
    const { varying: _, hasBan, holdMs, ...described } = published;
    const look: Look = (rule) => apply(structuredClone(usages[i]), LOOK, quotaAt(rule, now), now, Infinity);
    const override = overrideOf(controls, id, key, limit.storedName);
    const unknown = unknownOptions(published).filter((option) => option !== 'limit' || !override);
    const own = unknown.includes('limit') ? undefined : (described.limit ?? Infinity);
    const permits = override ? (override.limit ?? Infinity) : own;
    const isCounted = description.strategy !== 'split' && unknown.every((option) => option === 'limit');
    const { blockedMs } = look(limit.anyRule);
    return {
      ...described,
      limit: permits === undefined || permits === Infinity ? null : permits,
      isConcurrent: holdMs !== undefined,
      unknown,
      ...(isCounted ? countsOf(limit, permits, look) : NO_COUNTS),
      blockedMs: Math.max(blockedMs, earlierBlockMs),
      isBanned: blockedMs > 0 && findControl(controls, 'ban', limit.id, key) !== undefined,
      override,
    };
  });
}
