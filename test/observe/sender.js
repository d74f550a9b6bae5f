// One instance of a fleet: sends long-tailed traffic when asked, and answers with its own count of it.
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { createLimiter } from 'spillway';
import { redisStore } from 'spillway/redis';
import { longTailed, seeded } from '../support/traffic.js';

const store = redisStore(new Redis(process.argv[2]));
const limiter = createLimiter({ name: 'api', limit: 2000, window: '1h', timeout: '30s', store });

process.on('message', async ({ seed, requests, keys }) => {
  const random = seeded(seed);
  const truth = { allowed: 0, refused: 0, byKey: {} };
  const send = async () => {
    const key = `user-${longTailed(random, keys)}`;
    truth.byKey[key] = (truth.byKey[key] ?? 0) + 1;
    truth[(await limiter.consume(key)).allowed ? 'allowed' : 'refused']++;
  };
  // At most 20,000 a second, so that the result does not depend on the machine's speed.
  for (let sent = 0; sent < requests; sent += 500)
    await Promise.all([sleep(25), ...Array.from({ length: 500 }, send)]);
  process.send(truth);
});
process.send('ready');
