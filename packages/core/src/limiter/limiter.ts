import { StoreClient } from '../remote/client';
import { registerMetrics } from '../stats/meter';
import { Publisher } from '../stats/publisher';
import { Recorder, type Stats } from '../stats/recorder';
import { EVERY_KEY } from '../store/controls';
import { MemoryStore, warnIfOneOfSeveral } from '../store/memory';
import { combine, fillPeriodAndSoft } from '../strategies/decision';
import { MemoryCounter } from '../strategies/local';
import type { Counter, Decision, LimiterDecision, Owner, Requests } from '../strategies/model';
import { SharedCounter } from '../strategies/shared';
import { checkOptions, type Duration, durationMs, invalid, OptionError } from '../support/checks';
import { type Host, systemHost } from '../support/host';
import { warnOnce } from '../support/logger';
import { andThen, type Maybe } from '../support/maybe';
import { Aliases } from './aliases';
import { readOverride, readPriority, refundFor, spentFor } from './arguments';
import { charge, checkAdjustable, keepSlot, refund, release, settle } from './charges';
import { type Block, changeBlock, listBlocks, override } from './controls';
import { decide, overridden, peek } from './decide';
import { describe } from './describe';
import { callHook, callOnDecision } from './hooks';
import { type Key, shownKey } from './keys';
import { type Limit, VARIABLES } from './limit';
import type { WaitingCall } from './line';
import type { LimiterOptions } from './options';
import { Queue } from './queue';
import { chargesFor, requestsFor, storedKeysOf } from './requests';
import { LIMITER_OPTIONS, readSettings, type Settings } from './settings';
import { closedError, OPEN, Shutdown, WAITING } from './shutdown';
import { afterWarnings, claimsIdOf, Thresholds } from './thresholds';
import {
  type CloseOptions,
  type ConsumeOptions,
  type Limiter,
  type OverrideOptions,
  type PerLimit,
  RateLimitError,
  type RuleOptions,
  type WaitOptions,
} from './types';

const CONSUME_OPTIONS = ['cost', ...VARIABLES];
const WAIT_OPTIONS = [...CONSUME_OPTIONS, 'maxWait', 'signal', 'priority'];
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
  readonly shutdown: Shutdown;
  readonly #host: Host;
  readonly #queue: Queue;
  readonly thresholds: Thresholds | undefined;
  readonly #hasPeriodOrSoft: boolean;
  readonly #stopReporting: (() => void) | undefined;

  constructor(settings: Settings, host: Host) {
    const { id, name, limits, store, strategy, logger, shadow, meter, onThreshold } = settings;
    this.settings = settings;
    this.id = id;
    this.limits = limits;
    this.ipv6Subnet = settings.ipv6Subnet;
    this.warn = warnOnce(logger);
    this.#host = host;
    this.shutdown = new Shutdown(host);
    this.#queue = new Queue(host, limits);
    this.hasSlots = limits.some(({ holdMs }) => holdMs);
    this.#hasPeriodOrSoft = limits.some(({ isSoft, anyRule }) => isSoft || anyRule.calendar);
    this.thresholds =
      onThreshold &&
      new Thresholds(host, this.shutdown, (event) => callHook(this, 'onThreshold', onThreshold, event));
    const recorder = new Recorder(host, this.#queue);
    const keepMs = Math.max(...limits.map(({ anyRule }) => anyRule.windowMs));
    const publisher = settings.stats
      ? new Publisher(describe(settings), { shadow, keepMs }, recorder, host)
      : undefined;
    const claim = settings.findsAliases ? new Aliases(settings) : undefined;
    if (!store.shared) claim?.claimIn(store);
    if (!store.shared && !strategy.shareOf) warnIfOneOfSeveral(host, logger);
    this.recorder = recorder;
    this.counter =
      store.shared && !strategy.shareOf
        ? new SharedCounter(StoreClient.of(store, host), { ...settings, recorder, publisher, claim })
        : new MemoryCounter(store.shared ? new MemoryStore(host.wallTime) : store, host, strategy.shareOf);
    for (const limit of limits) limit.attach(this);
    this.#stopReporting = meter && registerMetrics(meter, name, recorder);
  }

  // Not async, and nor is `wait`: returning the store's promise from an async function would cost two more microtasks.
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

  wait(key: Key, options: WaitOptions<string> = {}): Promise<Decision> {
    try {
      checkOptions('wait', options, WAIT_OPTIONS);
      const { maxWait, signal } = options;
      if (signal !== undefined && !(signal instanceof AbortSignal))
        throw invalid('signal', 'an AbortSignal', signal);
      const maxWaitMs = maxWait === undefined ? Infinity : durationMs('maxWait', maxWait, 0);
      const call = { signal, priority: readPriority(options.priority) };
      return this.#waitFor(requestsFor(this.settings, key, options), maxWaitMs, call);
    } catch (error) {
      return Promise.reject(error);
    }
  }

  async run<T>(
    key: Key,
    work: (decision: Decision) => T | PromiseLike<T>,
    options?: WaitOptions<string>,
  ): Promise<T> {
    if (typeof work !== 'function') throw invalid('work', 'a function', work);
    this.checkPhase(OPEN);
    let decision: Decision | undefined;
    this.shutdown.beginWork();
    try {
      decision = await this.wait(key, options);
      if (!decision.allowed) throw new RateLimitError(this.settings.name, decision);
      return await work(decision);
    } finally {
      if (decision?.allowed) await release(decision as LimiterDecision);
      this.shutdown.endWork();
    }
  }

  async refund(decision: Decision, amount?: PerLimit<number>): Promise<void> {
    const made = checkAdjustable(decision);
    await refund(
      made,
      amount === undefined ? undefined : made.parts.map(({ request }) => refundFor(request.limit, amount)),
    );
  }

  async settle(decision: Decision | undefined, cost: PerLimit<number>): Promise<void> {
    if (decision === undefined) return;
    const { parts, allowed, wouldRefuse } = checkAdjustable(decision);
    const costs = parts.map(({ request }) => spentFor(request.limit, cost));
    if (!allowed || wouldRefuse) return;
    const stored = parts.map((part, i) => costs[i] !== undefined && settle(part, costs[i]));
    for (const each of stored) await each;
  }

  async charge(key: Key, cost: PerLimit<number>, options: RuleOptions<string> = {}): Promise<void> {
    checkOptions('charge', options, VARIABLES);
    const charges = chargesFor(this.settings, key, cost, options);
    this.enter(WAITING);
    for (const request of charges) request.rule = overridden(request);
    const counted = charges.filter(({ rule }) => rule.limit < Infinity);
    await Promise.all(counted.map((request) => charge(request).stored));
  }

  async release(decision: Decision): Promise<void> {
    await release(checkAdjustable(decision));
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
    this.enter(WAITING);
    return listBlocks(this);
  }

  async override(key: Key, options: OverrideOptions | null): Promise<void> {
    await this.#onKey(key, (stored) => this.#override(stored, options));
  }

  async overrideAll(options: OverrideOptions | null): Promise<void> {
    this.enter(WAITING);
    return this.#override(EVERY_KEY, options);
  }

  async clear(): Promise<void> {
    const { counter, limits } = this;
    if (!counter.clear)
      throw new OptionError('clear', 'is for a limiter in memory; on a shared store, reset each key');
    const ids = limits.map(({ id }) => id);
    for (const id of [...ids, ...ids.map(claimsIdOf)]) counter.clear(id);
    this.thresholds?.clear();
    counter.controls.clear([this.id, ...ids]);
    this.#queue.wakeAll();
  }

  stats(): Stats {
    return this.recorder.stats(undefined, shownKey);
  }

  async close(options: CloseOptions = {}): Promise<void> {
    checkOptions('close', options, ['maxWait']);
    const { name, logger } = this.settings;
    const closed = this.shutdown.close(
      durationMs('maxWait', options.maxWait ?? '10s', 0),
      async (isWorkDone) => {
        if (!isWorkDone && this.settings.store.shared)
          logger.warn(
            `limiter "${name}" closes with work in progress, whose slots lapse and which can no longer settle`,
          );
        this.#stopReporting?.();
        await this.counter.close?.();
      },
    );
    this.#queue.rejectAll(closedError(name));
    await closed;
  }

  /** `decide`, and then `onDecision`. */
  decide(requests: Requests): Maybe<LimiterDecision> {
    const answer = decide(requests);
    if (this.hasSlots && answer instanceof Promise) {
      // The answer may hold a slot, so `close` must wait for it.
      this.shutdown.beginWork();
      answer.then(this.shutdown.endWork, this.shutdown.endWork);
    }
    return this.#withHooks(answer);
  }

  /**
   * Holds a request under `maxWait`. When too many are held, it passes only if its key has room now. Once its signal
   * aborts it is not charged, and there is no decision.
   */
  async hold(requests: Requests, maxWaitMs: number, call: WaitingCall): Promise<LimiterDecision | undefined> {
    try {
      return await this.#waitFor(requests, this.#queue.mayQueue(MOST_HELD, call) ? maxWaitMs : 0, call);
    } catch (error) {
      if (call.signal?.aborted) return undefined;
      throw error;
    }
  }

  #waitFor(requests: Requests, maxWaitMs: number, call: WaitingCall): Promise<LimiterDecision> {
    this.enter();
    if (call.signal?.aborted) throw call.signal.reason;
    // On an isolated host one request cannot wake another, so each call waits alone.
    const queue = this.#host.isolated ? new Queue(this.#host) : this.#queue;
    const answer = this.settings.shadow ? decide(requests) : queue.join(requests, maxWaitMs, call);
    return Promise.resolve(this.#withHooks(answer));
  }

  /** Counts a request that a middleware has shed. It starts the heartbeat, since no request may reach `decide`. */
  recordShed(): void {
    if (!this.settings.stats || this.shutdown.phase > OPEN) return;
    this.recorder.shed++;
    this.enter();
  }

  /** `latest` is the last phase that allows the call. Work that `close` waits for may still charge or block. */
  enter(latest: number = OPEN): void {
    this.checkPhase(latest);
    this.counter.member?.wake();
  }

  checkPhase(latest: number): void {
    if (this.shutdown.phase > latest) throw closedError(this.settings.name);
  }

  wake(key: string, most = Infinity): void {
    this.#queue.wake(key, most);
  }

  conclude(made: LimiterDecision): LimiterDecision {
    const { hasParts, shadow, stats } = this.settings;
    const decision = hasParts && !made.limits ? combine([made]) : made;
    if (this.#hasPeriodOrSoft) fillPeriodAndSoft(decision, this.#host.wallTime());
    if (decision.allowed && this.hasSlots)
      for (const part of decision.parts) keepSlot(part, this.#host, this);
    if (shadow && !decision.allowed)
      Object.assign(decision, { allowed: true, retryAfterMs: 0, wouldRefuse: true });
    if (stats && !decision.request.isPeek) this.recorder.recordDecision(decision.request.key, decision);
    return decision;
  }

  /** A batch is answered in one caller's async context. This calls `onDecision` in each caller's own. */
  #withHooks(answer: Maybe<LimiterDecision>): Maybe<LimiterDecision> {
    const { onDecision } = this.settings;
    const warned = this.thresholds ? andThen(answer, afterWarnings) : answer;
    return onDecision ? andThen(warned, callOnDecision.bind(undefined, this, onDecision)) : warned;
  }

  #onKey(key: Key, act: (stored: string) => Promise<void>): Promise<unknown> {
    const storedKeys = storedKeysOf(this.settings, key);
    this.enter(WAITING);
    return Promise.all(storedKeys.map(act));
  }

  async #override(key: string, options: OverrideOptions | null): Promise<void> {
    if (options === null) await override(this, key, 0);
    else await override(this, key, ...readOverride(this.limits, options));
    this.#queue.wakeAll();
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
