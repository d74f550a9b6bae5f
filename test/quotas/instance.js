// One process with one limiter. A message is the name of a command below, and its arguments.
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { createLimiter } from 'spillway';
import { redisStore } from 'spillway/redis';

const redis = new Redis(process.argv[2]);
const options = JSON.parse(process.argv[3]);
const warnings = [];
const onThreshold = options.thresholds && ((event) => warnings.push(event));
const limiter = createLimiter({
  name: 'api',
  timeout: '30s',
  store: redisStore(redis),
  onThreshold,
  ...options,
});
const times = (count, make) => Promise.all(Array.from({ length: count }, (_, i) => make(i)));

const commands = {
  warnings: () => warnings,
  consume: (key, count = 1) => times(count, () => limiter.consume(key)),

  /** Runs jobs that count themselves in Redis while they work. Gives them in the order in which they began. */
  async run(key, count, jobMs) {
    const jobs = [];
    await times(count, (index) =>
      limiter.run(key, async () => {
        const job = { index, from: Date.now() };
        jobs.push(job);
        job.atOnce = await redis.incr('working');
        await sleep(job.from + jobMs - Date.now());
        await redis.decr('working');
        job.to = Date.now();
      }),
    );
    return jobs;
  },

  /** Asks once for each of a range of keys, and gives how many passed, and the heap that is then in use. */
  async sweep(from, to, cost) {
    let passed = 0;
    for (let first = from; first < to; first += 1000) {
      const decisions = await times(Math.min(1000, to - first), (i) => limiter.consume(first + i, { cost }));
      passed += decisions.filter(({ allowed }) => allowed).length;
    }
    const listed = (await limiter.blocks()).length;
    globalThis.gc();
    return { passed, listed, bytes: process.memoryUsage().heapUsed };
  },
};

await redis.ping();
process.on('message', async ([name, ...args]) => process.send(await commands[name](...args)));
process.on('disconnect', () => process.exit());
process.send('ready');
