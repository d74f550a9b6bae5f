import type { Decision, Limiter } from '@spillway/core';
import {
  type AddressSource,
  andThen,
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

/** Koa clears every header when it handles an error, then sets those that the error carries. */
function keepHeaders(ctx: Limited, error: unknown): never {
  if (error instanceof Error) {
    const headers = Object.fromEntries(ctx[VERDICT]?.headers ?? []);
    Reflect.set(error, 'headers', { ...(error as { headers?: object }).headers, ...headers });
  }
  throw error;
}

/** The status is final only once every middleware has run, so this waits for the response to end. */
function finishLater({ res }: Context, finish: NonNullable<Verdict['finish']>, leftEarly: boolean): void {
  if (leftEarly) finish(false);
  else res.once('close', () => finish(res.writableFinished));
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
    ctx[VERDICT] = verdict;
    ctx.state.rateLimit = decision;
    if (!res.headersSent) for (const [name, value] of verdict.headers) res.setHeader(name, value);
    if (refusal && res.headersSent) return undefined;

    const onError = (error: unknown): never => keepHeaders(ctx, error);
    if (!refusal) {
      const handled = next().catch(onError);
      return finish ? handled.finally(() => finishLater(ctx, finish, res.closed)) : handled;
    }
    ctx.status = refusal.status;
    if (onRefused && decision && refusal.status === 429)
      return (async () => onRefused(ctx, decision))().catch(onError);
    ctx.set('Content-Type', PROBLEM_JSON);
    ctx.body = refusal.body;
    return undefined;
  }

  const middleware = (ctx: Limited, next: Next): unknown =>
    andThen(gate.check(ctx, undefined, ctx[VERDICT]), (verdict) => answer(ctx, next, verdict));

  return Object.assign(middleware as Middleware, { limiter: gate.limiter });
}
