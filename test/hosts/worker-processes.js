// Runs two limiters on the memory store in as many workers as it is told, and prints what they warn of.
import cluster from 'node:cluster';
import { createLimiter, split } from 'spillway';

const [workers, strategy] = process.argv.slice(2);
if (cluster.isPrimary && workers > 0) {
  for (let i = 0; i < workers; i++) cluster.fork();
} else {
  const logger = { warn: console.log, error: console.log };
  const options = { limit: 20, window: '1m', logger, strategy: strategy && split({ instances: 4 }) };
  await Promise.all([createLimiter(options), createLimiter(options)].map((limiter) => limiter.consume('k')));
  process.disconnect?.();
}
