// What a decision costs Redis when calls come one by one, and how many a saturated Redis serves.
import { setTimeout as sleep } from 'node:timers/promises';
import { startRedis } from '../test/support/redis.js';
import { nameOf, REDIS_PEERS, startCaller } from './calls.js';
import { checked, median, percentile, table, whole } from './report.js';

const ENTRANTS = [{ library: 'spillway' }, ...REDIS_PEERS];
const ROUND_MS = 2000;
const CLIENTS = 8;
/** Of each ten milliseconds, the saturated Redis runs for one, so that it gives out before the load does. */
const [RUN_MS, STOP_MS] = [1, 9];
/** A rate is served if 99% of its calls are answered within this time of when they were due. */
const WITHIN_MS = 100;
/** The search halves this range, on a scale of ratios, until its ends are 4% apart. */
const [LEAST_RATE, MOST_RATE, HALVINGS] = [5000, 80_000, 6];

async function cpuMicros(redis) {
  const info = await redis.cli('info', 'cpu');
  return 1e6 * ['sys', 'user'].reduce((sum, kind) => sum + Number(info.match(`used_cpu_${kind}:(.*)`)[1]), 0);
}

export async function redisCpu({ begin, redis, rounds }) {
  const row = table(
    "Redis's CPU for a decision",
    'Random arrivals',
    'Spillway',
    'Cheapest peer',
    'Peer',
    'Ratio',
  );
  for (const perSecond of [500, 5000]) {
    if (!(await begin(`Redis's CPU at ${perSecond} a second`))) continue;
    const callers = [];
    for (const entrant of ENTRANTS) {
      const caller = await startCaller({ url: redis.url, keys: 10_000, ...entrant });
      // Every key exists before the measuring starts.
      await caller.ask({ ms: 1000 });
      callers.push(Object.assign(caller, { entrant, costs: [] }));
    }
    for (let round = 0; round < Math.min(rounds, 3); round++) {
      for (const caller of callers) {
        const before = await cpuMicros(redis);
        const { latencies } = checked(await caller.ask({ perSecond, isBusy: true, ms: ROUND_MS }));
        caller.costs.push(((await cpuMicros(redis)) - before) / latencies.length);
      }
    }
    await Promise.all(callers.map((caller) => caller.stop()));
    const [ours, ...peers] = callers.map(({ entrant, costs }) => ({ entrant, cost: median(costs) }));
    const [best] = peers.sort((a, b) => a.cost - b.cost);
    const micros = ({ cost }) => `${cost.toFixed(1)} µs`;
    row(
      `${whole(perSecond)} a second`,
      micros(ours),
      nameOf(best.entrant),
      micros(best),
      `${(ours.cost / best.cost).toFixed(2)}×`,
    );
  }
}

/** Holds a process to a part of a core while `work` runs. */
async function throttled(process, work) {
  let isOver = false;
  const result = work().finally(() => (isOver = true));
  while (!isOver) {
    process.kill('SIGSTOP');
    await sleep(STOP_MS);
    process.kill('SIGCONT');
    await sleep(RUN_MS);
  }
  return result;
}

/** The highest rate of random arrivals that a contender serves in time, and the part of a core that Redis then had. */
async function highestRate(redis, entrant) {
  await redis.cli('flushall');
  const setUp = { url: redis.url, database: 0, keys: 10_000, orderLength: 2 ** 16, inFlight: 4, ...entrant };
  const callers = await Promise.all(
    Array.from({ length: CLIENTS }, (_, seed) => startCaller({ ...setUp, seed: seed + 1 })),
  );
  const askAll = (message) => Promise.all(callers.map((caller) => caller.ask(message).then(checked)));
  await askAll({ ms: ROUND_MS });
  await askAll({ perSecond: 2000, ms: ROUND_MS });
  async function serve(rate) {
    const [before, startedAt] = [await cpuMicros(redis), performance.now()];
    const results = await throttled(redis.process, () => askAll({ perSecond: rate / CLIENTS, ms: ROUND_MS }));
    const core = ((await cpuMicros(redis)) - before) / (1000 * (performance.now() - startedAt));
    const latencies = results.flatMap((result) => result.latencies);
    return percentile(latencies, 0.99) <= WITHIN_MS ? { rate, core } : undefined;
  }
  let best;
  let [low, high] = [LEAST_RATE, MOST_RATE];
  for (let i = 0; i < HALVINGS; i++) {
    const rate = Math.sqrt(low * high);
    // Two tries, or one stall of the machine would cap the result.
    const served = (await serve(rate)) ?? (await serve(rate));
    if (served) [low, best] = [rate, served];
    else high = rate;
  }
  await Promise.all(callers.map((caller) => caller.stop()));
  if (!best) return [`under ${whole(LEAST_RATE)}`, ''];
  const rate = whole(Math.round(best.rate / 100) * 100);
  return [high === MOST_RATE ? `over ${rate}` : rate, `${whole(100 * best.core)}%`];
}

export async function saturatedRedis({ begin }) {
  if (!(await begin('Saturated Redis'))) return;
  const row = table(
    `A Redis held to about a tenth of a core: the highest rate from ${CLIENTS} processes with 99% answered in ${WITHIN_MS} ms`,
    'Limiter',
    'Decisions /s',
    "Redis's part of a core",
  );
  const redis = await startRedis();
  try {
    for (const entrant of ENTRANTS) row(nameOf(entrant), ...(await highestRate(redis, entrant)));
  } finally {
    await redis.stop();
  }
}
