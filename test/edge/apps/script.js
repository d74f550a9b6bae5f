// Uses two middlewares and closes neither. Nothing of theirs may keep the runtime alive.
import process from 'node:process';
import { Hono } from 'hono';
import { Redis } from 'ioredis';
import { rateLimit } from 'spillway/hono';
import { redisStore } from 'spillway/redis';

const client = new Redis(process.argv[2]);
const options = { limit: 1, window: '1h', key: () => 'script' };
const app = new Hono()
  .use(
    rateLimit({ ...options, limit: 5 }),
    rateLimit({ ...options, name: 'script', store: redisStore(client), timeout: '20s' }),
  )
  .get('/', (c) => c.text('ok'));

console.log(`${(await app.request('/')).status} ${(await app.request('/')).status}`);
await client.quit();
