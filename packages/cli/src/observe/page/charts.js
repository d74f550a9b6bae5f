import uPlot from './uplot.js';

const HEIGHT = 140;
const SHORTEST_SPAN_S = 60;
const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
const WHOLE_STEPS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000];

/** By element: each series' field in a point, its label and its colour. */
const SERIES = {
  decisions: [
    ['allowed', 'Allowed', 'good'],
    ['refused', 'Refused', 'bad'],
    ['wouldRefuse', 'Would refuse', 'warn'],
  ],
  calls: [
    ['calls', 'Calls', 'store'],
    ['operations', 'Operations in them', 'muted'],
  ],
  latency: [
    ['p50', 'Median', 'store'],
    ['p99', '99th percentile', 'warn'],
  ],
  fleet: [
    ['active', 'With traffic', 'good'],
    ['silent', 'Gone silent', 'warn'],
  ],
};

/** As [from, to] in milliseconds. */
let shaded = [];

/** Read at each draw, so that the charts follow the system's theme. */
const colour =
  (name, opacity = '') =>
  () =>
    getComputedStyle(document.body).getPropertyValue(`--${name}`) + opacity;

export function clock(ms) {
  return new Date(ms).toLocaleTimeString('en-GB');
}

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
  const element = document.getElementById(id);
  const axis = { stroke: colour('muted'), font: '11px system-ui, sans-serif', ticks: { show: false } };
  const options = {
    width: element.clientWidth,
    height: HEIGHT,
    padding: [8, 24, 0, 0],
    cursor: { y: false, drag: { x: false }, sync: { key: 'all' } },
    legend: { markers: { width: 0, fill: (chart, i) => chart.series[i].stroke() } },
    scales: {
      x: { range: (_, first, last) => [Math.min(first, last - SHORTEST_SPAN_S), last] },
      y: { range: (_, _least, most) => [0, (most || 1) * 1.15] },
    },
    axes: [
      {
        ...axis,
        size: 26,
        space: 90,
        grid: { show: false },
        values: (_, ticks) => ticks.map((s) => clock(s * 1000)),
      },
      {
        ...axis,
        ...(id === 'fleet' && { incrs: WHOLE_STEPS }),
        size: 44,
        space: 24,
        grid: { stroke: colour('line'), width: 1 },
        values: (_, ticks) => ticks.map(compact.format),
      },
    ],
    series: [
      {},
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
          return typeof value === 'number' ? compact.format(value) : '–';
        },
      })),
    ],
    hooks: { drawAxes: [shade] },
  };
  const chart = new uPlot(options, [[], ...series.map(() => [])], element);
  new ResizeObserver(() => chart.setSize({ width: element.clientWidth, height: HEIGHT })).observe(element);
  return { chart, series };
}

const charts = Object.entries(SERIES).map(([id, series]) => create(id, series));

/** Outside shadow mode, a line for it would only cover the axis. */
function lineOf(history, field) {
  const isUnused = field === 'wouldRefuse' && !history.some((point) => point[field]);
  return history.map((point) => (isUnused ? null : (point[field] ?? null)));
}

/** Shades the outages that instances report, and the times at which Redis could not be read from here. */
export function drawCharts(history, outages) {
  const now = history.at(-1)?.at;
  shaded = [
    ...outages.map(({ from, to }) => [from, to ?? now]),
    ...history.flatMap(({ at, active }, i) =>
      active === undefined && i > 0 ? [[history[i - 1].at, at]] : [],
    ),
  ];
  const times = history.map(({ at }) => at / 1000);
  for (const { chart, series } of charts) {
    chart.setData([times, ...series.map(([field]) => lineOf(history, field))]);
  }
}
