// Whatever came from Redis goes into the page as text nodes, never as markup.

import { clock, drawCharts } from './charts.js';

const RETRY_MS = 2000;
const NONE = '–';

const number = (value) => value?.toLocaleString('en', { maximumFractionDigits: value < 10 ? 1 : 0 }) ?? NONE;
const seconds = (ms) => `${number(Math.ceil(ms / 1000))} s`;

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

/** Leaves alone what the reader has selected to copy. */
function fill(id, ...children) {
  const target = document.getElementById(id);
  const selection = getSelection();
  if (!selection.isCollapsed && target.contains(selection.anchorNode)) return;
  target.replaceChildren(...children);
}

/** A column is its heading, its class (`wide` ones are left out on a phone) and its cell. */
function table(id, columns, rows, whenEmpty) {
  if (!rows?.length) return fill(id, element('p', 'empty', rows ? whenEmpty : 'Not known at the moment.'));
  const head = element('tr', '', ...columns.map(([heading, kind]) => element('th', kind, heading)));
  const body = rows.map((row) =>
    element('tr', '', ...columns.map(([, kind, cell]) => element('td', kind, cell(row)))),
  );
  fill(id, element('table', '', element('thead', '', head), element('tbody', '', ...body)));
}

function withBar(share, tone) {
  const bar = element('span', `bar ${tone}`);
  bar.style.setProperty('--share', `${share * 100}%`);
  return element('span', '', `${(share * 100).toFixed(1)}%`, bar);
}

const KEY = [
  ['Key', '', ({ key }) => element('code', '', key)],
  ['Limiter', '', ({ limiter }) => limiter],
];
const HOT_KEYS = [
  ...KEY,
  ['Recent', 'number wide', ({ count }) => number(count)],
  ['Share of limiter', 'number', ({ share }) => withBar(share, 'good')],
];
const REFUSED_KEYS = [
  ...KEY,
  ['Refusals', 'number', ({ refused }) => number(refused)],
  ['Of its requests', 'number wide', ({ count, refused }) => withBar(refused / count, 'bad')],
];
const RATES = [
  ['Allowed/s', 'number', ({ perSecond }) => number(perSecond.allowed)],
  ['Refused/s', 'number', ({ perSecond }) => number(perSecond.refused)],
  ['Calls/s', 'number wide', ({ perSecond }) => number(perSecond.calls)],
];
const LIMITERS = [
  ['Name', '', ({ name }) => name],
  ['Strategy', '', ({ strategies, shadow }) => strategies.join(', ') + (shadow ? ', shadow' : '')],
  ...RATES,
];
const INSTANCES = [
  ['Id', '', ({ id }) => element('code', '', id)],
  ['State', '', ({ state }) => element('span', `badge ${state}`, state)],
  ['Seen', 'number wide', ({ ageMs }) => `${seconds(ageMs)} ago`],
  ...RATES,
];
const OUTAGES = [
  ['From', '', ({ from }) => `${new Date(from).toLocaleDateString('sv')} ${clock(from)}`],
  ['Lasted', 'number', ({ from, to }) => (to === null ? 'ongoing' : seconds(to - from))],
  ['Instances', 'number', ({ instances }) => number(instances.length)],
];

function showFigures({ perSecond, totals, latencyMs, instances } = {}) {
  const figure = (label, value, tone, detail) =>
    element(
      'div',
      `figure ${value ? tone : ''}`,
      element('dt', '', label),
      element('dd', '', element('b', '', number(value)), element('small', '', totals ? detail : 'not known')),
    );
  const rate = (label, name, tone) =>
    figure(`${label} a second`, perSecond?.[name], tone, `${number(totals?.[name])} in all`);
  const count = (...states) => instances?.filter(({ state }) => states.includes(state)).length;
  const unwell = count('degraded', 'silent');
  fill(
    'figures',
    rate('Allowed', 'allowed', 'good'),
    rate('Refused', 'refused', 'bad'),
    rate('Degraded', 'degraded', 'warn'),
    rate('Redis calls', 'calls', 'store'),
    figure(
      'Redis p99, ms',
      latencyMs?.p99,
      'store',
      latencyMs ? `median ${number(latencyMs.p50)}` : 'no calls',
    ),
    figure(
      'Busy instances',
      count('busy'),
      '',
      unwell ? `${unwell} degraded or silent` : `${count('idle')} idle`,
    ),
  );
}

function showStatus(text, tone, notices) {
  const status = document.getElementById('status');
  status.className = `badge ${tone}`;
  if (status.textContent !== text) status.textContent = text;
  fill('notices', ...notices.map(([kind, notice]) => element('p', `notice ${kind}`, notice)));
}

function showHealth({ snapshot, error, whyEmpty }) {
  if (error) {
    const cause = error.replace(/^spillway: c/, 'C').replace(/\.$/, '');
    const notice = `${cause}. Instances that cannot reach it either are deciding by their failure policy.`;
    return showStatus('Redis is down', 'bad', [['bad', notice]]);
  }
  if (!snapshot) return showStatus('Connecting', '', []);
  const { warnings, advice, limiters } = snapshot;
  const notices = [...warnings.map((text) => ['warn', text]), ...advice.map((text) => ['good', text])];
  if (limiters.length > 0)
    return showStatus(...(warnings.length ? ['Needs a look', 'warn'] : ['Live', 'good']), notices);
  showStatus('No traffic', '', [...notices, ['', whyEmpty]]);
}

function showFleet(snapshot) {
  showFigures(snapshot);
  table('hot-keys', HOT_KEYS, snapshot?.hotKeys, 'No recent traffic.');
  table('refused-keys', REFUSED_KEYS, snapshot?.refusedKeys, 'Nobody has been refused lately.');
  table('limiters', LIMITERS, snapshot?.limiters, 'None yet.');
  table('instances', INSTANCES, snapshot?.instances, 'None yet.');
  table('outages', OUTAGES, snapshot?.outages.toReversed(), 'No instance reports having lost Redis.');
}

async function refresh() {
  const data = await fetch('data', { signal: AbortSignal.timeout(5000) })
    .then((response) => response.json())
    .catch(() => undefined);
  setTimeout(refresh, data?.history.length === 0 ? RETRY_MS / 10 : (data?.refreshMs ?? RETRY_MS));
  showFleet(data?.snapshot);
  if (!data)
    return showStatus('Disconnected', 'bad', [['bad', 'The spillway dashboard command is not answering.']]);
  fill('redis', data.redis);
  showHealth(data);
  drawCharts(data.history, data.outages);
}

refresh();
