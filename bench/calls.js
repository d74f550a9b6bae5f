// Decisions a second through `consume`, beside the peers' equivalents.
import { startNode } from '../test/support/processes.js';
import { checked, duration, median, table, whole } from './report.js';

const CALLER = new URL('./caller.js', import.meta.url).pathname;
const ROUND_MS = 1500;
const SHORT_ROUND_MS = 400;
const DATABASES = 16;
const BASE = { limit: 1e9, windowMs: 60_000, keys: 100_000, inFlight: 256 };
const FLEXIBLE = [{ library: 'rate-limiter-flexible' }];
const withAndWithoutPipelining = (...libraries) =>
  libraries.flatMap((library) => [{ library }, { library, pipelined: true }]);
export const REDIS_PEERS = withAndWithoutPipelining(
  'hitlimit',
  'express-rate-limit',
  'rate-limiter-flexible',
);
const SLOT_PEERS = [...withAndWithoutPipelining('redis-semaphore'), { library: 'bottleneck' }];
const IN_FLIGHT = [1, 4, 16, 64, 150, 256];
// hitlimit makes its own client, which cannot be a Cluster.
const CLUSTER_PEERS = withAndWithoutPipelining('express-rate-limit', 'rate-limiter-flexible');

let callersStarted = 0;

/** Each gets a Redis database of its own, so that its keys are the only ones there. */
export function startCaller(setUp) {
  const url = setUp.url && `${setUp.url}/${setUp.database ?? callersStarted++ % DATABASES}`;
  return startNode(CALLER, [JSON.stringify({ ...BASE, label: 'api', ...setUp, url })], {
    execArgv: ['--expose-gc'],
  });
}

export const nameOf = ({ library, pipelined }) => (pipelined ? `${library}, pipelined` : library);

/** Runs the callers in turn, again and again, and gives each one's rounds. */
export async function alternate(callers, rounds, ms = ROUND_MS) {
  const results = callers.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (let turn = 0; turn < callers.length; turn++) {
      const index = (turn + round) % callers.length;
      results[index].push(checked(await callers[index].ask({ ms })));
    }
  }
  return results;
}

const middle = (rounds, field) => median(rounds.map((round) => round[field]));
export const ratio = (ours, theirs) =>
  median(ours.map(({ perSecond }, i) => perSecond / theirs[i].perSecond));
export const cells = (rounds) => [
  whole(middle(rounds, 'perSecond')),
  `${duration(middle(rounds, 'p50'))} / ${duration(middle(rounds, 'p99'))}`,
];

/** Two trial rounds warm everyone up and pick the two fastest peers, which then alternate with Spillway. */
async function race({ peers, ours, warmUpMs = ROUND_MS, ...work }, rounds) {
  const callers = [];
  for (const entrant of peers)
    callers.push(Object.assign(await startCaller({ ...work, ...entrant }), { entrant }));
  const trials = await alternate(callers, 2, SHORT_ROUND_MS);
  const ranked = callers.map((caller, i) => [caller, trials[i][1].perSecond]).sort((a, b) => b[1] - a[1]);
  await Promise.all(ranked.slice(2).map(([caller]) => caller.stop()));
  const finalists = ranked.slice(0, 2).map(([caller]) => caller);

  const spillway = await startCaller({ ...work, library: 'spillway', ...ours });
  const results = [[], ...finalists.map(() => [])];
  for (let round = 0; round < rounds; round++) {
    if (round === 0 || warmUpMs > ROUND_MS) await spillway.ask({ ms: warmUpMs });
    for (const [i, [result]] of (await alternate([spillway, ...finalists], 1)).entries())
      results[i].push(result);
  }
  await Promise.all([spillway, ...finalists].map((caller) => caller.stop()));
  const best =
    results.length > 2 && middle(results[2], 'perSecond') > middle(results[1], 'perSecond') ? 2 : 1;
  return { ours: results[0], theirs: results[best], peer: nameOf(finalists[best - 1].entrant) };
}

function races({ redis, cluster }) {
  const onRedis = (work) => ({ url: redis.url, peers: REDIS_PEERS, ...work });
  const inMemory = (work) => ({ peers: FLEXIBLE, inFlight: 1, ...work });
  const slots = { keys: 1, limit: 1000, peers: SLOT_PEERS, ours: { method: 'slot' } };
  return [
    ...IN_FLIGHT.map((inFlight) => [
      `Redis, 100,000 keys, ${inFlight} in flight`,
      onRedis({ inFlight }),
      inFlight,
    ]),
    ['Redis, one hot key', onRedis({ keys: 1 })],
    ['Redis, 100,000 keys, long-tailed', onRedis({ longTail: true })],
    // Each round follows a whole window of traffic, which leaves 32 slices in every log.
    [
      'Redis, 1,000 full logs',
      onRedis({ keys: 1000, windowMs: 2000, warmUpMs: 2100, ours: { method: 'fullLogs' } }),
    ],
    ['Redis, 1,000,000 keys', onRedis({ keys: 1_000_000 })],
    ['Cluster of three, 100,000 keys', { seeds: cluster.seeds, peers: CLUSTER_PEERS }],
    ['`lease()`, one hot key', onRedis({ keys: 1, ours: { strategy: 'lease' } })],
    ['A flood on a refused key', onRedis({ keys: 1, limit: 100, refusing: true, peers: FLEXIBLE })],
    ['A slot taken and released, 16 in flight', onRedis({ ...slots, inFlight: 16 })],
    ['A slot taken and released, 256 in flight', onRedis(slots)],
    ['Memory, one key', inMemory({ keys: 1 })],
    ['Memory, 100,000 keys', inMemory({})],
    ['Memory, 1,000,000 keys', inMemory({ keys: 1_000_000 })],
  ];
}

export async function againstPeers(context) {
  const row = table(
    'Against the fastest peer',
    'Work',
    'Spillway /s',
    'p50 / p99',
    'Peer',
    'Peer /s',
    'p50 / p99',
    'Ratio',
  );
  for (const [name, work, inFlight] of races(context)) {
    if (!(await context.begin(name))) continue;
    const { ours, theirs, peer } = await race(work, context.rounds);
    const times = ratio(ours, theirs);
    if (inFlight)
      context.speeds.push({
        inFlight,
        times,
        ours: middle(ours, 'perSecond'),
        theirs: middle(theirs, 'perSecond'),
      });
    row(name, ...cells(ours), peer, ...cells(theirs), `${times.toFixed(2)}×`);
  }
}

export const ALGORITHMS = ['sliding-window', 'token-bucket', 'fixed-window'].map((algorithm) => [
  algorithm,
  { options: { algorithm } },
]);
const NO_STATS = ['stats: false', { options: { stats: false } }];
const STRATEGIES = [
  ...['lease', 'sync', 'tiered', 'split'].map((strategy) => [`${strategy}()`, { strategy }]),
  ['split({ instances })', { strategy: 'split', strategyOptions: { instances: 5 } }],
];
const FEATURES = [
  ['two limits', { twoLimits: true }],
  ['shadow', { options: { shadow: true } }],
  ...['cost', 'plan', 'peek', 'refund', 'wait', 'block', 'reset'].map((method) => [method, { method }]),
  ...['settle', 'charge', 'slot'].map((method) => [method, { method }]),
  ['period', { options: { period: 'month', timeZone: 'Asia/Seoul' } }],
  ['ban, with no refusal', { options: { ban: { for: '1m' } } }],
  ['onDecision', { hasHook: true }],
  ['10 overrides', { overrides: 10 }],
  ['10,000 overrides', { overrides: 10_000 }],
];

const ON_A_HOT_KEY = ['two limits', 'settle', 'charge', 'slot', 'period'];

export async function againstItself(context) {
  const { redis, proxy } = context;
  const groups = [
    [
      'Options: Redis, one hot key',
      { url: redis.url, keys: 1 },
      [NO_STATS, ...ALGORITHMS, ...STRATEGIES, ...FEATURES.filter(([name]) => ON_A_HOT_KEY.includes(name))],
    ],
    [
      'Options: Redis, 100,000 long-tailed keys',
      { url: redis.url, longTail: true },
      [NO_STATS, ...ALGORITHMS, ...STRATEGIES],
    ],
    ['Options: Redis, 10,000 keys', { url: redis.url, keys: 10_000 }, [NO_STATS, ...FEATURES]],
    ['Options: memory, 10,000 keys', { keys: 10_000, inFlight: 1 }, [NO_STATS, ...ALGORITHMS, ...FEATURES]],
    [
      'Options: Redis 1 ms away, one call in flight',
      { url: proxy.url, keys: 1, inFlight: 1 },
      [STRATEGIES[0]],
    ],
  ];
  for (const [title, work, variants] of groups) {
    if (!(await context.begin(title))) continue;
    const row = table(
      title,
      'Set-up',
      'Calls /s',
      'p50 / p99',
      'Against the defaults',
      'Round trips per 100',
    );
    const start = (label, variant) => startCaller({ ...work, library: 'spillway', label, ...variant });
    const defaults = await start('defaults', {});
    const print = (label, rounds, times) => {
      const { allowed, refused, store } = rounds.at(-1).stats;
      const trips = allowed + refused > 0 ? ((100 * store.calls) / (allowed + refused)).toFixed(2) : '';
      row(label, ...cells(rounds), `${times.toFixed(2)}×`, trips);
    };
    await defaults.ask({ ms: ROUND_MS });
    print('defaults', (await alternate([defaults], context.rounds, SHORT_ROUND_MS))[0], 1);
    for (const [label, variant] of variants) {
      const caller = await start(label.replaceAll(/\W/g, ''), variant);
      await caller.ask({ ms: 2 * SHORT_ROUND_MS });
      // The cost of statistics is small, so it takes more rounds to see.
      const rounds = label === NO_STATS[0] ? 5 * context.rounds : context.rounds;
      const [ours, theirs] = await alternate([caller, defaults], rounds, SHORT_ROUND_MS);
      await caller.stop();
      print(label, ours, ratio(ours, theirs));
    }
    await defaults.stop();
  }
}
