// One process of a fleet on PostgreSQL or SQLite. Each message asks for calls, and is answered with what came of them.
import { createLimiter } from 'spillway';
import { DRIVERS } from './drivers.js';

const { driver, target, storeOptions, options } = JSON.parse(process.argv[2]);
const { store } = await DRIVERS[driver](target, storeOptions);
const errors = [];
const logger = { warn() {}, error: (message) => errors.push(message) };
const limiter = createLimiter({ name: 'api', store, logger, ...options });

/** Makes `calls` calls, or calls for `ms`. Each is for one of `keys` keys, drawn at random. */
async function load({ calls = Infinity, ms = Infinity, inFlight = 1, keys = 1 }) {
  const result = { allowed: 0, refused: 0, degraded: 0, longestMs: 0, errors };
  const endsAt = performance.now() + ms;
  let left = calls;
  async function caller() {
    while (left-- > 0 && performance.now() < endsAt) {
      const askedAt = performance.now();
      const { allowed, degraded } = await limiter.consume(`k${Math.floor(Math.random() * keys)}`);
      result[allowed ? 'allowed' : 'refused']++;
      result.degraded += degraded;
      result.longestMs = Math.max(result.longestMs, performance.now() - askedAt);
      // A refusal may be repeated without I/O, and the next message must still be heard.
      if (!allowed || degraded) await new Promise(setImmediate);
    }
  }
  await Promise.all(Array.from({ length: inFlight }, caller));
  return result;
}

process.on('disconnect', () => process.exit());
process.on('message', async (message) => process.send(await load(message)));
process.send('ready');
