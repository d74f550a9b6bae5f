import { type Key, storedKey } from '../limiter/keys';
import type { Limit } from '../limiter/limit';
import type { EngineLimiter } from '../limiter/limiter';
import { operation } from '../store/contract';
import type { Claim } from '../strategies/decision';
import { invalid, optionalFunction, wholeNumber } from '../support/checks';
import { andThen, fromUser, type Maybe } from '../support/maybe';
import type { ClientAddress } from './client-address';

type Callback<Request, Response> = (request: Request, response: Response) => unknown;

/** Where an option's value comes from: a place among the callbacks' results, or the option itself. */
type Read = (results: readonly unknown[]) => unknown;

const NO_RESULTS: readonly unknown[] = [];

function isNothing(key: unknown): boolean {
  return key === undefined || key === null || key === '';
}

/** Turns a request into claims. Every callback has run, and its result is checked, before anything is charged. */
export class ClaimReader<Request, Response> {
  readonly #callbacks: Callback<Request, Response>[] = [];
  readonly #address: ClientAddress<Request>;
  readonly #limiter: EngineLimiter;
  readonly #key: Read;
  readonly #cost: Read;
  readonly #limits: { limit: Limit; permits: Read; window: Read; key?: Read; mapKey?: (key: Key) => Key }[];

  constructor(
    limiter: EngineLimiter,
    options: { key?: unknown; cost?: unknown },
    address: ClientAddress<Request>,
  ) {
    const { key, cost = 1 } = options;
    this.#limiter = limiter;
    this.#address = address;
    this.#key = this.#reader(optionalFunction('key', key));
    this.#cost = this.#reader(typeof cost === 'function' ? cost : wholeNumber('cost', cost, 0));
    this.#limits = limiter.engine.settings.limits.map((limit) => {
      const { input } = limit;
      const reads = { limit, permits: this.#reader(input.limit), window: this.#reader(input.window) };
      if (!input.key) return reads;
      // The entries of a limiter from createLimiter map one key to another, and never see a request.
      if (!limiter.perRequest) return { ...reads, mapKey: input.key as (key: Key) => Key };
      return { ...reads, key: this.#reader(input.key) };
    });
  }

  read(request: Request, response: Response): Maybe<Claim[]> {
    if (this.#callbacks.length === 0) return this.#claims(request, NO_RESULTS);
    return andThen(this.#call(request, response, []), (results) => this.#claims(request, results));
  }

  #reader(option: unknown): Read {
    if (typeof option !== 'function') return () => option;
    const index = this.#callbacks.push(option as Callback<Request, Response>) - 1;
    return (results) => results[index];
  }

  /** One after another, so that a callback that throws leaves no other's rejection unhandled. */
  #call(request: Request, response: Response, results: unknown[]): Maybe<unknown[]> {
    while (results.length < this.#callbacks.length) {
      const result = fromUser(this.#callbacks[results.length](request, response));
      if (result instanceof Promise)
        return result.then((value) => this.#call(request, response, [...results, value]));
      results.push(result);
    }
    return results;
  }

  #claims(request: Request, results: readonly unknown[]): Claim[] {
    const { ipv6Subnet } = this.#limiter.engine.addressing;
    const cost = wholeNumber('cost', this.#cost(results), 0);
    const commonKey = this.#key(results);
    return this.#limits.map(({ limit, permits, window, key: ownKey, mapKey }) => {
      let key = ownKey ? ownKey(results) : commonKey;
      if (mapKey)
        key = mapKey(isNothing(key) ? { address: this.#address.keyOf(request).slice(1) } : (key as Key));
      const stored = isNothing(key) ? this.#address.keyOf(request) : storedKey(key, ipv6Subnet);
      const rule =
        limit.fixed ?? limit.rule(given('limit', permits(results)), given('window', window(results)));
      return operation('take', rule, stored, cost, 1);
    });
  }
}

function given(option: string, value: unknown): unknown {
  if (value === undefined || typeof value === 'function')
    throw invalid(option, 'returned by its callback', value);
  return value;
}
