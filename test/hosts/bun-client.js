// Floods one key through two of Bun's own clients, and prints what came of it.
import { RedisClient } from 'bun';
import { createLimiter } from 'spillway';
import { redisStore } from 'spillway/redis';

const clients = [1, 2].map(() => new RedisClient(process.argv[2]));
const fleet = clients.map((client) =>
  createLimiter({ name: 'api', limit: 5, window: '1h', timeout: '10s', store: redisStore(client) }),
);
await fleet[0].override('k', { limit: 7 });
const decisions = await Promise.all(Array.from({ length: 20 }, (_, i) => fleet[i % 2].consume('k')));
await Promise.all(fleet.map((limiter) => limiter.close()));
const count = (field) => decisions.filter((decision) => decision[field]).length;
console.log(JSON.stringify([count('allowed'), count('degraded'), await clients[0].send('PING', [])]));
for (const client of clients) client.close();
