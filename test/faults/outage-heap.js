// Makes as many decisions as it is asked for, on 30,000 keys, then reports its heap. Run with --expose-gc.
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { createLimiter, exact, lease, sync } from 'spillway';
import { redisStore } from 'spillway/redis';

const store = redisStore(new Redis(process.argv[2]));
const logger = { warn() {}, error() {} };
const limiters = [exact(), lease(), sync()].map((strategy) =>
  createLimiter({ name: strategy.name, limit: 1000, window: '1h', store, strategy, logger }),
);
await Promise.all(limiters.map((limiter) => limiter.peek('a')));

let key = 0;
process.on('message', async (decisions) => {
  let degraded = 0;
  for (let made = 0; made < decisions; made += 3000) {
    const round = Array.from({ length: 3000 }, (_, i) => limiters[i % 3].consume(`key-${key++ % 30_000}`));
    for (const decision of await Promise.all(round)) degraded += decision.degraded;
    await sleep(1);
  }
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  process.send({ degraded, bytes: heapUsed + arrayBuffers });
});
process.send('ready');
