// Adds the instances' summaries up. What comes out is what `top --json` prints.

import { HALF_LIFE_MS } from '@spillway/core/internal';
import type { Report } from './published';
import { keyLabel } from './text';

/** Two missed summaries, and some slack. */
const SILENT_AFTER_MS = 5000;
const KEYS_SHOWN = 10;
const COUNTS = ['allowed', 'refused', 'wouldRefuse', 'degraded', 'calls', 'operations'] as const;
/** An instance is in the first of these that any of its limiters is in. */
const STATES = ['degraded', 'silent', 'busy', 'idle', 'closed'] as const;

export type State = (typeof STATES)[number];
export type Counts = Record<(typeof COUNTS)[number], number>;

export interface Load {
  /** Since each instance started. */
  totals: Counts;
  perSecond: Counts;
  /** The instances' medians weighted by their calls, and their worst 99th percentile. Null without calls. */
  latencyMs: { p50: number; p99: number } | null;
}

export interface KeyView {
  limiter: string;
  key: string;
  /** Of its limiter's recent decisions. */
  share: number;
  count: number;
  refused: number;
}

interface KeyLists {
  hotKeys: KeyView[];
  refusedKeys: KeyView[];
}

export interface LimiterView extends Load, KeyLists {
  name: string;
  /** Several, while a change rolls out. */
  strategies: string[];
  shadow: boolean;
  /** Those that have traffic now. */
  instances: number;
}

export interface InstanceView extends Load {
  id: string;
  state: State;
  /** Since its last summary. */
  ageMs: number;
}

/** A time in which some instances were without Redis, by their own clocks. */
export interface Span {
  from: number;
  to: number | null;
  instances: string[];
}

export interface Fleet extends Load, KeyLists {
  limiters: LimiterView[];
  instances: InstanceView[];
  outages: Span[];
}

function sum<T>(items: readonly T[], value: (item: T) => number): number {
  return items.reduce((total, item) => total + value(item), 0);
}

function groups(reports: readonly Report[], by: 'limiter' | 'instance'): [string, Report[]][] {
  const found = new Map<string, Report[]>();
  for (const report of reports) {
    if (!found.has(report[by])) found.set(report[by], []);
    found.get(report[by])?.push(report);
  }
  return [...found].sort(([a], [b]) => a.localeCompare(b));
}

/** An instance that goes idle says so in one more summary. One that does not has lost Redis, or has ended. */
function stateOf({ closed, isolated, recent, stats, ageMs }: Report): State {
  if (closed) return 'closed';
  if (recent.allowed + recent.refused === 0 && !stats.store.isDown) return 'idle';
  if (ageMs > SILENT_AFTER_MS) return isolated ? 'idle' : 'silent';
  return stats.store.isDown || recent.degraded > 0 ? 'degraded' : 'busy';
}

export function isActive(state: State): boolean {
  return state === 'busy' || state === 'degraded';
}

function loadOf(reports: readonly Report[]): Load {
  const current = reports.filter((report) => isActive(stateOf(report)) && report.recent.ms > 0);
  const rate = ({ recent }: Report, name: keyof Counts): number => (recent[name] * 1000) / recent.ms;
  const each = (count: (name: keyof Counts) => number): Counts =>
    Object.fromEntries(COUNTS.map((name) => [name, count(name)])) as Counts;
  const totals = each((name) => sum(reports, ({ stats }) => ({ ...stats, ...stats.store })[name]));
  const perSecond = each((name) => sum(current, (report) => rate(report, name)));
  const calling = current.filter(({ recent }) => recent.calls > 0);
  if (calling.length === 0) return { totals, perSecond, latencyMs: null };
  const p50 = sum(calling, (report) => report.recent.latencyMs.p50 * rate(report, 'calls')) / perSecond.calls;
  const p99 = Math.max(...calling.map(({ recent }) => recent.latencyMs.p99));
  return { totals, perSecond, latencyMs: { p50, p99 } };
}

function ranked(keys: readonly KeyView[], by: 'count' | 'refused'): KeyView[] {
  return keys
    .filter((key) => key[by] > 0)
    .sort((a, b) => b[by] - a[by] || b.share - a.share)
    .slice(0, KEYS_SHOWN);
}

/** A summary goes on fading after it is written, as it would have in its instance. */
function keysOf(limiter: string, reports: readonly Report[], fullKeys: boolean): KeyLists {
  const merged = new Map<string, { count: number; refused: number }>();
  let total = 0;
  for (const { stats, keyTotal, ageMs } of reports) {
    const weight = 0.5 ** (ageMs / HALF_LIFE_MS);
    total += keyTotal * weight;
    const listed = new Map([...stats.hotKeys, ...stats.refusedKeys].map((entry) => [entry.key, entry]));
    for (const [key, { share, count, refused }] of listed) {
      const sums = merged.get(key) ?? { count: 0, refused: 0 };
      // The share is not rounded, as the counts are.
      const faded = Math.min(1, share) * keyTotal * weight;
      sums.count += faded;
      sums.refused += faded * Math.min(1, refused / Math.max(1, count));
      merged.set(key, sums);
    }
  }
  const keys = [...merged].map(([key, { count, refused }]) => ({
    limiter,
    key,
    share: count / total,
    count: Math.round(count),
    refused: Math.round(refused),
  }));
  const labelled = (view: KeyView): KeyView => ({ ...view, key: keyLabel(view.key, fullKeys) });
  return { hotKeys: ranked(keys, 'count').map(labelled), refusedKeys: ranked(keys, 'refused').map(labelled) };
}

/** Outages that overlap are one span. An open one is not taken to outlast its instance's summaries. */
function spansOf(reports: readonly Report[], at: number): Span[] {
  const outages = reports.flatMap((report) => {
    const lastEnd = stateOf(report) === 'degraded' ? null : at - report.ageMs;
    return report.outages.map(({ from, to }) => ({ from, to: to ?? lastEnd, instance: report.instance }));
  });
  const spans: { from: number; to: number | null; instances: Set<string> }[] = [];
  for (const { from, to, instance } of outages.sort((a, b) => a.from - b.from)) {
    const last = spans.at(-1);
    if (last && from <= (last.to ?? Infinity)) {
      last.to = last.to === null || to === null ? null : Math.max(last.to, to);
      last.instances.add(instance);
    } else {
      spans.push({ from, to: to === null ? null : Math.max(from, to), instances: new Set([instance]) });
    }
  }
  return spans.map((span) => ({ ...span, instances: [...span.instances].sort() }));
}

export function addUp(reports: readonly Report[], at: number, fullKeys: boolean): Fleet {
  const limiters = groups(reports, 'limiter').map(([name, own]): LimiterView => {
    // After a deployment, the old instances' summaries remain for a while.
    const active = own.filter((report) => isActive(stateOf(report)));
    const newest = active.length > 0 ? active : [own.reduce((a, b) => (b.ageMs < a.ageMs ? b : a))];
    return {
      name,
      strategies: [...new Set(newest.map(({ strategy }) => strategy))].sort(),
      shadow: newest.some(({ shadow }) => shadow),
      instances: active.length,
      ...loadOf(own),
      ...keysOf(name, own, fullKeys),
    };
  });
  const instances = groups(reports, 'instance').map(
    ([id, own]): InstanceView => ({
      id,
      state: STATES[Math.min(...own.map((report) => STATES.indexOf(stateOf(report))))],
      ageMs: Math.min(...own.map(({ ageMs }) => ageMs)),
      ...loadOf(own),
    }),
  );
  return {
    ...loadOf(reports),
    hotKeys: ranked(
      limiters.flatMap(({ hotKeys }) => hotKeys),
      'count',
    ),
    refusedKeys: ranked(
      limiters.flatMap(({ refusedKeys }) => refusedKeys),
      'refused',
    ),
    limiters,
    instances: instances.sort((a, b) => STATES.indexOf(a.state) - STATES.indexOf(b.state)),
    outages: spansOf(reports, at),
  };
}
