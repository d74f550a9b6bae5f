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
import type { NextFunction, Request, RequestHandler, Response } from 'express';

declare global {
  namespace Express {
    interface Request {
      /** The decision of the latest `rateLimit` middleware. */
      rateLimit?: Decision;
    }
  }
}

export type RateLimitOptions = MiddlewareOptions<[req: Request, res: Response]> & {
  /** Writes a refusal in place of the default body. The status and the limit headers are already set. */
  onRefused?: (req: Request, res: Response, next: NextFunction, decision: Decision) => unknown;
};

/** Express gives each request a shape of its own, so a new property is dear there, and cheap on `res.locals`. */
type Locals = { [VERDICT]?: Verdict };

const source: AddressSource<Request> = {
  peer: (req) => req.socket.remoteAddress,
  forwardedFor: (req) => req.headers['x-forwarded-for'] as string | undefined,
  trust: ({ app }) => {
    const setting = app?.get('trust proxy');
    return !setting || typeof setting === 'number' ? setting : app.get('trust proxy fn');
  },
};

/**
 * Rate limiting for Express 4 and 5.
 *
 * @example
 * app.use(rateLimit({ limit: 100, window: '1m' }));
 */
export function rateLimit(options: RateLimitOptions): RequestHandler & { limiter: Limiter } {
  const gate = new Gate<Request, Response>(options, source);
  const { onRefused } = options;

  /** Returns whether the request goes on. */
  function answer(req: Request, res: Response, next: NextFunction, verdict: Verdict | undefined): boolean {
    if (!verdict) return true;
    const { decision, refusal, finish } = verdict;
    req.rateLimit = decision;
    if (finish) finishWith(res, req.socket, finish);
    // Something else answered while the store was being asked.
    if (res.headersSent) return !refusal && !res.writableEnded;
    verdict.writeHeaders(res);
    if (!refusal) return true;

    res.statusCode = refusal.status;
    if (onRefused && decision && refusal.status === 429) {
      Promise.resolve(onRefused(req, res, next, decision)).catch((error) => fail(next, error));
    } else {
      res.setHeader('Content-Type', PROBLEM_JSON).end(refusal.body);
    }
    return false;
  }

  function middleware(req: Request, res: Response, next: NextFunction): void {
    const locals = res.locals as Locals;
    const proceed = (verdict: Verdict | undefined): undefined => {
      if (verdict) locals[VERDICT] = verdict;
      if (answer(req, res, next, verdict)) next();
    };
    try {
      // Express 4 ignores a rejected promise.
      andThen(gate.check(req, res, locals[VERDICT]), proceed)?.catch((error) => fail(next, error));
    } catch (error) {
      fail(next, error);
    }
  }

  return Object.assign(middleware, { limiter: gate.limiter });
}

/** To Express, `next(undefined)` and `next('route')` are no errors, and would let the request through. */
function fail(next: NextFunction, error: unknown): void {
  next(
    typeof error === 'object' && error !== null
      ? error
      : new Error(`spillway: a callback failed with ${error}`),
  );
}
