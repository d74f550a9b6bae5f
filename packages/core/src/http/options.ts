import type { Key } from '../limiter/keys';
import type { Limiter } from '../limiter/limiter';
import type { CommonOptions, LimitOptions, OneOrSeveral } from '../limiter/options';
import type { Duration } from '../support/checks';
import type { TrustProxy } from './client-address';
import type { HeaderFormat } from './headers';

/** A callback that gets the framework's own request or context, and may be async. */
type FromRequest<Args extends unknown[], T> = (...args: Args) => T | PromiseLike<T>;

type RequestKey<Args extends unknown[]> = FromRequest<Args, Key | null | undefined>;
type RequestLimit<Args extends unknown[]> = LimitOptions<
  number | FromRequest<Args, number>,
  Duration | FromRequest<Args, Duration>
>;

interface RequestOptions<Args extends unknown[]> {
  /** Who is counted. When it gives nothing, the client address is. */
  key?: RequestKey<Args>;
  /** The permits that a request takes. Default 1. */
  cost?: number | FromRequest<Args, number>;
  /** Leaves a request out altogether. */
  skip?: FromRequest<Args, boolean>;
  /** Runs after the response. The charge is refunded if it gives false. */
  countIf?: FromRequest<Args, boolean>;
  /** Which proxies may name the client. Default: the framework's own setting. */
  trustProxy?: TrustProxy;
  /** The prefix length by which IPv6 clients are counted. Default 56. */
  ipv6Subnet?: number;
  /** Default `['draft-8', 'legacy']`. */
  headers?: HeaderFormat | readonly HeaderFormat[] | false;
  /** Answers 503 while this many requests are in progress. */
  shed?: { maxInFlight: number };
}

/** Either the options of a limiter of the middleware's own, or a `limiter` to share. */
export type MiddlewareOptions<Args extends unknown[], Common = CommonOptions> = RequestOptions<Args> &
  (
    | (Common & { limiter?: never } & OneOrSeveral<
          RequestLimit<Args>,
          RequestLimit<Args> & { key?: RequestKey<Args> }
        >)
    | { limiter: Limiter }
  );

export const REQUEST_OPTIONS: readonly string[] = [
  ...['limiter', 'key', 'cost', 'skip', 'countIf'],
  ...['trustProxy', 'ipv6Subnet', 'headers', 'onRefused', 'shed'],
];
