import { costFor } from '../limiter/arguments';
import { type Key, mappable, storedKey } from '../limiter/keys';
import { type Limit, VARIABLES, type Variables } from '../limiter/limit';
import type { RateLimiter } from '../limiter/limiter';
import type { Rule } from '../store/contract';
import { PermitRequest } from '../strategies/model';
import { invalid, optionalFunction } from '../support/checks';
import { fromUser, type Maybe } from '../support/maybe';
import type { Client, RequestClient } from './client-address';

/** A user's function. It gets the request, the response if there is one, and the client. */
export type Callback = (...args: unknown[]) => unknown;

/** What a callback is given. */
export interface Arguments {
  readonly request: unknown;
  readonly response: unknown;
  readonly client: RequestClient;
}

export function call(callback: Callback, { request, response, client }: Arguments): Maybe<unknown> {
  return fromUser(response === undefined ? callback(request, client) : callback(request, response, client));
}

/** Where a value comes from: the callbacks' results, or the options themselves. */
type Read<T = unknown> = (results: readonly unknown[]) => T;

interface LimitReader {
  readonly limit: Limit;
  readonly key: Read;
  readonly mapKey: ((key: Key) => Key) | undefined;
  readonly rule: Read<Rule>;
  readonly cost: Read<number>;
}

const NO_RESULTS: readonly unknown[] = [];

function isNothing(key: unknown): boolean {
  return key === undefined || key === null || key === '';
}

function meansClient(client: RequestClient, key: unknown): boolean {
  if (isNothing(key)) return true;
  if (typeof key === 'string') return client.isOwnIpv6(key);
  return typeof key === 'object' && 'address' in (key as object) && isNothing((key as Client).address);
}

/** Reads what a request asks of a limiter. Every callback has run, and is checked, before anything is charged. */
export class RequestReader {
  readonly #callbacks: Callback[] = [];
  readonly #ipv6Subnet: number;
  readonly #limits: readonly LimitReader[];

  /** With `callsCosts` false, a cost that is a callback counts as 1, and the callback never runs. */
  constructor(
    limiter: RateLimiter,
    options: { key?: unknown; cost?: unknown },
    ipv6Subnet: number,
    callsCosts = true,
  ) {
    const costOf = (cost: unknown): unknown => (typeof cost === 'function' && !callsCosts ? 1 : cost);
    const key = this.#reader(optionalFunction('key', options.key));
    const common = costOf(options.cost);
    const readCommon = this.#reader(common, 'cost');
    // The entries of a limiter from createLimiter map one key to another, and never see a request.
    const { perRequest } = limiter.settings;
    this.#ipv6Subnet = ipv6Subnet;
    this.#limits = limiter.limits.map((limit) => ({
      limit,
      rule: this.#ruleReader(limit),
      key: perRequest && limit.input.key ? this.#reader(limit.input.key) : key,
      mapKey: perRequest ? undefined : (limit.input.key as LimitReader['mapKey']),
      cost: this.#costReader(limit, common, readCommon, costOf(limit.input.cost)),
    }));
  }

  read(args: Arguments): Maybe<PermitRequest[]> {
    return this.#callbacks.length === 0 ? this.#requests(args.client, NO_RESULTS) : this.#readFrom(args, []);
  }

  /** A callback runs once a request, however many options share it. With `requiredAs`, it must give a value. */
  #reader(option: unknown, requiredAs?: string): Read {
    if (typeof option !== 'function') return () => option;
    if (!this.#callbacks.includes(option as Callback)) this.#callbacks.push(option as Callback);
    const index = this.#callbacks.indexOf(option as Callback);
    return (results) => {
      const value = results[index];
      if (requiredAs && (value === undefined || typeof value === 'function'))
        throw invalid(requiredAs, 'returned by its callback', value);
      return value;
    };
  }

  #ruleReader(limit: Limit): Read<Rule> {
    const { fixed, input, path, holdMs } = limit;
    if (fixed) return () => fixed;
    const reads = VARIABLES.filter((option) => typeof input[option] === 'function').map((option) => {
      const hasDefault = option === 'timeZone' || option === 'resetsOn';
      const name = path + (holdMs ? 'concurrent' : option);
      return { option, read: this.#reader(input[option], hasDefault ? undefined : name) };
    });
    if (reads.length === 1 && reads[0].option === 'limit')
      return (results) => limit.ruleOf(reads[0].read(results) as number);
    return (results) => {
      const values: Variables = {};
      for (const { option, read } of reads) values[option] = read(results);
      return limit.rule(values);
    };
  }

  #costReader(limit: Limit, common: unknown, readCommon: Read, own: unknown): Read<number> {
    const constant = (cost: unknown): unknown => (typeof cost === 'function' ? 1 : cost);
    // This also checks, at construction, the costs that are no callbacks.
    const fixed = costFor(limit, constant(common), constant(own));
    if (typeof common !== 'function' && typeof own !== 'function') return () => fixed;
    const readOwn = this.#reader(own, `${limit.path}cost`);
    return (results) => costFor(limit, readCommon(results), readOwn(results));
  }

  /** Runs the callbacks one after another, so that one that throws leaves no other's rejection unhandled. */
  #readFrom(args: Arguments, results: unknown[]): Maybe<PermitRequest[]> {
    while (results.length < this.#callbacks.length) {
      const result = call(this.#callbacks[results.length], args);
      if (result instanceof Promise) return result.then((value) => this.#readFrom(args, [...results, value]));
      results.push(result);
    }
    return this.#requests(args.client, results);
  }

  #requests(client: RequestClient, results: readonly unknown[]): PermitRequest[] {
    return this.#limits.map(({ limit, key: readKey, mapKey, rule, cost }) => {
      const key = readKey(results);
      const subject = this.#stored(client, key);
      const stored = mapKey ? this.#stored(client, mapKey(mappable(key as Key, subject))) : subject;
      return new PermitRequest(limit, rule(results), stored, cost(results), subject, client);
    });
  }

  #stored(client: RequestClient, key: unknown): string {
    return meansClient(client, key) ? client.key : storedKey(key, this.#ipv6Subnet);
  }
}
