import type { Decision, Limiter, Store } from '@spillway/core';
import {
  type CommonOptions,
  Gate,
  type MiddlewareOptions,
  onWorkers,
  optionalFunction,
  PROBLEM_JSON,
  VERDICT,
  type Verdict,
} from '@spillway/core/internal';
import type { Context, Env, MiddlewareHandler, Next } from 'hono';
import { LateStore } from './late-store';
import { hasClientLeft, inBackground, peerAddress } from './runtime';

declare module 'hono' {
  interface ContextVariableMap {
    /** The decision of the latest `rateLimit` middleware. */
    rateLimit: Decision | undefined;
  }
}

interface HonoCommonOptions<E extends Env> extends Omit<CommonOptions, 'store'> {
  /** A function is called once, in the first request: on Workers, bindings exist only there. */
  store?: Store | ((c: Context<E>) => Store);
}

export type RateLimitOptions<E extends Env = Env> = MiddlewareOptions<
  [c: Context<E>],
  HonoCommonOptions<E>
> & {
  /** Returns a refusal in place of the default. The status and the limit headers are already set. */
  onRefused?: (c: Context<E>, decision: Decision) => Response | Promise<Response>;
  /** Where the client's address comes from, on a runtime other than Node, Bun, Deno or Workers. */
  getConnInfo?: (c: Context<E>) => { remote: { address?: string } };
};

/** Hono's types allow only names of the user's own as variables. */
type Variables = { get(key: symbol): Verdict | undefined; set(key: symbol, verdict: Verdict): void };

/** Runs after the handler, whose own Response would drop headers that were set before. */
function writeHeaders(c: Context, verdict: Verdict): void {
  const write = ({ headers }: Response): void =>
    verdict.writeHeaders({ setHeader: (name, value) => headers.set(name, value) });
  try {
    write(c.res);
  } catch {
    // A redirect or a fetched Response is immutable. So is the copy that c.header makes on node-server 1.
    c.res = new Response(c.res.body, c.res);
    write(c.res);
  }
}

/**
 * Rate limiting for Hono 4 and 5, on any runtime.
 *
 * @example
 * app.use(rateLimit({ limit: 100, window: '1m' }));
 */
export function rateLimit<E extends Env = Env>(
  options: RateLimitOptions<E>,
): MiddlewareHandler<E> & { limiter: Limiter } {
  const makeStore = (options as HonoCommonOptions<E> | undefined)?.store;
  const lateStore = typeof makeStore === 'function' ? new LateStore() : undefined;
  const getConnInfo = optionalFunction('getConnInfo', options?.getConnInfo);
  const source = {
    peer: getConnInfo ? (c: Context<E>) => getConnInfo(c).remote.address : peerAddress,
    forwardedFor: (c: Context<E>) => c.req.header('x-forwarded-for'),
  };
  const gate = new Gate<Context<E>>(lateStore ? { ...options, store: lateStore } : options, source, [
    'getConnInfo',
  ]);
  const { engine } = gate.limiter;
  const { onRefused, countIf } = options;

  async function middleware(c: Context<E>, next: Next): Promise<void> {
    if (typeof makeStore === 'function') lateStore?.provide(() => makeStore(c));
    if (engine.host.isolated) inBackground(c, engine.upkeep());
    if (onWorkers && !engine.settings.store.shared) {
      gate.warn(
        'isolate',
        'the memory store counts per isolate on Workers, so each has its own limit. Set store',
      );
    }
    const variables = c as unknown as Variables;
    const pending = gate.check(c, undefined, variables.get(VERDICT));
    const verdict = pending instanceof Promise ? await pending : pending;
    if (!verdict) return next();

    const { decision, refusal, finish } = verdict;
    variables.set(VERDICT, verdict);
    (c as Context).set('rateLimit', decision);
    if (onRefused && decision && refusal?.status === 429) {
      c.status(refusal.status);
      writeHeaders(c, verdict);
      c.res = await onRefused(c, decision);
    } else if (refusal) {
      c.res = c.body(refusal.body, refusal.status, { 'Content-Type': PROBLEM_JSON });
    } else {
      try {
        await next();
      } finally {
        // Only countIf cares whether the client left, and Deno prints a notice when that is asked.
        if (finish) inBackground(c, finish(c.finalized && !(countIf && hasClientLeft(c))));
      }
    }
    // A later middleware's headers include this one's.
    if (variables.get(VERDICT) === verdict && c.finalized) writeHeaders(c, verdict);
  }

  return Object.assign(middleware, { limiter: gate.limiter });
}
