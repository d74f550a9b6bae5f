import type { Outcome } from '../algorithms/types';
import type { CallRecorder, Job } from '../remote/job';
import type { Operation } from '../store/contract';
import type { Host } from '../support/host';
import type { Maybe } from '../support/maybe';
import { takeAll } from './all-or-none';
import { areAlike, combine, decisionOf } from './decision';
import type { Grantor, LimiterDecision, OnDecided, PermitRequest, Requests } from './model';
import type { KeyRecord, Records } from './records';

/** A counter on a shared store, as its jobs know it. */
export interface JobOwner extends Grantor<Outcome> {
  readonly host: Host;
  readonly records: Records;
  readonly recorder: CallRecorder | undefined;
  counterOf(request: PermitRequest): JobOwner;
  /** Takes in an answer, and returns the key's record if it is worth one. `kept` is a record that the job holds. */
  recordReply(
    request: PermitRequest,
    outcome: Outcome,
    askedAt: number,
    kept?: KeyRecord,
  ): KeyRecord | undefined;
  /** Decides without the store. `askedAt` is missing for requests that have not waited. */
  fallBack(requests: Requests, askedAt?: number): LimiterDecision;
  /** No later request may join a job that has been sent. */
  stopMerging(): void;
}

type Resolve = (decision: Maybe<LimiterDecision>) => void;

/** A call that has joined an identical one. */
class MergedCall {
  declare readonly requests: Requests;
  declare readonly resolve: Resolve;
  declare readonly heldAt: number | undefined;
  declare next: MergedCall | undefined;

  constructor(requests: Requests, resolve: Resolve, heldAt: number | undefined) {
    this.requests = requests;
    this.resolve = resolve;
    this.heldAt = heldAt;
    this.next = undefined;
  }
}

/** Identical calls that are waiting to be sent. They become one take a limit, and are granted in order. */
export class TakeJob implements Job {
  readonly key: string;
  readonly recorder: CallRecorder | undefined;
  readonly isDurable = false;
  readonly #owner: JobOwner;
  readonly #onDecided: OnDecided;
  readonly #requests: Requests;
  readonly #resolve: Resolve;
  /** The calls after the first. */
  #others: MergedCall | undefined;
  #last: MergedCall | undefined;
  #calls = 1;
  /** The clock is read only for calls that have to wait, which an outage policy may have to date. */
  #heldAt: number | undefined;
  #sentAt: number | undefined;

  constructor(owner: JobOwner, requests: Requests, onDecided: OnDecided, resolve: Resolve) {
    this.key = requests[0].key;
    this.recorder = owner.recorder;
    this.#owner = owner;
    this.#onDecided = onDecided;
    this.#requests = requests;
    this.#resolve = resolve;
  }

  /** Takes in another call if it is identical. */
  add(requests: Requests, onDecided: OnDecided, resolve: Resolve): boolean {
    if (onDecided !== this.#onDecided || !areAlike(requests, this.#requests)) return false;
    // The store could not tell how many refusals a merged look stands for.
    if (requests[0].count === 0 && requests[0].mayBan) return false;
    const heldAt = this.#heldAt === undefined ? undefined : this.#owner.host.now();
    const call = new MergedCall(requests, resolve, heldAt);
    if (this.#last) this.#last.next = call;
    else this.#others = call;
    this.#last = call;
    this.#calls++;
    return true;
  }

  hold(now: number): void {
    this.#heldAt = now;
  }

  seal(now: number): readonly Operation[] {
    const requests = this.#requests;
    this.#sentAt = now;
    this.#owner.stopMerging();
    if (!this.#others && requests.length === 1) return requests;
    return requests.map((request, i) => {
      const take = request.copy(this.#calls * request.count);
      take.linked = i < requests.length - 1;
      return take;
    });
  }

  settle(outcomes: readonly Outcome[], first: number): void {
    const requests = this.#requests;
    let refused: KeyRecord[] | undefined;
    let mayRepeat = true;
    for (let i = 0; i < requests.length; i++) {
      const request = requests[i];
      const outcome = outcomes[first + i];
      const counter = this.#owner.counterOf(request);
      const isRefusal = outcome.retryAfterMs > 0 && request.count > 0;
      // The store must see each refusal until the key is banned, and a ban may be undone just after it has begun.
      if (isRefusal && request.rule.ban)
        mayRepeat &&= outcome.blockedMs > 0 && Boolean(counter.records.get(request)?.answer?.blockedMs);
      const record = counter.recordReply(request, outcome, this.#sentAt as number);
      if (record && isRefusal) refused = refused ? [...refused, record] : [record];
    }
    if (refused && mayRepeat)
      for (const record of refused)
        record.refusal = { requests, outcomes: outcomes.slice(first, first + requests.length) };
    this.#resolve(this.#decide(requests, outcomes, first, 0));
    for (let call = this.#others, index = 1; call; call = call.next)
      call.resolve(this.#decide(call.requests, outcomes, first, index++));
  }

  fail(): void {
    this.#answerAll((requests, heldAt = this.#heldAt ?? this.#sentAt) =>
      this.#onDecided(this.#owner.fallBack(requests, heldAt), requests),
    );
  }

  restart(): void {
    this.#answerAll((requests) => takeAll(requests, this.#onDecided));
  }

  #decide(
    requests: Requests,
    outcomes: readonly Outcome[],
    first: number,
    index: number,
  ): Maybe<LimiterDecision> {
    const decision =
      requests.length === 1
        ? decisionOf(requests[0], outcomes[first], index, this.#owner)
        : combine(
            requests.map((request, i) =>
              decisionOf(request, outcomes[first + i], index, this.#owner.counterOf(request)),
            ),
          );
    return this.#onDecided(decision, requests);
  }

  #answerAll(answer: (requests: Requests, heldAt?: number) => Maybe<LimiterDecision>): void {
    this.#owner.stopMerging();
    this.#resolve(answer(this.#requests));
    for (let call = this.#others; call; call = call.next) call.resolve(answer(call.requests, call.heldAt));
  }
}

/** Refunds on one receipt that are waiting to be sent. An outage delays them, and does not lose them. */
export class RefundJob implements Job {
  readonly key: string;
  readonly recorder: CallRecorder | undefined;
  readonly isDurable = true;
  /** Resolves when the store has answered or has failed. */
  readonly done: Promise<void>;
  permits = 0;
  readonly #owner: JobOwner;
  readonly #request: PermitRequest;
  readonly #receipt: Outcome;
  #resolve!: () => void;
  #hasFailed = false;
  #sentAt = 0;

  constructor(owner: JobOwner, request: PermitRequest, receipt: Outcome) {
    this.key = request.key;
    this.recorder = owner.recorder;
    this.#owner = owner;
    this.#request = request;
    this.#receipt = receipt;
    this.done = new Promise((resolve) => {
      this.#resolve = resolve;
    });
  }

  seal(now: number): Operation[] {
    const { rule, key } = this.#request;
    this.#sentAt = now;
    this.#owner.stopMerging();
    return [{ kind: 'refund', rule, key, permits: this.permits, receipt: this.#receipt }];
  }

  settle(outcomes: readonly Outcome[], first: number): void {
    this.#owner.recordReply(this.#request, outcomes[first], this.#sentAt);
    this.#resolve();
  }

  fail(): void {
    const record = this.#owner.records.get(this.#request);
    if (record && !this.#hasFailed) record.unreported -= this.permits;
    this.#hasFailed = true;
    this.#owner.stopMerging();
    this.#resolve();
  }
}
