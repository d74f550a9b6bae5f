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
import { responseFor } from './thrown';

/** A function as `store` is called once, in the first request, with a Worker's bindings as `env`. */
export type RateLimitOptions<Env = unknown, Name extends string = string> = HttpLimiterOptions<
  [request: Request],
  Name,
  (request: Request, env: Env) => Store,
  [request: Request, response: Response]
> & {
  /** Returns a response in place of the default 429. The limit headers are added to it. */
  onRefused?:
    | ((
        request: Request,
        decision: Decision,
        client: Client,
      ) => Response | undefined | Promise<Response | undefined>)
    | undefined;
};

/** A handler returns nothing to let the request go on, or after it has upgraded it. */
// biome-ignore lint/suspicious/noConfusingVoidType: a function with no return statement gives void.
type Returned = Response | undefined | void;

export interface RateLimitWrapper<Name extends string = string> {
  /** Gives a handler that takes the same arguments, and runs `handler` only for a request within the limit. */
  <
    Incoming extends Request = Request,
    Rest extends unknown[] = unknown[],
    Answer extends Returned = Response,
  >(
    handler: (request: Incoming, ...rest: Rest) => Answer | Promise<Answer>,
  ): (request: Incoming, ...rest: Rest) => Promise<Response | Exclude<Answer, Response>>;
  limiter: Limiter<Name>;
  /** Where the request's keys stand under every limit. It charges nothing, and calls no `cost` callback. */
  peek(request: Request, ...rest: unknown[]): Promise<DecisionOf<Name>>;
  /** This wrapper's decision on a request that is being handled. */
  decisionOf(request: Request): DecisionOf<Name> | undefined;
}

/** While a request is in progress, it holds the arguments that the runtime passed after it. */
const CALL: unique symbol = Symbol.for('spillway.call');
type Called = Request & { [CALL]?: { readonly rest: readonly unknown[] } };

type Lifetime = { waitUntil?(work: Promise<unknown>): void } | undefined;

const restOf = (request: Called): readonly unknown[] => request[CALL]?.rest ?? [];

const adapter: HttpAdapter<Request> = {
  callbacks: ['onRefused'],
  shedUntil: 'status',
  peer: (request) => webPeer(request, restOf(request)[0]),
  hasLeft: (request) => webHasLeft(restOf(request)[0]),
  header: (request, name) => request.headers.get(name),
  state: (request: Called) => request[CALL] ?? {},
  signal: (request) => webSignal(request, restOf(request)[0]),
  waitUntil: (request, work) => (restOf(request).at(-1) as Lifetime)?.waitUntil?.(work),
};

/** Keeps the runtime's arguments on the request while `work` runs, unless an outer wrapper already does. */
function during<T>(request: Called, rest: readonly unknown[], work: () => Promise<T>): Promise<T> {
  if (request[CALL]) return work();
  Reflect.set(request, CALL, { rest });
  // A program may send the same Request again, and is then charged again.
  return work().finally(() => Reflect.set(request, CALL, undefined));
}

/**
 * Rate limiting for any handler that takes a `Request` and returns a `Response`.
 *
 * @example
 * const limited = rateLimit({ limit: 100, window: '1m' });
 * export const GET = limited(() => new Response('Hello'));
 */
export function rateLimit<Env = unknown, Name extends string = string>(
  options: RateLimitOptions<Env, Name>,
): RateLimitWrapper<Name> {
  const { onRefused, store } = (options ?? {}) as typeof options & { store?: unknown };
  const makeStore =
    typeof store === 'function' && ((request: Request) => store(request, restOf(request)[0] as Env));
  const http = createHttpLimiter<Request, undefined, Name>(
    makeStore ? { ...options, store: makeStore } : options,
    adapter,
  );

  /** Runs the handler for an admitted request. */
  async function handle(request: Request, result: HttpResult, run: () => unknown): Promise<unknown> {
    let returned: unknown;
    try {
      returned = await run();
    } catch (error) {
      await result.onStatus?.(true, responseFor(error));
      result.onEnd?.();
      throw error;
    }
    if (result.onStatus || result.onEnd) {
      const env = restOf(request)[0];
      returned = await afterWebHandler(http, result, { request, env, returned, passesResponse: true });
    }
    return isResponse(returned) ? withHeaders(returned, result) : returned;
  }

  async function answer(request: Request, run: () => unknown): Promise<unknown> {
    const pending = http.check(request);
    const result = pending instanceof Promise ? await pending : pending;
    if (!result) return run();
    const { decision, refusal } = result;
    if (!refusal) return handle(request, result, run);
    const own = decision && refusal.status === 429 && (await onRefused?.(request, decision, result.client));
    if (isResponse(own)) return withHeaders(own, result);
    const { status, contentType, body } = refusal;
    return withHeaders(new Response(body, { status, headers: { 'Content-Type': contentType } }), result);
  }

  function limited(handler: (request: Request, ...rest: unknown[]) => unknown): typeof handler {
    return (request, ...rest) =>
      during(request, rest, () => answer(request, () => handler(request, ...rest)));
  }

  const peek = (request: Request, ...rest: unknown[]): Promise<DecisionOf<Name>> =>
    during(request, rest, () => http.peek(request));
  const decisionOf = (request: Request): DecisionOf<Name> | undefined => http.decisionOf(request);
  return Object.assign(limited as RateLimitWrapper<Name>, { limiter: http.limiter, peek, decisionOf });
}
