// Serves one of the example APIs: `npm start`, `npm start -- koa` or `npm start -- hono`.
// Copies started with one REDIS_URL and different PORTs share one count, whatever their frameworks.
import { createServer } from 'node:http';
import { Redis } from 'ioredis';
import { memoryStore } from 'spillway';
import { redisStore } from 'spillway/redis';

const FRAMEWORKS = ['express', 'koa', 'hono'];
const framework = (process.argv[2] ?? 'express').toLowerCase();
const { REDIS_URL } = process.env;
const port = Number(process.env.PORT || 3000);

function fail(message) {
  console.error(message);
  process.exit(1);
}

if (!FRAMEWORKS.includes(framework)) fail(`Choose one of ${FRAMEWORKS.join(', ')}.`);
if (!Number.isInteger(port) || port < 0 || port > 65_535) fail('PORT must be a number from 0 to 65535.');

const { createApi } = await import(`./${framework}.js`);
const server = createServer(createApi(REDIS_URL ? redisStore(new Redis(REDIS_URL)) : memoryStore()));

server.on('error', (error) => fail(`${error.message}. Choose another port, as in: PORT=3001 npm start`));
server.listen(port, '127.0.0.1', () => {
  console.log(`
The ${framework} example allows 5 requests in 10 seconds, counted in ${REDIS_URL ? 'Redis' : 'memory'}.
In another terminal, this shows five 200s and then a 429:

  curl -s -w " %{http_code}\\n" "http://127.0.0.1:${server.address().port}/?try=[1-6]"
`);
});
