import { setTimeout as sleep } from 'node:timers/promises';
import { CommandError } from '../exit';
import { addUp, type Fleet, type LimiterView, type State } from './fleet';
import { MOST_SUMMARIES, type Published, readSummaries } from './published';
import type { Source } from './source';
import { counted, duration, number, percent } from './text';

export interface ViewOptions {
  /** Only this limiter. */
  name?: string;
  fullKeys?: boolean;
}

export interface Snapshot extends Fleet {
  /** On Redis's clock. */
  at: number;
  warnings: string[];
  advice: string[];
}

/** As often as instances publish. */
export const REFRESH_MS = 2000;
export const WHY_EMPTY =
  'No limiter has published in the last five minutes. One appears here once it has traffic; if it has, check --prefix and --name.';
const DOMINANT_SHARE = 0.3;
/** About five decisions a second. Fewer are no load, whatever their share. */
const DOMINANT_COUNT = 200;
const FLOOD_SHARE = 0.9;

function adviceFor({ name, strategies, shadow, hotKeys: [hottest] }: LimiterView): string[] {
  if (!hottest || hottest.share < DOMINANT_SHARE || hottest.count < DOMINANT_COUNT) return [];
  const finding = `${hottest.key} is ${percent(hottest.share)} of the traffic of ${name}`;
  const asksRedis = strategies.includes('exact') || strategies.includes('tiered');
  if (hottest.refused >= hottest.count * FLOOD_SHARE && hottest.count - hottest.refused < DOMINANT_COUNT) {
    if (shadow) return [`${finding}, and nearly all of it would be refused.`];
    const noCure = asksRedis ? ' Repeated refusals already skip Redis, so lease() would gain little.' : '';
    return [`${finding}, nearly all refused.${noCure} If it is abuse, use "spillway key block".`];
  }
  return asksRedis ? [`${finding}. With strategy: lease(), most of it would need no call to Redis.`] : [];
}

function warningsFor({ instances }: Fleet, { unreadable, isCut }: Published): string[] {
  const inState = (state: State) => instances.filter((instance) => instance.state === state);
  const [degraded, silent] = [inState('degraded'), inState('silent')];
  const latestMs = Math.min(...silent.map(({ ageMs }) => ageMs));
  return [
    degraded.length > 0 &&
      `${counted(degraded.length, 'instance')} degraded: the failure policy has been deciding without Redis.`,
    silent.length > 0 &&
      `${counted(silent.length, 'instance')} went silent while busy, ${duration(latestMs)} ago: ` +
        'either cut off from Redis and running degraded, or ended without close().',
    unreadable > 0 && `Unreadable summaries, left out: ${number(unreadable)}.`,
    isCut && `Only the newest ${number(MOST_SUMMARIES)} summaries are counted.`,
  ].filter((warning) => warning !== false);
}

export async function takeSnapshot(
  source: Source,
  { name, fullKeys = false }: ViewOptions,
): Promise<Snapshot> {
  const published = await source.use(readSummaries);
  const reports = published.reports.filter(({ limiter }) => name === undefined || limiter === name);
  const fleet = addUp(reports, published.at, fullKeys);
  return {
    at: published.at,
    ...fleet,
    warnings: warningsFor(fleet, published),
    advice: fleet.limiters.flatMap(adviceFor),
  };
}

/** Snapshots without end, and in place of one the reason why Redis gave none. */
export async function* watch(
  source: Source,
  options: ViewOptions,
): AsyncGenerator<Snapshot | CommandError, never> {
  for (; ; await sleep(REFRESH_MS)) {
    yield await takeSnapshot(source, options).catch((error) => {
      if (error instanceof CommandError) return error;
      throw error;
    });
  }
}
