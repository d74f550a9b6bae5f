import { StoreClient } from '../remote/client';
import { report } from '../stats/meter';
import { Publisher } from '../stats/publisher';
import { Recorder, type Stats } from '../stats/recorder';
import { EVERY_KEY } from '../store/controls';
import { MemoryStore } from '../store/memory';
import { combine } from '../strategies/decision';
import { MemoryCounter } from '../strategies/local';
import type { Counter, Decision, LimiterDecision, Owner, Requests } from '../strategies/model';
import { SharedCounter } from '../strategies/shared';
import type { Signal } from '../support/abort';
import {
  checkOptions,
  type Duration,
  durationMs,
  invalid,
  OptionError,
  wholeNumber,
} from '../support/checks';
import { type Host, systemHost } from '../support/host';
import { warnOnce } from '../support/logger';
import { all, andThen, type Maybe } from '../support/maybe';
import { readOverride, spentFor } from './arguments';
import { checkDecision, keepSlot, refund, release, settle } from './charges';
import { type Block, changeBlock, listBlocks, override } from './controls';
import { decide, overridden, peek } from './decide';
import { describe } from './describe';
import { type Key, shownKey } from './keys';
import { type Limit, VARIABLES } from './limit';
import { callOnDecision } from './on-decision';
import { LIMITER_OPTIONS, type LimiterOptions, readSettings, type Settings } from './options';
import { Queue } from './queue';
import { chargesFor, requestsFor, spellingsOf } from './requests';
import {
  type ConsumeOptions,
  type Limiter,
  type OverrideOptions,
  type PerLimit,
  RateLimitError,
  type RuleOptions,
  type WaitOptions,
} from './types';

const CONSUME_OPTIONS = ['cost', ...VARIABLES];
const WAIT_OPTIONS = [...CONSUME_OPTIONS, 'maxWait', 'signal'];
/** Each held request keeps a connection open, and perhaps a body in memory. */
const MOST_HELD = 1000;

/** Marks a limiter. `instanceof` would not know one from the other of the ESM and CommonJS builds. */
export const LIMITER: unique symbol = Symbol.for('spillway.limiter');

/** Checks each call's arguments, makes permit requests of them, and has `decide` do the rest. */
export class RateLimiter implements Limiter, Owner {
  readonly [LIMITER] = true;
  readonly settings: Settings;
  readonly id: string;
  readonly limits: readonly Limit[];
  readonly ipv6Subnet: number;
  readonly counter: Counter;
  readonly recorder: Recorder;
  readonly hasSlots: boolean;
  /** Warns of each topic once. */
  readonly warn: (topic: string, message: string) => void;
  isClosed = false;
  readonly #host: Host;
  readonly #queue: Queue;
  readonly #stopReporting: (() => void) | undefined;

  constructor(settings: Settings, host: Host) {
    const { id, name, limits, store, strategy, logger, shadow, meter } = settings;
    this.settings = settings;
    this.id = id;
    this.limits = limits;
    this.ipv6Subnet = settings.ipv6Subnet;
    this.warn = warnOnce(logger);
    this.#host = host;
    this.#queue = new Queue(
      host,
      limits.map((limit) => limit.id),
    );
    this.hasSlots = limits.some(({ holdMs }) => holdMs);
    const recorder = new Recorder(host);
    const keepMs = Math.max(...limits.map(({ anyRule }) => anyRule.windowMs));
    const publisher = settings.stats
      ? new Publisher(describe(settings), { shadow, keepMs }, recorder, host)
      : undefined;
    this.recorder = recorder;
    this.counter =
      store.shared && !strategy.shareOf
        ? new SharedCounter(StoreClient.of(store, host), { ...settings, recorder, publisher })
        : new MemoryCounter(store.shared ? new MemoryStore(host.wallTime) : store, host, strategy.shareOf);
    for (const limit of limits) limit.attach(this);
    this.#stopReporting = meter && report(meter, name, recorder);
  }

  // Not async: returning the store's promise from an async function would cost two more turns.
  consume(key: Key, options?: ConsumeOptions<string>): Promise<Decision> {
    try {
      if (options !== undefined) checkOptions('consume', options, CONSUME_OPTIONS);
      return Promise.resolve(this.decide(requestsFor(this.settings, key, options)));
    } catch (error) {
      return Promise.reject(error);
    }
  }

  async peek(key: Key, options: ConsumeOptions<string> = {}): Promise<Decision> {
    checkOptions('peek', options, CONSUME_OPTIONS);
    return peek(requestsFor(this.settings, key, options));
  }

  async wait(key: Key, options: WaitOptions<string> = {}): Promise<Decision> {
    checkOptions('wait', options, WAIT_OPTIONS);
    const { maxWait, signal } = options;
    if (signal !== undefined && !(signal instanceof AbortSignal))
      throw invalid('signal', 'an AbortSignal', signal);
    const maxWaitMs = maxWait === undefined ? Infinity : durationMs('maxWait', maxWait, 0);
    return this.#waitFor(requestsFor(this.settings, key, options), maxWaitMs, signal);
  }

  async run<T>(
    key: Key,
    work: (decision: Decision) => T | PromiseLike<T>,
    options?: WaitOptions<string>,
  ): Promise<T> {
    if (typeof work !== 'function') throw invalid('work', 'a function', work);
    const decision = await this.wait(key, options);
    if (!decision.allowed) throw new RateLimitError(this.settings.name, decision);
    try {
      return await work(decision);
    } finally {
      await this.release(decision);
    }
  }

  async refund(decision: Decision, amount?: number): Promise<void> {
    await refund(checkDecision(decision), amount === undefined ? Infinity : wholeNumber('amount', amount, 0));
  }

  async settle(decision: Decision | undefined, cost: PerLimit<number>): Promise<void> {
    if (decision === undefined) return;
    const { parts, allowed, wouldRefuse } = checkDecision(decision);
    const costs = parts.map(({ request }) => spentFor(request.limit, cost));
    if (allowed && !wouldRefuse)
      await all(parts.map((part, i) => costs[i] !== undefined && settle(part, costs[i])));
  }

  async charge(key: Key, cost: PerLimit<number>, options: RuleOptions<string> = {}): Promise<void> {
    checkOptions('charge', options, VARIABLES);
    const charges = chargesFor(this.settings, key, cost, options);
    this.enter();
    for (const request of charges) request.rule = overridden(request);
    const counted = charges.filter(({ rule }) => rule.limit < Infinity);
    await Promise.all(counted.map((request) => this.counter.charge(request).stored));
  }

  async release(decision: Decision): Promise<void> {
    await release(checkDecision(decision));
  }

  async reset(key: Key): Promise<void> {
    await this.#onKey(key, (stored) => changeBlock(this, stored, 'reset'));
  }

  async block(key: Key, duration: Duration): Promise<void> {
    const forMs = durationMs('duration', duration, 0);
    if (forMs === 0) return this.unblock(key);
    await this.#onKey(key, (stored) => changeBlock(this, stored, 'block', forMs));
  }

  async unblock(key: Key): Promise<void> {
    await this.#onKey(key, (stored) => changeBlock(this, stored, 'unblock'));
  }

  async blocks(): Promise<Block[]> {
    this.enter();
    return listBlocks(this);
  }

  async override(key: Key, options: OverrideOptions | null): Promise<void> {
    await this.#onKey(key, (stored) => this.#override(stored, options));
  }

  async overrideAll(options: OverrideOptions | null): Promise<void> {
    this.enter();
    return this.#override(EVERY_KEY, options);
  }

  async clear(): Promise<void> {
    const { counter, limits } = this;
    if (!counter.clear)
      throw new OptionError('clear', 'is for a limiter in memory; on a shared store, reset each key');
    const ids = limits.map(({ id }) => id);
    for (const id of ids) counter.clear(id);
    counter.controls.clear([this.id, ...ids]);
    this.#queue.wake(undefined, Infinity);
  }

  stats(): Stats {
    return this.recorder.stats(undefined, shownKey);
  }

  async close(): Promise<void> {
    if (this.isClosed) return;
    this.isClosed = true;
    this.#queue.dismiss(new Error(`spillway: limiter "${this.settings.name}" was closed`));
    this.#stopReporting?.();
    await this.counter.close?.();
  }

  /** `decide`, and then `onDecision`. */
  decide(requests: Requests): Maybe<LimiterDecision> {
    return this.#withOnDecision(decide(requests));
  }

  /**
   * Holds a request under `maxWait`. When too many are held, it passes only if its key has room now. Once `signal`
   * aborts it is not charged, and there is no decision.
   */
  async hold(requests: Requests, maxWaitMs: number, signal: Signal): Promise<LimiterDecision | undefined> {
    try {
      return await this.#waitFor(requests, this.#queue.size < MOST_HELD ? maxWaitMs : 0, signal);
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    }
  }

  #waitFor(requests: Requests, maxWaitMs: number, signal?: Signal): Promise<LimiterDecision> {
    this.enter();
    if (signal?.aborted) throw signal.reason;
    const queue = this.settings.sharesQueue ? this.#queue : new Queue(this.#host);
    const answer = this.settings.shadow ? decide(requests) : queue.join(requests, maxWaitMs, signal);
    return Promise.resolve(this.#withOnDecision(answer));
  }

  enter(): void {
    if (this.isClosed) throw new Error(`spillway: limiter "${this.settings.name}" is closed`);
    this.counter.member?.wake();
  }

  wake(key: string, most = Infinity): void {
    this.#queue.wake(key, most);
  }

  conclude(made: LimiterDecision): LimiterDecision {
    const { hasParts, shadow, stats } = this.settings;
    const decision = hasParts && !made.limits ? combine([made]) : made;
    if (decision.allowed && this.hasSlots)
      for (const part of decision.parts) keepSlot(part, this.#host, this);
    if (shadow && !decision.allowed)
      Object.assign(decision, { allowed: true, retryAfterMs: 0, wouldRefuse: true });
    if (stats && !decision.request.isPeek) this.recorder.recordDecision(decision.request.key, decision);
    return decision;
  }

  /** A batch is answered in one caller's async context. This calls `onDecision` in each caller's own. */
  #withOnDecision(answer: Maybe<LimiterDecision>): Maybe<LimiterDecision> {
    const { onDecision } = this.settings;
    return onDecision ? andThen(answer, callOnDecision.bind(undefined, this, onDecision)) : answer;
  }

  #onKey(key: Key, act: (stored: string) => Promise<void>): Promise<unknown> {
    const spellings = spellingsOf(this.settings, key);
    this.enter();
    return Promise.all(spellings.map(act));
  }

  async #override(key: string, options: OverrideOptions | null): Promise<void> {
    if (options === null) await override(this, key, 0);
    else await override(this, key, ...readOverride(this.limits, options));
    this.#queue.wake(undefined, Infinity);
  }
}

export function createLimiterOn(host: Host, options: LimiterOptions): RateLimiter {
  checkOptions('createLimiter', options, LIMITER_OPTIONS);
  return new RateLimiter(readSettings(options, host), host);
}

/**
 * Makes a limiter. It starts no timer and does no I/O until it is used.
 *
 * @example
 * const logins = createLimiter({ name: 'login', limit: 5, window: '15m', store });
 * const { allowed, retryAfterMs } = await logins.consume(accountId);
 */
export function createLimiter<Name extends string = string>(options: LimiterOptions<Name>): Limiter<Name> {
  return createLimiterOn(systemHost, options as LimiterOptions) as unknown as Limiter<Name>;
}
