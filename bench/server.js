// One framework with one limiter, or none. Every limiter sends the same three X-RateLimit headers.
import { createServer } from 'node:http';
import fastifyRateLimit from '@fastify/rate-limit';
import { getRequestListener } from '@hono/node-server';
import { hitlimit as expressHitlimit } from '@joint-ops/hitlimit';
import { hitlimit as honoHitlimit } from '@joint-ops/hitlimit/hono';
import express from 'express';
import { rateLimit as expressRateLimit } from 'express-rate-limit';
import Fastify from 'fastify';
import { Hono } from 'hono';
import { RedisStore as HonoRedisStore, rateLimiter as honoRateLimiter } from 'hono-rate-limiter';
import Koa from 'koa';
import koaRatelimit from 'koa-ratelimit';
import { connect, expressStore, flexibleLimiter, hitlimitStore, spillwayOptions } from './contenders.js';

const setUp = { limit: 1e9, windowMs: 60_000, label: 'api', ...JSON.parse(process.argv[2]) };
const { framework, library, limit, windowMs, url, feature } = setUp;
let limiter;

const ranges = (length) =>
  Array.from({ length }, (_, i) => `${10 + (i >> 16)}.${(i >> 8) & 255}.${i & 255}.0/25`);

const FEATURES = {
  concurrent: { limit: undefined, window: undefined, concurrent: 1000 },
  maxWait: { maxWait: '1s' },
  '10 ranges': { deny: ranges(10) },
  '100,000 ranges': { deny: feature === '100,000 ranges' ? ranges(100_000) : [] },
  callbacks: { key: async () => 'user', cost: () => 2, limit: () => limit },
  countIf: { countIf: () => false },
  shed: { shed: true },
  maxInFlight: { shed: { maxInFlight: 10_000 } },
  shadow: { shadow: true },
  'default headers': { headers: undefined },
};

async function spillway() {
  const { rateLimit } = await import(`spillway/${framework}`);
  const options = await spillwayOptions({ ...setUp, twoLimits: feature === 'two limits' });
  const middleware = rateLimit({ ...options, headers: 'legacy', trustProxy: 1, ...FEATURES[feature] });
  limiter = middleware.limiter;
  return middleware;
}

const hitlimitOptions = () => ({
  limit,
  window: windowMs,
  headers: { standard: false },
  store: url && hitlimitStore(setUp),
});

function writeHeaders(set, remaining, resetAt) {
  set('X-RateLimit-Limit', `${limit}`);
  set('X-RateLimit-Remaining', `${remaining}`);
  set('X-RateLimit-Reset', `${Math.ceil(resetAt / 1000)}`);
}

/** rate-limiter-flexible has no middleware, so this is the least that a user would write. */
async function flexible(middlewareOf) {
  const peer = await flexibleLimiter(setUp);
  return middlewareOf((key, set) =>
    peer
      .consume(key)
      .then((result) => writeHeaders(set, result.remainingPoints, Date.now() + result.msBeforeNext)),
  );
}

const honoAddress = (c) => c.req.header('x-forwarded-for') ?? c.env.incoming.socket.remoteAddress;

async function honoStore() {
  const redis = await connect(setUp);
  const client = {
    scriptLoad: (script) => redis.script('LOAD', script),
    evalsha: (sha, keys, args) => redis.evalsha(sha, keys.length, ...keys, ...args),
    decr: (key) => redis.decr(key),
    del: (key) => redis.del(key),
  };
  return new HonoRedisStore({ client });
}

const FRAMEWORKS = {
  express: {
    spillway,
    hitlimit: () => expressHitlimit(hitlimitOptions()),
    'express-rate-limit': async () =>
      expressRateLimit({ limit, windowMs, validate: false, store: url && (await expressStore(setUp)) }),
    'rate-limiter-flexible': () =>
      flexible(
        (consume) => (req, res, next) =>
          consume(req.ip, (name, value) => res.setHeader(name, value)).then(() => next(), next),
      ),
    serve(middleware) {
      const app = express().set('trust proxy', 1);
      if (middleware) app.use(middleware);
      return app.get('/', (_req, res) => res.end('ok'));
    },
  },
  koa: {
    spillway,
    'koa-ratelimit': async () =>
      koaRatelimit({
        max: limit,
        duration: windowMs,
        ...(url ? { db: await connect(setUp) } : { driver: 'memory', db: new Map() }),
      }),
    'rate-limiter-flexible': () =>
      flexible((consume) => (ctx, next) => consume(ctx.ip, (name, value) => ctx.set(name, value)).then(next)),
    serve(middleware) {
      const app = new Koa({ proxy: true, maxIpsCount: 1 });
      if (middleware) app.use(middleware);
      return app.use((ctx) => (ctx.body = 'ok')).callback();
    },
  },
  fastify: {
    spillway: async () => {
      const hook = await spillway();
      return (app) => app.addHook('onRequest', hook);
    },
    '@fastify/rate-limit': async () => {
      const redis = url && (await connect(setUp));
      return (app) => app.register(fastifyRateLimit, { max: limit, timeWindow: windowMs, redis });
    },
    'rate-limiter-flexible': () =>
      flexible(
        (consume) => (app) =>
          app.addHook('onRequest', (request, reply) =>
            consume(request.ip, (name, value) => reply.header(name, value)),
          ),
      ),
    async serve(install) {
      const app = Fastify({ trustProxy: 1 });
      await install?.(app);
      await app.get('/', (_request, reply) => reply.send('ok')).ready();
      return app.routing;
    },
  },
  hono: {
    spillway,
    hitlimit: () => honoHitlimit(hitlimitOptions()),
    async 'hono-rate-limiter'() {
      const store = url ? { store: await honoStore() } : {};
      const peer = honoRateLimiter({
        limit,
        windowMs,
        standardHeaders: false,
        keyGenerator: honoAddress,
        ...store,
      });
      // It has no form with these three headers.
      return (c, next) =>
        peer(c, () => {
          writeHeaders(c.header, c.get('rateLimit').remaining, c.get('rateLimit').resetTime);
          return next();
        });
    },
    'rate-limiter-flexible': () =>
      flexible((consume) => (c, next) => consume(honoAddress(c), c.header).then(next)),
    serve(middleware) {
      const app = new Hono();
      if (middleware) app.use(middleware);
      return getRequestListener(app.get('/', (c) => c.text('ok')).fetch);
    },
  },
  node: { serve: () => (_req, res) => res.end() },
};

const listener = await FRAMEWORKS[framework].serve(library && (await FRAMEWORKS[framework][library]()));
const server = createServer(listener).listen(0, '127.0.0.1', () => process.send(server.address().port));
process.on('disconnect', () => process.exit());
process.on('message', () => {
  const { user, system } = process.cpuUsage();
  process.send({ cpuMicros: user + system, degraded: limiter?.stats().degraded ?? 0 });
});
