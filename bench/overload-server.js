// One framework with `shed: true`, under-pressure or neither, before routes that overload it in different ways.
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import underPressure from '@fastify/under-pressure';
import { getRequestListener } from '@hono/node-server';
import express from 'express';
import Fastify from 'fastify';
import { Hono } from 'hono';
import Koa from 'koa';
import { seeded } from '../test/support/traffic.js';
import { spillwayOptions } from './contenders.js';

const { framework, guard, url, echoPort } = JSON.parse(process.argv[2]);

function burn(ms) {
  for (const end = performance.now() + ms; performance.now() < end; );
}

const random = seeded(1);
const pool = { free: 10, waiting: [] };

async function query(ms) {
  if (pool.free-- <= 0) await new Promise((resolve) => pool.waiting.push(resolve));
  await sleep(ms);
  pool.free++;
  pool.waiting.shift()?.();
}

/** Queries that share a socket. Each is one byte, which comes back after 100 ms. */
const pipelined = [];
const socket =
  echoPort &&
  connect({ host: '127.0.0.1', port: echoPort, noDelay: true }).on('data', ({ length }) => {
    for (const resolve of pipelined.splice(0, length)) resolve();
  });

function sharedQuery() {
  socket.write('?');
  return new Promise((resolve) => pipelined.push(resolve));
}

async function* events() {
  for (let i = 0; i < 20; i++) yield await sleep(250, 'event\n');
}

/** Each gives a stream, or nothing, or a promise of nothing. */
const ROUTES = {
  '/cpu': () => burn(5),
  '/cpu-later': () => sleep(20).then(() => burn(5)),
  '/cpu-much-later': () => sleep(200).then(() => burn(5)),
  '/cpu-between': async () => {
    await sleep(-50 * Math.log(1 - random()));
    burn(5);
    await sleep(-50 * Math.log(1 - random()));
  },
  '/cpu-midway': async () => {
    await sleep(100);
    burn(5);
    await sleep(100);
  },
  '/cpu-shared': () => sharedQuery().then(() => burn(5)),
  '/pool': () => query(50),
  '/slower-pool': () => query(200),
  '/slowest-pool': () => query(400),
  '/uneven-pool': () => query(-200 * Math.log(1 - random())),
  '/slow': () => sleep(2000),
  '/stream': () => Readable.from(events(), { objectMode: false }),
  '/pause': () => burn(2000),
};

async function webAnswer(request) {
  const stream = await ROUTES[new URL(request.url).pathname]();
  return new Response(stream ? Readable.toWeb(stream) : 'ok');
}

const passOn = (_context, next) => next();

const FRAMEWORKS = {
  express: {
    header: (req) => req.headers['x-priority'],
    serve: (middleware = (_req, _res, next) => next()) =>
      express().use(middleware, async (req, res) => {
        const stream = await ROUTES[req.path]();
        if (stream) stream.pipe(res);
        else res.end('ok');
      }),
  },
  koa: {
    header: (ctx) => ctx.headers['x-priority'],
    serve: (middleware = passOn) =>
      new Koa()
        .use(middleware)
        .use(async (ctx) => (ctx.body = (await ROUTES[ctx.path]()) ?? 'ok'))
        .callback(),
  },
  fastify: {
    header: (request) => request.headers['x-priority'],
    async serve(hook) {
      const app = Fastify();
      if (hook) app.addHook('onRequest', hook);
      // The settings of its README, and a handler that spares the urgent requests.
      if (guard === 'under-pressure')
        await app.register(underPressure, {
          maxEventLoopDelay: 1000,
          maxEventLoopUtilization: 0.98,
          pressureHandler: (request, reply) =>
            void (request.headers['x-priority'] > 0 || reply.code(503).send()),
        });
      await app.get('/*', async (request) => (await ROUTES[request.url]()) ?? 'ok').ready();
      return app.routing;
    },
  },
  hono: {
    header: (c) => c.req.header('x-priority'),
    serve: (middleware = passOn) =>
      getRequestListener(new Hono().use(middleware, (c) => webAnswer(c.req.raw)).fetch),
  },
  fetch: {
    header: (request) => request.headers.get('x-priority'),
    serve: (limited = (handler) => handler) => getRequestListener(limited(webAnswer)),
  },
};

async function spillway() {
  const { rateLimit } = await import(`spillway/${framework}`);
  const limit = url && (await spillwayOptions({ url, label: 'api', limit: 1e9, windowMs: 60_000 }));
  return rateLimit({ ...limit, shed: true, priority: (request) => Number(header(request)) });
}

const { header, serve } = FRAMEWORKS[framework];
const server = createServer(await serve(guard === 'spillway' ? await spillway() : undefined));
server.listen(0, '127.0.0.1', () => process.send(server.address().port));
process.on('disconnect', () => process.exit());
