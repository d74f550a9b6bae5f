import { readPriority } from '../limiter/arguments';
import { holdsSlots, release } from '../limiter/charges';
import { peek } from '../limiter/decide';
import { callOnDecision } from '../limiter/hooks';
import { readIpv6Subnet } from '../limiter/keys';
import type { RateLimiter } from '../limiter/limiter';
import type { Settings } from '../limiter/settings';
import type { Store } from '../store/contract';
import type { Decision, LimiterDecision, Requests } from '../strategies/model';
import type { Signal } from '../support/abort';
import { durationMs } from '../support/checks';
import { onWorkers, systemHost, waitUntil } from '../support/host';
import { messageOf, warnOnce } from '../support/logger';
import { andThen, type Maybe } from '../support/maybe';
import { RangeSet } from '../support/ranges';
import { type Client, ClientAddress, type RequestClient } from './client-address';
import { hasLeft } from './endings';
import { holdSlots, readStatusCheck, type StatusCheck } from './follow-up';
import { type HeaderFormat, readFormats } from './headers';
import { checkInput, type Input, limiterFor, onlySheds, readFixedPriority } from './input';
import { LateStore } from './late-store';
import { nodeAdapter } from './node';
import type { NodeRequest, NodeResponse } from './node-types';
import { type GateState, TIMED_PLACE } from './place';
import { RebuildWatch } from './rebuilt';
import { type Callback, call, RequestReader } from './request-reader';
import { outageResult, Result, refusal, resultOf, withEarlierWaits } from './result';
import { Passage, readGate } from './shedding';
import type { HttpAdapter, HttpLimiter, HttpLimiterOptions } from './types';

const LATEST: unique symbol = Symbol.for('spillway.result');
type State = GateState & { [LATEST]?: Result };

/** What is read of a request on its way in. Later steps use this, since the socket may be gone by then. */
interface Visit<Request, Response> {
  readonly request: Request;
  readonly response: Response;
  readonly state: State;
  readonly client: RequestClient;
  /** Only where an option follows the request past its decision. */
  readonly signal: Signal;
  priority: number;
}

class RequestLimiter<Request, Response> implements HttpLimiter<Request, Response> {
  readonly limiter: RateLimiter;
  readonly warn: (topic: string, message: string) => void;
  readonly #settings: Settings;
  readonly #options: Input;
  readonly #adapter: HttpAdapter<Request, Response>;
  readonly #address: ClientAddress<Request>;
  readonly #reader: RequestReader;
  readonly #peekReader: RequestReader;
  readonly #formats: readonly HeaderFormat[];
  readonly #allow: RangeSet | undefined;
  readonly #deny: RangeSet | undefined;
  readonly #lateStore: LateStore | undefined;
  readonly #maxWaitMs: number | undefined;
  readonly #fixedPriority: number;
  readonly #statusCheck: StatusCheck | undefined;
  readonly #passage: Passage<Visit<Request, Response>> | undefined;
  readonly #followsRequests: boolean;
  #rebuildWatch: RebuildWatch | undefined;

  constructor(options: Input, adapter: HttpAdapter<Request, Response>) {
    checkInput(options, adapter.callbacks);
    const { allow, deny, store, trustProxy, proxyHeader, maxWait } = options;
    const gate = readGate(options.shed, systemHost);
    const ipv6Subnet = readIpv6Subnet(options.ipv6Subnet ?? options.limiter?.ipv6Subnet);
    const maxWaitMs = maxWait === undefined ? undefined : durationMs('maxWait', maxWait, 0);
    const needsClient = !onlySheds(options) || allow !== undefined || deny !== undefined;
    const warn = (topic: string, message: string): void => void (needsClient && this.warn(topic, message));
    this.#options = { ...options };
    this.#adapter = adapter;
    this.#fixedPriority = readFixedPriority(options);
    this.#formats = readFormats(options.headers);
    this.#allow = allow === undefined ? undefined : new RangeSet('allow', allow);
    this.#deny = deny === undefined ? undefined : new RangeSet('deny', deny);
    this.#address = new ClientAddress(adapter, trustProxy, ipv6Subnet, warn, proxyHeader);
    this.#lateStore = typeof store === 'function' && adapter.waitUntil ? new LateStore() : undefined;

    this.limiter = limiterFor({ ...options, store: this.#lateStore ?? store });
    this.#settings = this.limiter.settings;
    this.#reader = new RequestReader(this.limiter, options, ipv6Subnet);
    this.#peekReader = new RequestReader(this.limiter, options, ipv6Subnet, false);
    this.#statusCheck = readStatusCheck(this.limiter, options);
    this.#maxWaitMs = this.#settings.shadow ? undefined : maxWaitMs;
    this.warn = warnOnce(this.#settings.logger);
    if (gate && !this.#settings.shadow) {
      this.#passage = new Passage(gate, {
        until: adapter.shedUntil,
        decide: (visit) => this.#read(visit),
        turnAway: (visit) => this.#shed(visit),
      });
    }
    this.#followsRequests = Boolean(
      this.#statusCheck || this.#maxWaitMs !== undefined || this.limiter.hasSlots || this.#passage,
    );
    if (!options.limiter && !this.#settings.store.shared) this.#rebuildWatch = new RebuildWatch();
  }

  check(request: Request, response: Response): Maybe<Result | undefined> {
    const state = this.#adapter.state(request, response);
    const own = this.#ownResult(state);
    if (own && !own.refusal && !own.isCancelled) return undefined;
    this.#rebuildWatch?.noteRequest();
    this.#startUp(request, response);
    if (this.#settings.shadow) return this.#checkInShadow(request, response, state);
    return this.#applyFilters(request, response, state);
  }

  async peek(request: Request, response: Response): Promise<Decision> {
    this.#startUp(request, response);
    const client = this.#address.read(request);
    return peek(await this.#peekReader.read({ request, response, client }));
  }

  decisionOf(request: Request, response: Response): Decision | undefined {
    return this.#ownResult(this.#adapter.state(request, response))?.decision;
  }

  clientOf(request: Request): Client {
    return this.#address.read(request);
  }

  #ownResult(state: State): Result | undefined {
    let result = state[LATEST];
    while (result && result.owner !== this) result = result.earlier;
    return result;
  }

  /** Does inside a request what a Worker cannot do outside one. */
  #startUp(request: Request, response: Response): void {
    const makeStore = this.#options.store as unknown as Callback;
    this.#lateStore?.provide(
      () => call(makeStore, { request, response, client: this.#address.read(request) }) as Store,
    );
    const { member } = this.limiter.counter;
    const upkeep = member?.client.upkeep(member);
    if (upkeep) this.#waitUntil(request, upkeep);
    if (onWorkers && !this.#settings.store.shared) {
      const problem = 'the memory store counts per isolate on Workers, so each has its own limit. Set store';
      this.warn('isolate', problem);
    }
  }

  #waitUntil(request: Request, work: Promise<unknown>): void {
    this.#adapter.waitUntil?.(request, work);
    waitUntil(work);
  }

  /** A limit on trial changes no response, not even by failing. */
  #checkInShadow(request: Request, response: Response, state: State): Maybe<Result | undefined> {
    const leaveOut = (error: unknown): undefined => {
      this.warn('shadow', `shadow limiter "${this.#settings.name}" left a request out: ${messageOf(error)}`);
    };
    try {
      const result = this.#applyFilters(request, response, state);
      return result instanceof Promise ? result.catch(leaveOut) : result;
    } catch (error) {
      return leaveOut(error);
    }
  }

  /** Reads the request, and applies `deny`, `allow` and `skip`, in that order. */
  #applyFilters(request: Request, response: Response, state: State): Maybe<Result | undefined> {
    const client = this.#address.read(request);
    const signal = (this.#followsRequests ? this.#adapter.signal(request, response) : undefined) as Signal;
    const visit: Visit<Request, Response> = {
      request,
      response,
      state,
      client,
      signal,
      priority: this.#fixedPriority,
    };
    const address = (this.#allow || this.#deny) && client.ip;
    if (client.isNeededButLost) return this.#turnAwayUnknown(visit);
    if (address && this.#deny?.has(address)) return this.#turnAway(visit, 403);
    if (address && this.#allow?.has(address)) return undefined;
    const { skip } = this.#options;
    if (!skip) return this.#prioritize(visit);
    return andThen(call(skip, visit), (isSkipped) => {
      if (client.isNeededButLost) return this.#turnAwayUnknown(visit);
      return isSkipped ? undefined : this.#prioritize(visit);
    });
  }

  #prioritize(visit: Visit<Request, Response>): Maybe<Result | undefined> {
    const { priority } = this.#options;
    if (typeof priority !== 'function') return this.#shedOrRead(visit);
    return andThen(call(priority as Callback, visit), (value) => {
      visit.priority = readPriority(value);
      return this.#shedOrRead(visit);
    });
  }

  /** The gate comes before the other callbacks, to spare their work. */
  #shedOrRead(visit: Visit<Request, Response>): Maybe<Result | undefined> {
    const answer = this.#passage ? this.#passage.enter(visit) : this.#read(visit);
    const place = visit.state[TIMED_PLACE];
    if (!place || (!this.#passage && this.#maxWaitMs === undefined)) return answer;
    // A request that waited for its decision has stepped out of the gates that time it.
    return andThen(answer, (result) =>
      !result || result.refusal
        ? result
        : andThen(place.stepIn(), (isIn) => (isIn ? result : this.#shed(visit))),
    );
  }

  /** What any middleware has charged for the request is given back. */
  #shed(visit: Visit<Request, Response>): Result | undefined {
    if (!visit.signal.aborted) this.limiter.recordShed();
    for (let result = visit.state[LATEST]; result; result = result.earlier) result.cancel();
    return this.#turnAway(visit, 503);
  }

  #read(visit: Visit<Request, Response>): Maybe<Result | undefined> {
    return andThen(this.#reader.read(visit), (requests) => this.#decide(visit, requests));
  }

  #decide(visit: Visit<Request, Response>, requests: Requests): Maybe<Result | undefined> {
    if (visit.client.isNeededButLost) return this.#turnAwayUnknown(visit);
    if (this.#maxWaitMs === undefined)
      return andThen(this.limiter.decide(requests), (decision) => this.#buildResult(visit, decision));
    const { signal, priority } = visit;
    const place = visit.state[TIMED_PLACE];
    // Nobody reads the refusal of a request that has left, but it keeps the handler from running.
    return this.limiter
      .hold(requests, this.#maxWaitMs, { signal, priority, onHeld: place?.stepOut.bind(place) })
      .then((decision) => (decision ? this.#buildResult(visit, decision) : this.#turnAway(visit, 429)));
  }

  /** A client whose address is lost may be one that would be refused. One that is still there is the app's mistake. */
  #turnAwayUnknown(visit: Visit<Request, Response>): Result | undefined {
    if (!this.#adapter.signal(visit.request, visit.response).aborted) {
      this.warn(
        'lost',
        "a request's address could no longer be read. Put the limiter before any middleware that replaces or answers the request",
      );
    }
    return this.#turnAway(visit, 403);
  }

  /** A limit on trial leaves the request out instead. */
  #turnAway(visit: Visit<Request, Response>, status: 403 | 429 | 503): Result | undefined {
    if (this.#settings.shadow) return undefined;
    const violated = status === 503 ? [this.#settings.name] : undefined;
    return this.#attach(visit, new Result(undefined, visit.state[LATEST], refusal(status, violated)));
  }

  #buildResult(visit: Visit<Request, Response>, decision: LimiterDecision): Maybe<Result> {
    const settings = this.#settings;
    const earlier = visit.state[LATEST];
    const result = settings.shadow
      ? new Result(decision, earlier)
      : (outageResult(decision, earlier) ?? resultOf(decision, this.#formats, earlier));
    this.#attach(visit, result);
    if (this.#rebuildWatch?.noteDecision(decision, settings.logger) === false) this.#rebuildWatch = undefined;
    const { limiter: shared, onDecision } = this.#options;
    if (shared && onDecision) callOnDecision(shared, onDecision, decision);

    if (!result.refusal && this.limiter.hasSlots) this.#refuseIfLeft(visit, decision, result);
    if (!result.refusal && this.#followsRequests) this.#follow(visit, decision, result);
    return earlier && result.refusal?.status === 429 ? withEarlierWaits(result) : result;
  }

  /** No slot is spent on a client that has already left. */
  #refuseIfLeft(
    { request, signal }: Visit<Request, Response>,
    decision: LimiterDecision,
    result: Result,
  ): void {
    if (result.shadow || !hasLeft(signal) || !holdsSlots(decision)) return;
    this.#waitUntil(request, Promise.resolve(release(decision)));
    result.refusal = refusal(429);
  }

  /** Asks the adapter for the status and the end only if something waits for them. */
  #follow(visit: Visit<Request, Response>, decision: LimiterDecision, result: Result): void {
    const { request, signal } = visit;
    if (this.#statusCheck) result.onStatus = this.#onStatus.bind(this, visit, decision);
    if (!this.limiter.hasSlots) return;
    const ends: (() => void)[] = [];
    this.#waitUntil(request, holdSlots(decision, signal, ends));
    if (ends.length > 0) result.onEnd = callEach.bind(undefined, ends);
  }

  #attach({ state, client }: Visit<Request, Response>, result: Result): Result {
    result.owner = this;
    result.client = client;
    result.shadow = this.#settings.shadow;
    state[LATEST] = result;
    return result;
  }

  #onStatus(
    { request, response, client, signal, state }: Visit<Request, Response>,
    decision: LimiterDecision,
    hasStatus: boolean,
    produced: unknown = response,
  ): Promise<void> | undefined {
    // A client that leaves early keeps its charge, or hanging up would be a way to try passwords for free.
    if (!this.#statusCheck || !hasStatus || hasLeft(signal)) return undefined;
    const ask = (callback: Callback): Maybe<unknown> =>
      call(callback, { request, response: produced, client });
    return this.#statusCheck(decision, ask, !state[LATEST]?.refusal);
  }
}

function callEach(calls: readonly (() => void)[]): void {
  for (const each of calls) each();
}

/**
 * Makes the part of a middleware that is the same in every framework. With no adapter, it reads Node's requests.
 *
 * @example
 * const upgrades = createHttpLimiter({ limit: 10, window: '1m' });
 * const result = await upgrades.check(request);
 */
export function createHttpLimiter<Request extends NodeRequest = NodeRequest, Name extends string = string>(
  options: HttpLimiterOptions<[request: Request], Name>,
): HttpLimiter<Request, NodeResponse | undefined, Name>;
export function createHttpLimiter<
  Request extends NodeRequest,
  Response extends NodeResponse,
  Name extends string = string,
>(
  options: HttpLimiterOptions<[request: Request, response: Response], Name>,
): HttpLimiter<Request, Response, Name>;
export function createHttpLimiter<Request, Response = undefined, Name extends string = string>(
  options: object,
  adapter: HttpAdapter<Request, Response>,
): HttpLimiter<Request, Response, Name>;
export function createHttpLimiter(
  options: object,
  adapter: HttpAdapter<never, never> = nodeAdapter,
): HttpLimiter<never, never> {
  return new RequestLimiter(options as Input, adapter);
}
