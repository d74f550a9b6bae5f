import type { Outcome } from '../algorithms/types';
import { StoreClient } from '../remote/client';
import { type CallRecorder, jobOf } from '../remote/job';
import { Member } from '../remote/member';
import type { Route } from '../remote/route';
import type { Operation, Rule, SharedStore } from '../store/contract';
import type { Control, ControlCache } from '../store/controls';
import type { Host } from '../support/host';
import { listOf } from '../support/list';
import type { Maybe } from '../support/maybe';
import { inTurn } from './all-or-none';
import { answerEach, areAlike, banControlOf, blocked, decisionOf, identity } from './decision';
import { type JobOwner, RefundJob, TakeJob } from './jobs';
import { MemoryCounter } from './local';
import {
  type Charged,
  type Counter,
  LimiterDecision,
  type OnDecided,
  type PermitRequest,
  type Requests,
} from './model';
import { OutagePolicy } from './outage';
import { type KeyRecord, Records } from './records';
import { Reports } from './reports';
import { LONGEST_PERIOD_MS, type Strategy, type StrategyContext } from './strategy';

/** The part of a strategy that answers without the store. Where a member gives nothing, the store is asked. */
export interface LocalStrategy {
  /** There is always one request. */
  take(requests: Requests, onDecided: OnDecided): Maybe<LimiterDecision> | undefined;
  peek(request: PermitRequest): Maybe<LimiterDecision> | undefined;
  charge?(request: PermitRequest): Charged;
  checkRule?(rule: Rule): void;
  /** The store has answered about a key. Its record, if it has one, does not have the answer yet. */
  onReply?(request: PermitRequest, outcome: Outcome): void;
  /** This instance is about to block, unblock, clear or reset a key. */
  beforeControl?(operation: Operation): void;
  /** Another instance has reset a key. Without this, the key's record is cleared. */
  onReset?(record: KeyRecord): void;
  close(): Promise<void> | void;
}

/** A decision that was made `ageMs` ago, as it stands now. */
function aged(decision: LimiterDecision, ageMs: number): LimiterDecision {
  const elapsedMs = Math.floor(ageMs);
  decision.resetMs = Math.max(0, decision.resetMs - elapsedMs);
  if (!decision.allowed) decision.retryAfterMs = Math.max(1, decision.retryAfterMs - elapsedMs);
  return decision;
}

/** Counts in a shared store. It asks for each decision that its strategy leaves to it, but for a fresh refusal. */
export class SharedCounter implements Counter, JobOwner {
  readonly host: Host;
  readonly remote: { readonly client: StoreClient; readonly member: Member };
  readonly route: Route;
  readonly controls: ControlCache;
  readonly records: Records = new Records(() => this.route.outage !== undefined);
  readonly reports: Reports;
  /** Counts this limiter's calls, unless it keeps no statistics. */
  readonly recorder: CallRecorder | undefined;
  readonly #id: string;
  readonly #policy: OutagePolicy;
  readonly #strategy: LocalStrategy | undefined;
  /** A strategy that decides from a share of the store's last answer needs its rank, and every answer. */
  readonly #dividesLimit: boolean;
  #unsentTakes = new Map<string, TakeJob>();
  readonly #unsentRefunds = new Map<Outcome, RefundJob>();

  constructor(context: StrategyContext, store: SharedStore, parts?: StrategyParts) {
    const { id, host, policy, timeoutMs } = context;
    const client = StoreClient.of(store, host);
    this.#id = id;
    this.#dividesLimit = parts?.dividesLimit ?? false;
    this.host = host;
    this.route = client.route(timeoutMs);
    this.controls = client.feed.cache;
    this.recorder = context.publisher && context.recorder;
    const member = new Member(
      {
        ...context,
        needsRank: this.#dividesLimit || policy === 'split',
        onLifted: (control) => this.#onLifted(control),
        sweep: () => this.#sweep(),
      },
      this.route,
    );
    this.remote = { client, member };
    this.reports = new Reports(this);
    this.#policy = new OutagePolicy(policy, this);
    this.#strategy = parts?.create(this);
  }

  groupOf(request: PermitRequest): object | undefined {
    return this.#strategy ? undefined : this.route.partitionOf(request.key);
  }

  take(requests: Requests, onDecided: OnDecided): Maybe<LimiterDecision> {
    return this.#strategy?.take(requests, onDecided) ?? this.takeExactly(requests, onDecided);
  }

  takeExactly(requests: Requests, onDecided: OnDecided): Maybe<LimiterDecision> {
    const refusal = this.#repeatRefusal(requests);
    return refusal ? onDecided(refusal, requests) : this.#ask(requests, onDecided);
  }

  peek(request: PermitRequest): Maybe<LimiterDecision> {
    return this.#strategy?.peek(request) ?? this.#ask(listOf(request), identity);
  }

  charge(request: PermitRequest): Charged {
    if (this.#strategy?.charge) return this.#strategy.charge(request);
    const now = this.host.now();
    const record = this.records.obtain(request, now);
    const spending = this.reports.spend(record, request, now);
    const decision = new LimiterDecision(request, 0, 0, 0, this.reports, spending);
    this.#unsentTakes.delete(request.key);
    if (!this.route.isDown(request.key))
      return { decision, stored: new Promise((resolve) => this.reports.send(record, request, resolve)) };
    this.reports.send(record, request);
    return { decision };
  }

  refund(request: PermitRequest, receipt: Outcome, permits: number): Promise<void> {
    const unsent = this.#unsentRefunds.get(receipt);
    const job = unsent ?? new RefundJob(this, request, receipt);
    job.permits += permits;
    if (unsent) return job.done;
    this.#keepOrder(request);
    this.#unsentRefunds.set(receipt, job);
    this.route.submit(job);
    return job.done;
  }

  async apply(operation: Operation): Promise<Outcome | undefined> {
    if (operation.kind !== 'take') this.#strategy?.beforeControl?.(operation);
    this.#keepOrder(operation);
    // Both before and after, since the answer to an earlier request may come in between.
    this.#applyToRecord(operation, undefined);
    const outcome = await new Promise<Outcome | undefined>((resolve) =>
      this.route.submit(jobOf(operation, this.recorder, resolve)),
    );
    if (outcome) this.#applyToRecord(operation, outcome);
    return outcome;
  }

  isRefusing(request: PermitRequest): boolean {
    return (this.records.get(request)?.waitMs(request, this.host.now()) ?? 0) > 0;
  }

  checkRule(rule: Rule): void {
    this.#strategy?.checkRule?.(rule);
  }

  async close(): Promise<void> {
    if (this.#strategy) await this.#strategy.close();
    await this.remote.client.close(this.remote.member);
  }

  /** Limiters on one store may share a step, so a request may be another counter's. */
  counterOf({ limit: { counter } }: PermitRequest): SharedCounter {
    return counter === this || !(counter instanceof SharedCounter) ? this : counter;
  }

  recordReply(
    request: PermitRequest,
    outcome: Outcome,
    askedAt: number,
    kept?: KeyRecord,
  ): KeyRecord | undefined {
    this.#strategy?.onReply?.(request, outcome);
    if (outcome.banChange !== 0)
      void this.remote.client.feed.publish(
        [this.controls.propose(banControlOf(request, outcome))],
        'written',
      );
    const isRefusal = outcome.retryAfterMs > 0 && request.count > 0 && !kept;
    const isNearLimit = isRefusal || outcome.blockedMs > 0 || 2 * outcome.remaining < request.rule.capacity;
    const record = isNearLimit ? this.records.obtain(request, askedAt) : this.records.get(request);
    // A record that has lost its place in the table must still get the answer, as others may hold it.
    if (kept && kept !== record) kept.update(request, outcome, askedAt, this.host.now());
    if (!record) return undefined;
    this.#stayAwake();
    record.update(request, outcome, askedAt, this.host.now());
    record.isSpare = !isNearLimit && !this.#dividesLimit && !record.loans;
    return record;
  }

  fallBack(requests: Requests, askedAt: number = this.host.now()): LimiterDecision {
    const take = ([request]: Requests): LimiterDecision => {
      const counter = this.counterOf(request);
      counter.#stayAwake();
      return counter.#policy.take(request, askedAt);
    };
    if (requests.length === 1) return take(requests);
    const singly = requests.map((request) => [request]);
    return inTurn(requests, singly, take) as LimiterDecision;
  }

  /** What is left of a block or a ban on the request's own count, by the controls that this instance has cached. */
  blockedMs({ rule, key }: PermitRequest): number {
    const { controls } = this;
    if (controls.isEmpty) return 0;
    const leftMs = (control: Control | undefined): number =>
      control?.counts?.includes(rule.id) ? (controls.newest(control)?.forMs ?? 0) : 0;
    return Math.max(leftMs(controls.get('block', this.#id, key)), leftMs(controls.get('ban', rule.id, key)));
  }

  stopMerging(): void {
    // A new map costs the garbage collector less than emptying one that has grown old.
    if (this.#unsentTakes.size > 0) this.#unsentTakes = new Map();
    if (this.#unsentRefunds.size > 0) this.#unsentRefunds.clear();
  }

  /** An answer or a failure may come after the limiter has dropped out of the heartbeat. */
  #stayAwake(): void {
    const { client, member } = this.remote;
    if (!member.isAwake) client.wake(member);
  }

  #sweep(): boolean {
    const now = this.host.now();
    const hasMemory = this.#policy.sweep(now);
    return this.records.sweepIfDue(now) || hasMemory;
  }

  #onLifted({ kind, scope, key, clearedAt, stamp = 0 }: Control): void {
    if (kind === 'override' || (kind === 'block' && scope !== this.#id)) return;
    for (const record of this.records.find(kind === 'block' ? undefined : scope, key)) {
      record.unblock();
      if (clearedAt === undefined) continue;
      if (this.#strategy?.onReset) this.#strategy.onReset(record);
      else if ((record.answer?.at ?? 0) <= (clearedAt || stamp)) this.#clear(record, record.resetAt);
    }
  }

  /** Brings the key's record in line with a block or a reset made here. */
  #applyToRecord(operation: Operation, outcome: Outcome | undefined): void {
    const { kind } = operation;
    const record = this.records.get(operation);
    if (!record) return;
    record.refusal = undefined;
    if (kind === 'unblock' || kind === 'reset') record.unblock();
    if (kind !== 'clear' && kind !== 'reset') return;
    if (!outcome) for (const report of record.unsent ?? []) report.permits = 0;
    this.#clear(record, outcome?.resetAt ?? record.resetAt);
  }

  #clear(record: KeyRecord, resetAt: number): void {
    record.clear(resetAt);
    this.#policy.clear(record.request);
  }

  /** Later requests neither overtake an operation by merging, nor repeat a refusal from before it. */
  #keepOrder(operation: Operation): void {
    this.#unsentTakes.delete(operation.key);
    const record = this.records.get(operation);
    if (record) record.refusal = undefined;
  }

  /** A refusal is repeated for a second at most, since another instance may have reset or refunded the key. */
  #repeatRefusal(requests: Requests): LimiterDecision | undefined {
    for (let index = 0; index < requests.length; index++) {
      const request = requests[index];
      const record = this.counterOf(request).records.get(request);
      if (!record?.refusal) continue;
      const { refusal, askedAt, repliedAt } = record;
      const { retryAfterMs, blockedMs } = record.answer as Outcome;
      const isSame = !request.rule.isConcurrent && areAlike(refusal.requests, requests);
      const now = this.host.now();
      // The store's clock drops a part of a millisecond.
      if (now - askedAt >= Math.min((isSame ? retryAfterMs : blockedMs) - 1, LONGEST_PERIOD_MS)) continue;
      return answerEach(requests, (each, i) =>
        isSame
          ? aged(decisionOf(each, refusal.outcomes[i], Infinity, undefined), now - repliedAt)
          : blocked(each, record.blockedMs(now)),
      );
    }
    return undefined;
  }

  #ask(requests: Requests, onDecided: OnDecided): Maybe<LimiterDecision> {
    const { key } = requests[0];
    if (this.route.isDown(key)) {
      const probe = this.remote.client.probeIfDue(this.route, this.route.partitionOf(key));
      return probe
        ? probe.then(() => this.#ask(requests, onDecided))
        : onDecided(this.fallBack(requests), requests);
    }
    return new Promise((resolve) => {
      if (this.#unsentTakes.get(key)?.add(requests, onDecided, resolve)) return;
      const job = new TakeJob(this, requests, onDecided, resolve);
      this.#unsentTakes.set(key, job);
      this.route.submit(job);
    });
  }
}

export interface StrategyParts {
  readonly dividesLimit: boolean;
  create(counter: SharedCounter): LocalStrategy;
}

/** A strategy for a shared store. A memory store has no round trip to save, so it just counts. */
export function sharedStrategy(name: string, parts?: StrategyParts): Strategy {
  return {
    name,
    start: (context) =>
      context.store.shared
        ? new SharedCounter(context, context.store, parts)
        : new MemoryCounter(context.store, context.host),
  };
}
