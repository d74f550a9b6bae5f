import type { Decision, DecisionOf, Limiter, Store } from '@spillway/core';
import {
  afterWebHandler,
  type Client,
  createHttpLimiter,
  type HttpAdapter,
  type HttpLimiterOptions,
  type HttpResult,
  isResponse,
  webHasLeft,
  webPeer,
  webSignal,
  withHeaders,
} from '@spillway/core/http';
import type { Context, Env, MiddlewareHandler, Next } from 'hono';

declare module 'hono' {
  interface ContextVariableMap {
    /** The decision of the latest `rateLimit` middleware. */
    rateLimit: Decision | undefined;
  }
}

/** A function as `store` is called once, in the first request: on Workers, bindings exist only there. */
export type RateLimitOptions<E extends Env = Env, Name extends string = string> = HttpLimiterOptions<
  [c: Context<E>],
  Name,
  (c: Context<E>) => Store
> & {
  /** Returns a 429 in place of the default. The status and the limit headers are already set. */
  onRefused?:
    | ((
        c: Context<E>,
        decision: Decision,
        client: Client,
      ) => Response | undefined | Promise<Response | undefined>)
    | undefined;
  /** Where the client's address comes from, on a runtime other than Node, Bun, Deno, Workers or Lambda. */
  getConnInfo?: ((c: Context<E>) => { remote: { address?: string | undefined } }) | undefined;
};

export type RateLimitMiddleware<E extends Env = Env, Name extends string = string> = MiddlewareHandler<E> & {
  limiter: Limiter<Name>;
  /** Where the request's keys stand under every limit. It charges nothing, and calls no `cost` callback. */
  peek(c: Context): Promise<DecisionOf<Name>>;
  /** This middleware's own decision on a request that has been through it. */
  decisionOf(c: Context): DecisionOf<Name> | undefined;
};

const adapter: HttpAdapter<Context> = {
  callbacks: ['onRefused', 'getConnInfo'],
  shedUntil: 'status',
  peer: (c) => webPeer(c.req.raw, c.env),
  hasLeft: (c) => webHasLeft(c.env),
  header: (c, name) => c.req.header(name),
  state: (c) => c,
  signal: (c) => webSignal(c.req.raw, c.env),
  waitUntil(c, work) {
    try {
      c.executionCtx.waitUntil(work);
    } catch {
      // Hono throws where there is no execution context.
    }
  },
};

function replaceResponse(c: Context, response: Response | undefined): void {
  if (!response || response === c.res) return;
  // Hono would otherwise make a copy, and put the old response's headers on it.
  c.res = undefined;
  c.res = response;
}

/** Runs after the handler, whose own Response would drop headers that were set before. */
function writeHeaders(c: Context, result: HttpResult): void {
  replaceResponse(c, withHeaders(c.res, result));
}

/**
 * Rate limiting for Hono 4 and 5, on any runtime.
 *
 * @example
 * app.use(rateLimit({ limit: 100, window: '1m' }));
 */
export function rateLimit<E extends Env = Env, Name extends string = string>(
  options: RateLimitOptions<E, Name>,
): RateLimitMiddleware<E, Name> {
  const { onRefused, getConnInfo } = options ?? {};
  const peer = getConnInfo ? (c: Context) => getConnInfo(c).remote.address : adapter.peer;
  const http = createHttpLimiter<Context, undefined, Name>(options, { ...adapter, peer });

  async function middleware(c: Context, next: Next): Promise<void> {
    const pending = http.check(c);
    const result = pending instanceof Promise ? await pending : pending;
    if (!result) return next();

    const { decision, refusal } = result;
    if (!result.shadow || !c.get('rateLimit')) c.set('rateLimit', decision);
    let own: unknown;
    if (onRefused && decision && refusal?.status === 429) {
      c.status(refusal.status);
      writeHeaders(c, result);
      own = await onRefused(c, decision, result.client);
    }
    if (refusal) {
      c.res = isResponse(own)
        ? own
        : c.body(refusal.body, refusal.status, { 'Content-Type': refusal.contentType });
    } else {
      try {
        await next();
      } finally {
        if (result.onStatus || result.onEnd) await follow(c, result);
      }
    }
    if (c.finalized && isResponse(c.res)) writeHeaders(c, result);
  }

  async function follow(c: Context, result: HttpResult): Promise<void> {
    const returned = c.finalized ? c.res : undefined;
    replaceResponse(c, await afterWebHandler(http, result, { request: c.req.raw, env: c.env, returned }));
  }

  const peek = (c: Context): Promise<DecisionOf<Name>> => http.peek(c);
  const decisionOf = (c: Context): DecisionOf<Name> | undefined => http.decisionOf(c);
  return Object.assign(middleware, { limiter: http.limiter, peek, decisionOf });
}
