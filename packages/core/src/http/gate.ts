import { Engine } from '../limiter/engine';
import { readIpv6Subnet } from '../limiter/keys';
import { EngineLimiter } from '../limiter/limiter';
import { LIMITER_OPTIONS, type LimiterInput, readSettings } from '../limiter/options';
import type { Ruling } from '../strategies/decision';
import { checkOptions, invalid, OptionError, optionalFunction, wholeNumber } from '../support/checks';
import { systemHost } from '../support/host';
import { messageOf, warnOnce } from '../support/logger';
import { andThen, fromUser, type Maybe } from '../support/maybe';
import { ClaimReader } from './claims';
import { type AddressSource, ClientAddress } from './client-address';
import { type HeaderFormat, readFormats } from './headers';
import { REQUEST_OPTIONS } from './options';
import { denial, silent, unavailable, type Verdict, verdictOf } from './verdict';

/** Where an adapter keeps a request's latest verdict, for the next middleware to build on. */
export const VERDICT: unique symbol = Symbol.for('spillway.verdict');

type Test<Request, Response> = (request: Request, response: Response) => unknown;

interface GateInput<Request, Response> extends LimiterInput {
  limiter?: unknown;
  cost?: unknown;
  skip?: Test<Request, Response>;
  countIf?: Test<Request, Response>;
  onRefused?: unknown;
  trustProxy?: unknown;
  ipv6Subnet?: unknown;
  headers?: unknown;
  shed?: { maxInFlight?: unknown };
}

/** The prefix length by which the middlewares that share a limiter count IPv6 clients. */
const sharedSubnets = new WeakMap<EngineLimiter, number>();

function ownLimiter(options: GateInput<never, never>, ipv6Subnet: number): EngineLimiter {
  const settings = readSettings(options, systemHost, true);
  const byAddress = !options.key && settings.limits.some((limit) => !limit.input.key);
  return new EngineLimiter(new Engine(settings, systemHost, { ipv6Subnet, byAddress }), true);
}

function sharedLimiter(options: GateInput<never, never>): EngineLimiter {
  const { limiter } = options;
  if (!(limiter instanceof EngineLimiter)) throw invalid('limiter', 'the result of createLimiter()', limiter);
  const stray = LIMITER_OPTIONS.find((option) => options[option as 'name'] !== undefined);
  if (stray) throw new OptionError(stray, 'cannot stand beside limiter; give it to createLimiter');
  return limiter;
}

/** So that `{ address }` means to a limiter what it means to each of its middlewares. */
function agreeOnSubnet(limiter: EngineLimiter, ipv6Subnet: number): void {
  const agreed = sharedSubnets.get(limiter) ?? ipv6Subnet;
  if (agreed !== ipv6Subnet)
    throw invalid('ipv6Subnet', `${agreed} wherever this limiter is used`, ipv6Subnet);
  sharedSubnets.set(limiter, ipv6Subnet);
  limiter.engine.addressing = { ...limiter.engine.addressing, ipv6Subnet };
}

function readMaxInFlight(shed: GateInput<never, never>['shed']): number {
  if (shed === undefined) return Infinity;
  checkOptions('shed', shed, ['maxInFlight'], 'shed.');
  if (systemHost.isolated) {
    throw new OptionError('shed', 'cannot work on this runtime: a cancelled request never frees its place');
  }
  return wholeNumber('shed.maxInFlight', shed.maxInFlight, 1);
}

/** Everything that a middleware does, but for reading the request and writing the response. */
export class Gate<Request, Response = undefined> {
  readonly limiter: EngineLimiter;
  readonly warn: (topic: string, message: string) => void;
  readonly #engine: Engine;
  readonly #claims: ClaimReader<Request, Response>;
  readonly #formats: readonly HeaderFormat[];
  readonly #skip: Test<Request, Response> | undefined;
  readonly #countIf: Test<Request, Response> | undefined;
  readonly #maxInFlight: number;
  #inFlight = 0;

  /** `ownOptions` are those that the adapter reads itself. */
  constructor(input: object, source: AddressSource<Request>, ownOptions: readonly string[] = []) {
    checkOptions('rateLimit', input, [...LIMITER_OPTIONS, ...REQUEST_OPTIONS, ...ownOptions]);
    const options = input as GateInput<Request, Response>;
    optionalFunction('onRefused', options.onRefused);
    this.#skip = optionalFunction('skip', options.skip);
    this.#countIf = optionalFunction('countIf', options.countIf);
    this.#formats = readFormats(options.headers);
    const maxInFlight = readMaxInFlight(options.shed);
    const ipv6Subnet = readIpv6Subnet(options.ipv6Subnet);
    const warn: Gate<Request>['warn'] = (topic, message) => this.warn(topic, message);
    const address = new ClientAddress(source, options.trustProxy, ipv6Subnet, warn);

    this.limiter = options.limiter === undefined ? ownLimiter(options, ipv6Subnet) : sharedLimiter(options);
    this.#engine = this.limiter.engine;
    const { shadow, logger } = this.#engine.settings;
    this.#maxInFlight = shadow ? Infinity : maxInFlight;
    this.warn = warnOnce(logger);
    this.#claims = new ClaimReader(this.limiter, options, address);
    agreeOnSubnet(this.limiter, ipv6Subnet);
  }

  /** Gives no verdict on a request that is left out. Throws or rejects with a callback's error. */
  check(request: Request, response: Response, earlier: Verdict | undefined): Maybe<Verdict | undefined> {
    if (this.#engine.settings.shadow) return this.#checkInShadow(request, response, earlier);
    return this.#unlessSkipped(request, response, earlier);
  }

  /** A limit on trial changes no response, not even by failing. */
  #checkInShadow(request: Request, response: Response, earlier?: Verdict): Maybe<Verdict | undefined> {
    const leaveOut = (error: unknown): undefined => {
      const { name } = this.#engine.settings;
      this.warn('shadow', `shadow limiter "${name}" left a request out: ${messageOf(error)}`);
    };
    try {
      const verdict = this.#unlessSkipped(request, response, earlier);
      return verdict instanceof Promise ? verdict.catch(leaveOut) : verdict;
    } catch (error) {
      return leaveOut(error);
    }
  }

  #unlessSkipped(request: Request, response: Response, earlier?: Verdict): Maybe<Verdict | undefined> {
    if (!this.#skip) return this.#admit(request, response, earlier);
    return andThen(fromUser(this.#skip(request, response)), (skip) =>
      skip ? undefined : this.#admit(request, response, earlier),
    );
  }

  #admit(request: Request, response: Response, earlier?: Verdict): Maybe<Verdict> {
    const { name } = this.#engine.settings;
    // Asked before the callbacks, to spare their work, and after them, since they may have waited.
    if (this.#inFlight >= this.#maxInFlight) return unavailable(name, undefined, earlier);
    return andThen(this.#claims.read(request, response), (claims) => {
      if (this.#inFlight >= this.#maxInFlight) return unavailable(name, undefined, earlier);
      const answer = this.#engine.decide(claims);
      this.#inFlight++;
      return andThen(answer, (decision) => this.#verdictOn(decision, request, response, earlier));
    });
  }

  #verdictOn(decision: Ruling, request: Request, response: Response, earlier?: Verdict): Verdict {
    const { settings } = this.#engine;
    const verdict = settings.shadow
      ? silent(decision, earlier)
      : (denial(settings, decision, earlier) ?? verdictOf(decision, this.#formats, earlier));
    if (verdict.refusal || (!this.#countIf && this.#maxInFlight === Infinity)) this.#inFlight--;
    // Not a function literal: V8 puts one that is assigned to a property in the old generation, request and all.
    else verdict.finish = this.#finish.bind(this, request, response, decision);
    return verdict;
  }

  /** A client that leaves early keeps its charge, or hanging up would be a way to try passwords for free. */
  #finish(
    request: Request,
    response: Response,
    decision: Ruling,
    completed: boolean,
  ): Promise<void> | undefined {
    this.#inFlight--;
    return this.#countIf && completed
      ? this.#refundUnless(this.#countIf, request, response, decision)
      : undefined;
  }

  async #refundUnless(
    countIf: Test<Request, Response>,
    request: Request,
    response: Response,
    decision: Ruling,
  ): Promise<void> {
    try {
      await andThen(fromUser(countIf(request, response)), (counts) =>
        counts ? undefined : decision.refund(Infinity),
      );
    } catch (error) {
      this.#engine.settings.logger.error(`countIf failed, so the charge is kept: ${messageOf(error)}`);
    }
  }
}
