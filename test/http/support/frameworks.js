// Each framework behind one shape, so that a test is written once:
//   view(...callbackArguments)  the request as { header(name), status, decision }
//   refusal(write)              an onRefused that answers with the text that `write(decision)` gives
//   cors, deadline(passed)      outer middlewares: one sets a header, the other answers 504 once `passed` resolves
//   listener(app)               a Node request listener. `app.handler(view)` gives the status; the body is the decision
import { rateLimit as forExpress } from 'spillway/express';
import { rateLimit as forHono } from 'spillway/hono';
import { rateLimit as forKoa } from 'spillway/koa';

const ALLOW_ORIGIN = ['Access-Control-Allow-Origin', '*'];

function onExpress({ default: express }) {
  const view = (req, res) => ({
    header: (name) => req.get(name),
    status: res.statusCode,
    decision: req.rateLimit,
  });
  return {
    family: 'express',
    rateLimit: forExpress,
    view,
    refusal: (write) => async (_req, res, _next, decision) => res.send(await write(decision)),
    cors(_req, res, next) {
      res.set(...ALLOW_ORIGIN);
      next();
    },
    deadline: (passed) => (_req, res, next) => {
      passed.then(() => res.headersSent || res.sendStatus(504));
      next();
    },
    listener({ middlewares, handler, onError, configure }) {
      const app = express();
      configure?.(app);
      app.use(...middlewares, async (req, res, next) => {
        try {
          res.status((await handler(view(req, res))) ?? 200).json(req.rateLimit ?? null);
        } catch (error) {
          next(error);
        }
      });
      return app.use((error, _req, res, _next) => {
        onError(error);
        res.sendStatus(500);
      });
    },
  };
}

function onKoa({ default: Koa }) {
  const view = (ctx) => ({
    header: (name) => ctx.headers[name],
    status: ctx.status,
    decision: ctx.state.rateLimit,
  });
  return {
    family: 'koa',
    rateLimit: forKoa,
    view,
    refusal: (write) => async (ctx, decision) => {
      ctx.body = await write(decision);
    },
    cors(ctx, next) {
      ctx.set(...ALLOW_ORIGIN);
      return next();
    },
    deadline: (passed) => (ctx, next) =>
      new Promise((resolve, reject) => {
        next().then(resolve, (error) => reject(error) ?? ctx.app.emit('error', error));
        passed.then(() => {
          ctx.status = 504;
          resolve();
        });
      }),
    listener({ middlewares, handler, onError, configure }) {
      const app = new Koa().on('error', onError);
      configure?.(app);
      for (const middleware of middlewares) app.use(middleware);
      app.use(async (ctx) => {
        ctx.status = (await handler(view(ctx))) ?? 200;
        ctx.body = JSON.stringify(ctx.state.rateLimit ?? null);
      });
      return app.callback();
    },
  };
}

function onHono({ Hono }, { getRequestListener }) {
  const view = (c) => ({
    header: (name) => c.req.header(name),
    status: c.finalized ? c.res.status : undefined,
    decision: c.get('rateLimit'),
  });
  return {
    family: 'hono',
    Hono,
    rateLimit: forHono,
    view,
    refusal: (write) => async (c, decision) => c.text(await write(decision)),
    cors(c, next) {
      c.header(...ALLOW_ORIGIN);
      return next();
    },
    deadline: (passed) => (c, next) => Promise.race([next(), passed.then(() => c.body(null, 504))]),
    listener({ middlewares, handler, onError }) {
      const app = new Hono().use(...middlewares);
      app.all('*', async (c) => {
        const answer = await handler(view(c));
        return typeof answer === 'object' ? answer : c.json(c.get('rateLimit') ?? null, answer ?? 200);
      });
      app.onError((error, c) => {
        onError(error);
        return c.body(null, 500);
      });
      return getRequestListener(app.fetch);
    },
  };
}

const LOADERS = {
  'Express 4': async () => onExpress(await import('express4')),
  'Express 5': async () => onExpress(await import('express')),
  'Koa 2': async () => onKoa(await import('koa2')),
  'Koa 3': async () => onKoa(await import('koa')),
  'Hono 4': async () => onHono(await import('hono'), await import('@hono/node-server')),
  'Hono 5': async () => onHono(await import('hono5'), await import('hono5-node-server')),
};

/** Hono 5 needs a newer Node, on which hono5.test.ts runs the suite again. */
export const FRAMEWORK_NAMES = process.env.SPILLWAY_TEST_FRAMEWORK
  ? [process.env.SPILLWAY_TEST_FRAMEWORK]
  : Object.keys(LOADERS).filter((name) => name !== 'Hono 5');

export async function loadFramework(name) {
  return { name, ...(await LOADERS[name]()) };
}
