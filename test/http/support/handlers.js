// What handlers do, in each framework's own words. Each takes the framework's arguments and then `pause`, which a
// stream awaits after its first chunk. `NODE_OF` finds Node's request and response among those arguments.
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';

const BODILESS = [204, 205, 304];
const perStatus = (make) => Object.fromEntries(BODILESS.map((status) => [`status ${status}`, make(status)]));

async function* chunks(pause) {
  yield Buffer.from('first');
  await pause();
  yield Buffer.from('last');
}
const stream = (pause) => Readable.from(chunks(pause));

function fail() {
  throw Object.assign(new Error('broken'), { stack: 'broken' });
}

/** Each makes Node clear `req.socket`. */
export const GIVING_UP = {
  async 'stops reading'(req) {
    for await (const _ of req) break;
  },
  'fails to spool': (req) =>
    pipeline(req, async (source) => {
      for await (const _ of source) fail();
    }).catch(() => {}),
};

const perGivingUp = (answer) =>
  Object.fromEntries(Object.entries(GIVING_UP).map(([name, giveUp]) => [name, answer(giveUp)]));

/** For a handler that writes to Node's own response. */
const RAW = {
  'ends bare': (res) => res.end(),
  'writes its head': (res) => res.writeHead(201, { 'X-Own': 'yes' }).end('made'),
  'writes its length': (res) => res.setHeader('Content-Length', 2).write('ok', () => res.end()),
  'ends twice': (res) =>
    res
      .end('once')
      .on('error', () => {})
      .end(),
  'pipes a stream': (res, pause) => void pipeline(stream(pause), res).catch(() => {}),
  'destroys the request after answering': (res) => res.end('bye').req.destroy(),
  'destroys the response': (res) => res.destroy(),
};

const raw = (adapt) => Object.fromEntries(Object.entries(RAW).map(([name, write]) => [name, adapt(write)]));

const express = {
  answers: (_req, res) => res.json({ ok: true }),
  streams: (_req, res, pause) => stream(pause).pipe(res),
  throws: fail,
  'throws after answering': (_req, res) => fail(res.json({ ok: true })),
  'throws after answering twice': (_req, res) => res.status(401).send('no').status(200).send('yes'),
  'returns nothing': () => {},
  ...perStatus((status) => (_req, res) => res.status(status).send('dropped')),
  ...perGivingUp((giveUp) => (req, res) => giveUp(req).then(() => res.sendStatus(413))),
  ...raw((write) => (_req, res, pause) => write(res, pause)),
};

const koa = {
  answers: (ctx) => (ctx.body = { ok: true }),
  streams: (ctx, _next, pause) => (ctx.body = stream(pause)),
  throws: fail,
  'throws after answering': (ctx) => fail(ctx.res.end('early')),
  'answers twice': (ctx) => (ctx.body = ctx.res.end('early') && 'late'),
  'returns nothing': () => {},
  ...perStatus((status) => (ctx) => Object.assign(ctx, { body: 'dropped', status })),
  ...perGivingUp((giveUp) => (ctx) => giveUp(ctx.req).then(() => (ctx.status = 413))),
  ...raw((write) => (ctx, _next, pause) => write(Object.assign(ctx, { respond: false }).res, pause)),
};

const fastify = {
  answers: () => ({ ok: true }),
  streams: (_request, _reply, pause) => stream(pause),
  throws: fail,
  'throws after answering': (_request, reply) => fail(reply.send('early')),
  'answers twice': (_request, reply) => reply.code(401).send('no') && 'yes',
  'returns nothing': () => {},
  ...perStatus((status) => (_request, reply) => void reply.code(status).send()),
  ...perGivingUp((giveUp) => (request, reply) => giveUp(request.raw).then(() => void reply.code(413).send())),
  ...raw((write) => (_request, reply, pause) => void write(reply.hijack().raw, pause)),
};

const web = {
  answers: () => Response.json({ ok: true }),
  'answers with text': () => new Response('text'),
  redirects: () => Response.redirect('http://localhost/elsewhere'),
  streams: (_request, _env, pause) => new Response(ReadableStream.from(chunks(pause))),
  throws: fail,
  'returns nothing': () => {},
  ...perStatus((status) => () => new Response(null, { status })),
  ...perGivingUp(
    (giveUp) => (_request, env) => giveUp(env.incoming).then(() => new Response(null, { status: 413 })),
  ),
};

export const HANDLERS = { express, koa, fastify, hono: web, fetch: web };

export const NODE_OF = {
  express: (req, res) => ({ req, res }),
  koa: ({ req, res }) => ({ req, res }),
  fastify: (request, reply) => ({ req: request.raw, res: reply.raw }),
  hono: (_request, { incoming, outgoing }) => ({ req: incoming, res: outgoing }),
  fetch: (_request, { incoming, outgoing }) => ({ req: incoming, res: outgoing }),
};
