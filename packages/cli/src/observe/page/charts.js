import { addKeyboard } from './chart-keyboard.js';
import { byId } from './dom.js';
import { clock, NONE } from './format.js';
import uPlot from './uplot.js';

const HEIGHT = 128;
const SHORTEST_SPAN_S = 60;
const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
const WHOLE_STEPS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000];

/** By element: each series' field in a point, its label and its colour. */
const SERIES = {
  decisions: [
    ['allowed', 'Allowed', 'good'],
    ['refused', 'Refused', 'bad'],
    ['wouldRefuse', 'Would refuse', 'warn'],
    ['shed', 'Shed', 'store'],
  ],
  calls: [
    ['calls', 'Calls', 'store'],
    ['operations', 'Operations', 'muted'],
  ],
  latency: [
    ['p50', 'Median', 'store'],
    ['p99', 'p99', 'warn'],
  ],
  fleet: [
    ['active', 'Busy', 'good'],
    ['silent', 'Silent', 'warn'],
  ],
};

/** As [from, to] in milliseconds. */
let shaded = [];
/** What the legends call their newest values. */
let newest = 'now';

/** Read at each draw, so that the charts follow the system's theme. */
const colour =
  (name, opacity = '') =>
  () =>
    getComputedStyle(document.body).getPropertyValue(`--${name}`) + opacity;

function shade(chart) {
  const { ctx, bbox } = chart;
  const x = (ms) =>
    Math.min(Math.max(chart.valToPos(ms / 1000, 'x', true), bbox.left), bbox.left + bbox.width);
  ctx.save();
  ctx.fillStyle = colour('bad', '22')();
  ctx.beginPath();
  for (const [from, to] of shaded) ctx.rect(x(from), bbox.top, x(to) - x(from), bbox.height);
  ctx.fill();
  ctx.restore();
}

function create(id, series) {
  const element = byId(id);
  const axis = { stroke: colour('muted'), font: '11px system-ui, sans-serif', ticks: { show: false } };
  const options = {
    width: element.clientWidth,
    height: HEIGHT,
    padding: [8, 8, 0, 0],
    cursor: { y: false, drag: { x: false }, sync: { key: 'all' } },
    legend: { markers: { width: 0, fill: (_, i) => `var(--${series[i - 1]?.[2]})` } },
    scales: {
      x: { range: (_, first, last) => [Math.min(first, last - SHORTEST_SPAN_S), last] },
      y: { range: (_, _least, most) => [0, (most || 1) * 1.15] },
    },
    axes: [
      {
        ...axis,
        size: 26,
        space: 70,
        grid: { show: false },
        // A label near the right edge would be cut.
        values: (chart, ticks) =>
          ticks.map((s) => (chart.valToPos(s, 'x') > chart.over.clientWidth - 20 ? '' : clock(s * 1000))),
      },
      {
        ...axis,
        ...(id === 'fleet' && { incrs: WHOLE_STEPS }),
        size: 38,
        space: 24,
        grid: { stroke: colour('line'), width: 1 },
        values: (_, ticks) => ticks.map(compact.format),
      },
    ],
    series: [
      { label: 'At', value: (_, time) => (time === null ? newest : clock(time * 1000)) },
      ...series.map(([, label, name], i) => ({
        label,
        stroke: colour(name),
        fill: i === 0 ? colour(name, '18') : undefined,
        width: 1.75,
        points: { show: false },
        paths: id === 'fleet' ? uPlot.paths.stepped({ align: 1 }) : undefined,
        // Away from the cursor, the legend shows the newest value.
        value(chart, hovered, column, row) {
          const value = row === null ? chart.data[column].at(-1) : hovered;
          return typeof value === 'number' ? compact.format(value) : NONE;
        },
      })),
    ],
    hooks: { drawAxes: [shade] },
  };
  const chart = new uPlot(options, [[], ...series.map(() => [])], element);
  new ResizeObserver(() => chart.setSize({ width: element.clientWidth, height: HEIGHT })).observe(element);
  return { chart, series, showCursor: addKeyboard(chart, element) };
}

const charts = Object.entries(SERIES).map(([id, series]) => create(id, series));
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => {
  for (const { chart } of charts) chart.redraw();
});

/** Without shadow mode or shedding, a line for it would only cover the axis. */
function lineOf(history, field) {
  const isUnused = ['wouldRefuse', 'shed'].includes(field) && !history.some(({ values }) => values?.[field]);
  return history.map(({ values }) => (isUnused ? null : (values?.[field] ?? null)));
}

/** Shades the outages that instances report, and the times at which the store could not be read from here. */
export function showCharts({ data }) {
  const last = charts[0].chart.data[0].at(-1);
  newest = data || last === undefined ? 'now' : `as of ${clock(last * 1000)}`;
  if (!data) {
    for (const { chart } of charts) chart.setLegend({ idx: null });
    return;
  }
  const { history, outages } = data;
  const now = history.at(-1)?.at;
  shaded = [
    ...outages.map(({ from, to }) => [from, to ?? now]),
    ...history.flatMap(({ at, failed }, i) => (failed && i > 0 ? [[history[i - 1].at, at]] : [])),
  ];
  const times = history.map(({ at }) => at / 1000);
  for (const { chart, series, showCursor } of charts) {
    // A batch sets the scales at once, which the cursor needs.
    chart.batch(() => chart.setData([times, ...series.map(([field]) => lineOf(history, field))]));
    showCursor();
  }
}
