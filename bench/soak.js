// npm run soak -- [--minutes 10]. Three instances of each strategy, changing keys, and a Redis that keeps dying.
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { Redis } from 'ioredis';
import { createLimiter, exact, lease, split, sync, tiered } from 'spillway';
import { redisStore } from 'spillway/redis';
import { startNode } from '../test/support/processes.js';
import { startRedis } from '../test/support/redis.js';
import { worstWindow } from '../test/support/spans.js';
import { longTailed, seeded } from '../test/support/traffic.js';
import { median, whole } from './report.js';

const { values } = parseArgs({ options: { minutes: { type: 'string', default: '10' } } });
const [INSTANCES, LIMIT, WINDOW_MS, CYCLE_MS, PER_MS] = [3, 300, 1000, 30_000, 1.5];
/** Each strategy's worst case from docs/strategies.md, in a fleet that has met. */
const STRATEGIES = [
  [exact(), LIMIT],
  [lease(), LIMIT],
  [split(), LIMIT],
  [sync(), 2 * LIMIT],
  [tiered(), 1.5 * LIMIT],
];
/** Around a restart: the old count, the 'local' policy on each instance, and a new count. */
const boundInOutage = (bound) => 2 * bound + INSTANCES * LIMIT;

const redis = await startRedis();
const witness = await startNode(new URL('./witness.js', import.meta.url).pathname, [redis.url]);
const clients = Array.from({ length: INSTANCES }, () => new Redis(redis.url));
let isHealthy = true;
const falseAlarms = [];
const logger = { warn() {}, error: (message) => isHealthy && falseAlarms.push(message) };
const fleets = STRATEGIES.map(([strategy, bound]) => ({
  name: strategy.name,
  bound,
  worst: { healthy: 0, outage: 0 },
  admissions: [],
  limiters: clients.map((client) =>
    createLimiter({
      name: strategy.name,
      limit: LIMIT,
      window: `${WINDOW_MS}ms`,
      store: redisStore(client),
      strategy,
      logger,
    }),
  ),
}));
const limiters = fleets.flatMap((fleet) => fleet.limiters);
await Promise.all(limiters.map((limiter) => limiter.peek('hello')));
await sleep(1000);

const random = seeded(1);
let [isOver, sent] = [false, 0];

/** Half the requests are for one hot key, and the rest for keys that keep changing. */
async function traffic() {
  for (const start = Date.now(); !isOver; await sleep(5)) {
    for (const from = Date.now(); sent < (from - start) * PER_MS * INSTANCES; sent++) {
      const key = random() < 0.5 ? 'hot' : `k${sent - longTailed(random, 1000)}`;
      for (const { limiters, admissions } of fleets) {
        limiters[sent % INSTANCES].consume(key).then(({ allowed }) => {
          if (allowed && key === 'hot') admissions.push([from, Date.now(), 1]);
        });
      }
    }
  }
}

/** Checks the admissions so far, and keeps the last window's for the next check. */
function review(phase, since) {
  for (const fleet of fleets) {
    const checked = fleet.admissions.filter(([from]) => from >= since);
    fleet.worst[phase] = Math.max(fleet.worst[phase], worstWindow(checked, WINDOW_MS));
    fleet.admissions.splice(
      0,
      fleet.admissions.findIndex(([from]) => from > Date.now() - WINDOW_MS),
    );
  }
}

const WITHOUT_EXPIRY =
  "local n = 0 for _, key in ipairs(redis.call('KEYS', '*')) do if redis.call('PTTL', key) == -1 then n = n + 1 end end return n";
const heaps = [];
let immortalKeys = 0;
const sending = traffic();
for (let cycle = 0; cycle < (values.minutes * 60_000) / CYCLE_MS; cycle++) {
  const start = Date.now();
  await witness.ask('reset');
  await sleep(CYCLE_MS - 9000);
  const { longestMs } = await witness.ask('report');
  immortalKeys += Number(await redis.cli('eval', WITHOUT_EXPIRY, 0));
  review('healthy', start);
  isHealthy = false;
  await redis.kill();
  await sleep(2000).then(redis.restart);
  await sleep(start + CYCLE_MS - Date.now());
  if (limiters.some((limiter) => limiter.stats().store.isDown)) throw new Error('a limiter did not recover');
  review('outage', 0);
  isHealthy = true;
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  heaps.push((heapUsed + arrayBuffers) / 1e6);
  console.log(
    `${((cycle + 1) * CYCLE_MS) / 1000} s: ${whole(sent * fleets.length)} decisions, heap ${whole(heaps.at(-1))} MB, ` +
      `longest ping ${whole(longestMs)} ms, ${falseAlarms.length} outages while Redis was up`,
  );
}
isOver = true;
await sending;
await Promise.all(limiters.map((limiter) => limiter.close()));
for (const client of clients) client.disconnect();
await Promise.all([witness.stop(), redis.stop()]);

const quarter = Math.ceil(heaps.length / 4);
const [earlier, last] = [Math.max(...heaps.slice(0, quarter)), median(heaps.slice(-quarter))];
const checks = [
  [
    `heap: ${whole(last)} MB in the last quarter, at most ${whole(earlier)} MB in the first`,
    last <= 1.05 * earlier,
  ],
  [`outages while Redis was up: ${falseAlarms.length} ${falseAlarms[0] ?? ''}`, falseAlarms.length === 0],
  [`keys without an expiry: ${immortalKeys}`, immortalKeys === 0],
  ...fleets.flatMap(({ name, bound, worst }) => [
    [`${name}(): worst window ${worst.healthy} of ${bound}`, worst.healthy <= bound && worst.healthy > 0],
    [
      `${name}(): around a restart ${worst.outage} of ${boundInOutage(bound)}`,
      worst.outage <= boundInOutage(bound),
    ],
  ]),
];
for (const [what, isOk] of checks) console.log(`${isOk ? 'ok    ' : 'FAILED'} ${what}`);
process.exitCode = checks.every(([, isOk]) => isOk) ? 0 : 1;
