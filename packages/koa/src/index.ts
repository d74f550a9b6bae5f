import type { Decision, Limiter } from '@spillway/core';
import {
  type AddressSource,
  andThen,
  finishWith,
  Gate,
  type MiddlewareOptions,
  PROBLEM_JSON,
  VERDICT,
  type Verdict,
} from '@spillway/core/internal';
import type { Context, Middleware, Next } from 'koa';

declare module 'koa' {
  interface DefaultState {
    /** The decision of the latest `rateLimit` middleware. */
    rateLimit?: Decision;
  }
}

export type RateLimitOptions = MiddlewareOptions<[ctx: Context]> & {
  /** Writes a refusal in place of the default body. The status and the limit headers are already set. */
  onRefused?: (ctx: Context, decision: Decision) => unknown;
};

type Limited = Context & { [VERDICT]?: Verdict };

const source: AddressSource<Context> = {
  peer: (ctx) => ctx.req.socket.remoteAddress,
  forwardedFor: ({ app, req }) => req.headers[app.proxyIpHeader.toLowerCase()] as string | undefined,
  trust: ({ app }) => app.proxy && (app.maxIpsCount || true),
};

/**
 * Koa clears every header when it handles an error, then sets those that the error carries. The error
 * carries ours only for that moment, since an app may throw the same one in other requests.
 */
function keepingHeaders(ctx: Limited): Context['onerror'] {
  const { onerror } = ctx;
  return (error: Error & { headers?: object }) => {
    if (!(error instanceof Error)) return onerror.call(ctx, error);
    const { headers } = error;
    const ours: Record<string, string> = {};
    ctx[VERDICT]?.writeHeaders({ setHeader: (name, value) => Reflect.set(ours, name, value) });
    Reflect.set(error, 'headers', { ...ours, ...headers });
    onerror.call(ctx, error);
    Reflect.set(error, 'headers', headers);
  };
}

/**
 * Rate limiting for Koa 2 and 3.
 *
 * @example
 * app.use(rateLimit({ limit: 100, window: '1m' }));
 */
export function rateLimit(options: RateLimitOptions): Middleware & { limiter: Limiter } {
  const gate = new Gate<Context>(options, source);
  const { onRefused } = options;

  function answer(ctx: Limited, next: Next, verdict: Verdict | undefined): unknown {
    if (!verdict) return next();
    const { decision, refusal, finish } = verdict;
    const { res } = ctx;
    // Not a function literal: V8 puts one that is assigned to a property in the old generation, request and all.
    if (!ctx[VERDICT]) ctx.onerror = keepingHeaders(ctx);
    ctx[VERDICT] = verdict;
    ctx.state.rateLimit = decision;
    if (!res.headersSent) verdict.writeHeaders(res);
    // The status is final only once the outer middlewares have run too, so the response's end is awaited.
    if (finish) return next().finally(() => finishWith(res, ctx.req.socket, finish));
    if (!refusal) return next();
    // Something else answered while the store was being asked.
    if (res.headersSent) return undefined;

    ctx.status = refusal.status;
    if (onRefused && decision && refusal.status === 429) return onRefused(ctx, decision);
    ctx.set('Content-Type', PROBLEM_JSON);
    ctx.body = refusal.body;
    return undefined;
  }

  const middleware = (ctx: Limited, next: Next): unknown =>
    andThen(gate.check(ctx, undefined, ctx[VERDICT]), (verdict) => answer(ctx, next, verdict));

  return Object.assign(middleware as Middleware, { limiter: gate.limiter });
}
