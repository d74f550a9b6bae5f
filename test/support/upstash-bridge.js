import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { Redis } from 'ioredis';

/** Bytes as JSON can carry them. The reply `OK` is never encoded. */
function encode(reply, encoding, isNested = false) {
  if (Array.isArray(reply)) return reply.map((item) => encode(item, encoding, true));
  if (!Buffer.isBuffer(reply)) return reply;
  return !isNested && reply.toString() === 'OK' ? 'OK' : reply.toString(encoding);
}

function isCommand(value) {
  return Array.isArray(value) && value.length > 0;
}

/**
 * Serves Upstash's REST protocol on loopback, from a real Redis: a command as a JSON array at `/`, and
 * several at `/pipeline`. The bridge itself sends no command twice, and outlives a restart of Redis.
 */
export async function startUpstashBridge(redisUrl) {
  const token = randomUUID();
  const redis = new Redis(redisUrl, { maxRetriesPerRequest: 0, retryStrategy: () => 50 });
  // Each command reports its own failure.
  redis.on('error', () => {});

  const run = ([name, ...args], encoding) =>
    redis.callBuffer(name, args.map(String)).then(
      (reply) => ({ result: encode(reply, encoding) }),
      (error) => ({ error: error.message }),
    );

  async function answer(request) {
    if (request.headers.authorization !== `Bearer ${token}`) return [401, { error: 'Unauthorized' }];
    if (request.method !== 'POST') return [405, { error: 'ERR this bridge takes POST only' }];
    const encoding = request.headers['upstash-encoding'] === 'base64' ? 'base64' : 'utf8';
    const body = await json(request).catch(() => undefined);
    if (request.url === '/pipeline' && isCommand(body) && body.every(isCommand)) {
      return [200, await Promise.all(body.map((command) => run(command, encoding)))];
    }
    if (request.url !== '/' || !isCommand(body)) return [400, { error: 'ERR failed to parse command' }];
    const reply = await run(body, encoding);
    return ['error' in reply ? 400 : 200, reply];
  }

  const server = createServer(async (request, response) => {
    const [status, body] = await answer(request);
    response.writeHead(status, { 'Content-Type': 'application/json' }).end(JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    token,
    async stop() {
      redis.disconnect();
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}
