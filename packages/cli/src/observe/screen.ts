// Lays a snapshot out as lines of text.

import { styleText } from 'node:util';
import type { InstanceView, KeyView, LimiterView, Load, Span } from './fleet';
import { type Snapshot, WHY_EMPTY } from './snapshot';
import { counted, duration, number, percent } from './text';

type Style = 'bold' | 'dim' | 'red' | 'yellow' | 'cyan';
/** A heading that starts with `>` aligns its column to the right. */
type Columns<Row> = Record<string, (row: Row) => string>;

export interface Screen {
  readonly columns: number;
  readonly rows: number;
  readonly hasColors: boolean;
}

export type Line = [text: string, style?: Style];

const LEAST_ROWS = 3;
const OUTAGES_SHOWN = 3;

const RATES: Columns<Load> = {
  '>ALLOWED/S': ({ perSecond }) => number(perSecond.allowed),
  '>REFUSED/S': ({ perSecond }) => number(perSecond.refused),
  '>CALLS/S': ({ perSecond }) => number(perSecond.calls),
  '>P99 MS': ({ latencyMs }) => (latencyMs ? number(latencyMs.p99) : '-'),
};

const LIMITERS: Columns<LimiterView> = {
  LIMITER: ({ name }) => name,
  STRATEGY: ({ strategies, shadow }) => [...strategies, ...(shadow ? ['shadow'] : [])].join(', '),
  '>BUSY': ({ instances }) => number(instances),
  ...RATES,
};

const INSTANCES: Columns<InstanceView> = {
  INSTANCE: ({ id }) => id,
  STATE: ({ state }) => state,
  '>SEEN': ({ ageMs }) => `${duration(ageMs)} ago`,
  ...RATES,
};

const OUTAGES: Columns<Span> = {
  'WITHOUT REDIS FROM': ({ from }) => new Date(from).toLocaleString('sv'),
  FOR: ({ from, to }) => (to === null ? 'ongoing' : duration(to - from)),
  ON: ({ instances }) => counted(instances.length, 'instance'),
};

/** The key comes last, since its width on a terminal is anyone's guess. */
function keyColumns(title: string): Columns<KeyView> {
  return {
    '>SHARE': ({ share }) => percent(share),
    '>RECENT': ({ count }) => number(count),
    '>REFUSED': ({ refused }) => number(refused),
    LIMITER: ({ limiter }) => limiter,
    [title]: ({ key }) => key,
  };
}

function table<Row>(columns: Columns<Row>, rows: readonly Row[], most: number): Line[] {
  if (rows.length === 0) return [];
  const shown = rows.slice(0, most);
  const cells = Object.entries(columns).map(([heading, cell], i, all) => {
    const texts = [heading.replace('>', ''), ...shown.map(cell)];
    const width = Math.max(...texts.map((text) => text.length));
    if (heading[0] === '>') return texts.map((text) => text.padStart(width));
    return i === all.length - 1 ? texts : texts.map((text) => text.padEnd(width));
  });
  const [head, ...body] = cells[0].map((_, row) => cells.map((column) => column[row]).join('  '));
  const more = rows.length > most ? ` (${rows.length - most} more)` : '';
  return [[''], [head + more, 'bold'], ...body.map((text): Line => [text])];
}

export function paragraph(text: string, style: Style | undefined, { columns }: Screen): Line[] {
  const width = Math.min(Math.max(columns, 20), 1000);
  return (text.match(new RegExp(`\\S(?:.{0,${width - 1}}(?= |$)|\\S*)`, 'gu')) ?? []).map((line) => [
    line,
    style,
  ]);
}

function overview({ totals, perSecond, latencyMs, instances, outages }: Snapshot): Line[] {
  const row = (label: string, text: string): Line => [label.padEnd(14) + text];
  const rate = (label: string, name: keyof typeof totals): Line =>
    row(label, `${`${number(perSecond[name])}/s`.padEnd(12)}${number(totals[name])} in all`);
  const states = [...new Set(instances.map(({ state }) => state))].map(
    (state) => `${instances.filter((instance) => instance.state === state).length} ${state}`,
  );
  const batches = latencyMs
    ? `p50 ${number(latencyMs.p50)} ms, p99 ${number(latencyMs.p99)} ms, ` +
      `${number(perSecond.operations / perSecond.calls)} operations a call`
    : '-';
  return [
    rate('Allowed', 'allowed'),
    rate('Refused', 'refused'),
    ...(totals.wouldRefuse > 0 ? [rate('Would refuse', 'wouldRefuse')] : []),
    ...(totals.degraded > 0 ? [rate('Degraded', 'degraded')] : []),
    rate('Redis calls', 'calls'),
    row('Redis latency', batches),
    row(
      'Instances',
      states.join(', ') + (outages.length > 0 ? `; ${counted(outages.length, 'outage')}` : ''),
    ),
  ];
}

/** Tables give up rows alike to fit the screen. The last may still fall off a small one. */
export function describe(snapshot: Snapshot, screen: Screen): Line[] {
  const { limiters, instances, hotKeys, refusedKeys, outages, warnings, advice } = snapshot;
  const notices = [
    ...warnings.flatMap((text) => paragraph(text, 'yellow', screen)),
    ...advice.flatMap((text) => paragraph(text, 'cyan', screen)),
  ];
  if (limiters.length === 0) return [...notices, ...paragraph(WHY_EMPTY, undefined, screen)];
  for (let most = Math.min(screen.rows, Math.max(10, limiters.length, instances.length)); ; most--) {
    const lines = [
      ...overview(snapshot),
      ...notices,
      ...table(keyColumns('HOTTEST KEYS'), hotKeys, most),
      ...table(keyColumns('MOST REFUSED KEYS'), refusedKeys, most),
      ...table(LIMITERS, limiters, most),
      ...table(INSTANCES, instances, most),
      ...table(OUTAGES, outages.toReversed(), Math.min(most, OUTAGES_SHOWN)),
    ];
    if (lines.length <= screen.rows || most <= LEAST_ROWS) return lines;
  }
}

export function paint(lines: readonly Line[], { hasColors }: Screen): string[] {
  return lines.map(([text, style]) => (style && hasColors ? styleText(style, text) : text));
}
