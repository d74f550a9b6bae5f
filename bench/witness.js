// Pings Redis from a process of its own, to tell Redis's silence from a stall of the process under test.
// Each message is answered with the longest ping since the one before.
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';

const redis = new Redis(process.argv[2], { retryStrategy: () => 100, maxRetriesPerRequest: null });
let longestMs = 0;

redis.on('error', () => {});
process.on('disconnect', () => process.exit());
process.on('message', () => {
  process.send({ longestMs });
  longestMs = 0;
});
process.send('ready');
for (; ; await sleep(10)) {
  const sentAt = performance.now();
  await redis.ping();
  longestMs = Math.max(longestMs, performance.now() - sentAt);
}
