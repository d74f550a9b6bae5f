import type { Key } from '../limiter/keys';
import type { CommonOptions, LimitOptions, NoLimit, OneOrSeveral } from '../limiter/options';
import type { Limiter, PerLimit } from '../limiter/types';
import type { DecisionOf } from '../strategies/model';
import type { Signal } from '../support/abort';
import type { Duration } from '../support/checks';
import type { Ranges } from '../support/ranges';
import type { AddressSource, Client } from './client-address';
import type { HeaderFormat } from './headers';
import type { TrustProxy } from './proxies';
import type { HttpResult } from './result';

/** Everything that a middleware does, but for reading the request and writing the response. */
export interface HttpLimiter<Request, Response = undefined, Name extends string = string> {
  readonly limiter: Limiter<Name>;
  /**
   * Charges a request. It gives nothing for one that is left out or that it has already admitted, and a
   * promise only if it must wait. It throws or rejects with a callback's error.
   */
  check(request: Request, response?: Response): HttpResult | undefined | Promise<HttpResult | undefined>;
  /** Where the request's keys stand under every limit. It charges nothing, and calls no `cost` callback. */
  peek(request: Request, response?: Response): Promise<DecisionOf<Name>>;
  /** This limiter's own decision on a request that it has checked. */
  decisionOf(request: Request, response?: Response): DecisionOf<Name> | undefined;
  /** The request's client, as a callback gets it. */
  clientOf(request: Request): Client;
  /** Logs a warning, once for each topic. */
  warn(topic: string, message: string): void;
}

/** How an `HttpLimiter` reads one framework's requests. */
export interface HttpAdapter<Request, Response = undefined> extends AddressSource<Request> {
  /** An object that lasts as long as the request, on which stacked limiters find each other's results. */
  state(request: Request, response: Response): object;
  /** A signal that aborts if the client leaves. It is asked for on the way in, and only if an option needs it. */
  signal(request: Request, response: Response): Signal;
  /** Keeps a Worker alive until `work` is done. An adapter that has it also accepts a function as `store`. */
  waitUntil?(request: Request, work: Promise<unknown>): void;
  /** When a request stops counting towards `shed`. Default `'end'`. */
  readonly shedUntil?: 'status' | 'end';
  /** The options that the adapter reads itself, all of which are functions. */
  readonly callbacks?: readonly string[];
}

/** A callback that gets the framework's own request or context, and may be async. */
type FromRequest<Args extends unknown[], T> = (...args: [...Args, client: Client]) => T | PromiseLike<T>;

type RequestKey<Args extends unknown[]> = FromRequest<
  Args,
  Key | { address: string | null | undefined } | null | undefined
>;
type RequestLimit<Args extends unknown[]> = LimitOptions<[...Args, client: Client]>;

/** An entry of a middleware's `limits`. */
export type HttpLimitEntry<Args extends unknown[], Handled extends unknown[] = Args> = RequestLimit<Args> & {
  /** Who is counted under this limit. Default: the middleware's `key`. */
  key?: RequestKey<Args> | undefined;
  /** The permits that a request takes under this limit. */
  cost?: number | FromRequest<Args, number> | undefined;
  /** Runs after the handler. If it gives true, this limit's count is cleared. */
  resetIf?: FromRequest<Handled, boolean> | undefined;
};

type Shed = boolean | { maxInFlight: number };

/** A middleware that only sheds needs no limit. */
type OnlyShed = { shed: Shed; limits?: undefined } & NoLimit;

interface RequestOptions<Args extends unknown[], Name extends string, Handled extends unknown[]> {
  /** Who is counted. When it gives nothing, the client address is. */
  key?: RequestKey<Args> | undefined;
  /** The permits that a request takes: one number, or a number for some limits by name. Default 1. */
  cost?: PerLimit<number, Name> | FromRequest<Args, PerLimit<number, Name>> | undefined;
  /** Leaves a request out altogether. */
  skip?: FromRequest<Args, boolean> | undefined;
  /** Runs after the handler. If it gives false, the charge is refunded. */
  countIf?: FromRequest<Handled, boolean> | undefined;
  /** Runs after the handler. If it gives true, the count is cleared. It lifts no block. */
  resetIf?: FromRequest<Handled, boolean> | undefined;
  /** Holds a request for up to this long until there is room. One that would wait longer is refused at once. */
  maxWait?: Duration | undefined;
  /** Client addresses and ranges that are never counted. */
  allow?: Ranges | undefined;
  /** Client addresses and ranges that always get 403, even if they are in `allow`. */
  deny?: Ranges | undefined;
  /** Which proxies may name the client. Default: the framework's own setting. */
  trustProxy?: TrustProxy | undefined;
  /** The header in which trusted proxies name the client. Default `'x-forwarded-for'`. */
  proxyHeader?: string | undefined;
  /** The prefix length by which IPv6 clients are counted. Default 56. */
  ipv6Subnet?: number | undefined;
  /** Default `['draft-8', 'legacy']`. */
  headers?: HeaderFormat | readonly HeaderFormat[] | false | undefined;
  /** Answers 503 while this process is overloaded or, with `maxInFlight`, while that many requests are in progress. */
  shed?: Shed | undefined;
  /** Lower ones are shed first, and higher ones go first under `maxWait`. `Infinity` is never shed. Default 0. */
  priority?: number | FromRequest<Args, number | null | undefined> | undefined;
}

/**
 * Either the options of a limiter of the middleware's own, or a `limiter` to share. Callbacks get `Args`, and
 * `countIf` and `resetIf` get `Handled`. `Name` is the names in `limits`. `LateStore` is the function that may
 * stand for `store`.
 */
export type HttpLimiterOptions<
  Args extends unknown[],
  Name extends string = string,
  LateStore = never,
  Handled extends unknown[] = Args,
> = RequestOptions<Args, NoInfer<Name>, Handled> &
  (
    | (Omit<CommonOptions<NoInfer<Name>>, 'store'> & {
        store?: CommonOptions['store'] | LateStore;
        limiter?: undefined;
      } & (OneOrSeveral<RequestLimit<Args>, HttpLimitEntry<Args, Handled>, Name> | OnlyShed))
    | ({ limiter: Limiter<Name> } & Pick<CommonOptions<NoInfer<Name>>, 'onDecision'>)
  );
