import { TOKEN_BUCKET } from '../algorithms/usage';
import { answerEach, blocked, cancel } from '../strategies/decision';
import { LimiterDecision, type PermitRequest, type Requests } from '../strategies/model';
import { LONGEST_PERIOD_MS } from '../strategies/records';
import { onAbort, type Signal } from '../support/abort';
import type { Host } from '../support/host';
import type { Maybe } from '../support/maybe';
import { PriorityList } from '../support/priority-list';
import { Booking } from './booking';
import { attempt, concludeAttempt } from './decide';
import { type Turns, type TurnTaker, turnKey, turnKeyOf } from './turns';

const MOST_WAITERS = 10_000;
/** Another process's release cannot be foreseen, so a wait for a slot asks often at first, and then less. */
const SHORTEST_POLL_MS = 10;
const LONGEST_POLL_MS = 250;

/** What a queue knows of a call, beside its requests. */
export interface WaitingCall {
  readonly signal: Signal | undefined;
  readonly priority: number;
  /** Called once, if the call has to wait for room and not just for the store's answer. */
  readonly onHeld?: (() => void) | undefined;
}

interface Waiter {
  readonly requests: Requests;
  readonly priority: number;
  readonly giveUpAt: number;
  readonly onHeld: WaitingCall['onHeld'];
  /** Does nothing, and returns false, if the waiter has already left. */
  leave(result: LimiterDecision | { reason: unknown }): boolean;
}

/** The queue that a line belongs to. */
export interface LineOwner {
  readonly host: Host;
  readonly lines: Map<string, Line>;
  readonly turns: Turns<Line>;
  /** How many calls wait in all its lines. */
  size: number;
}

/** A call that outranks one that waits may queue up to twice `most`, so a flood of low priority cannot keep it out. */
export function mayQueue(waiting: number, most: number, outranksOne: boolean): boolean {
  return waiting < (outranksOne ? 2 * most : most);
}

/** A refusal's wait, or 0 if it is only a hint, as it is for a slot. */
function knownWaitMs({ retryAfterMs, request, isBlocked }: LimiterDecision): number {
  return request.rule.isConcurrent && !isBlocked && retryAfterMs < Infinity ? 0 : retryAfterMs;
}

function roomOf({ remaining, request }: LimiterDecision): number {
  return request.rule.softCapacity === undefined ? remaining : Infinity;
}

/** Not async, which would cost each waiter three more microtasks. */
function tryAttempt({ requests }: Waiter): Maybe<LimiterDecision> {
  try {
    return attempt(requests);
  } catch (error) {
    return Promise.reject(error);
  }
}

/** The calls that wait on one caller's key. Those at the front ask for what there is room for, and the rest stay behind them. */
export class Line implements TurnTaker {
  turnKey: string | undefined;
  priority = 0;
  readonly #host: Host;
  readonly #queue: LineOwner;
  readonly #id: string;
  readonly #waiters = new PriorityList<Waiter>();
  /** By priority and then by limit, the cost of all who wait but the newcomers. */
  readonly #costs = new Map<number, number[]>();
  /** Those who have joined since the last refusal. */
  readonly #newcomers = new Set<Waiter>();
  /** Those whose time ran out while the store was being asked. */
  readonly #overdue = new Set<Waiter>();
  readonly #booking = new Booking();
  #refusal: LimiterDecision | undefined;
  #refusedAt = 0;
  /** When the line began, or last got past its front. Polls for a slot slow down from then. */
  #movedAt: number;
  #wokenAt = -Infinity;
  #isAsking = false;
  #stopSleeping: (() => void) | undefined;

  constructor(queue: LineOwner, id: string) {
    this.#host = queue.host;
    this.#queue = queue;
    this.#id = id;
    this.#movedAt = queue.host.now();
  }

  /** `asked` is the attempt that the first call of a new line has already made. */
  join(
    requests: Requests,
    maxWaitMs: number,
    call: WaitingCall,
    asked?: Maybe<LimiterDecision>,
  ): Maybe<LimiterDecision> {
    const { signal, priority, onHeld } = call;
    if (!mayQueue(this.#waiters.size, MOST_WAITERS, priority > (this.#waiters.lowest?.priority ?? priority)))
      return concludeAttempt(this.#refusalFor(requests));
    return new Promise((resolve, reject) => {
      const waiter: Waiter = {
        requests,
        priority,
        giveUpAt: this.#host.now() + maxWaitMs,
        onHeld,
        leave: (result) => {
          const wasFirst = this.#stopSleeping && waiter === this.#waiters.first;
          if (!this.#waiters.delete(waiter)) return false;
          if (!this.#newcomers.delete(waiter)) this.#addCost(waiter, -1);
          this.#overdue.delete(waiter);
          this.#queue.size--;
          stopTimer?.();
          stopListening?.();
          if (result instanceof LimiterDecision) resolve(concludeAttempt(result));
          else reject(result.reason);
          if (wasFirst) void this.#serve();
          return true;
        },
      };
      // While the store is being asked, a call waits for the answer even past its `maxWait`.
      const expire = (): unknown =>
        this.#isAsking ? this.#overdue.add(waiter) : waiter.leave(this.#refusalFor(requests));
      const stopTimer = maxWaitMs === Infinity ? undefined : this.#host.after(maxWaitMs, expire);
      const stopListening = signal && onAbort(signal, () => waiter.leave({ reason: signal.reason }));
      this.#waiters.add(waiter);
      this.#newcomers.add(waiter);
      this.#queue.size++;
      if (this.#stopSleeping && waiter !== this.#waiters.first) this.#refuseThoseOutOfTime();
      else if (!this.#isAsking) void this.#serve(asked);
      if (signal?.aborted) waiter.leave({ reason: signal.reason });
    });
  }

  wake(): void {
    this.#wokenAt = this.#host.now();
    this.resume();
  }

  resume(): void {
    if (this.#stopSleeping) void this.#serve();
  }

  rejectAll(reason: unknown): void {
    for (const waiter of [...this.#waiters].reverse()) waiter.leave({ reason });
  }

  #addTo(costs: number[], { requests }: Waiter, sign: number): void {
    for (let i = 0; i < requests.length; i++) costs[i] = (costs[i] ?? 0) + sign * requests[i].cost;
  }

  #addCost(waiter: Waiter, sign: number): void {
    const costs = this.#costs.get(waiter.priority) ?? [];
    this.#addTo(costs, waiter, sign);
    if (costs.some(Boolean)) this.#costs.set(waiter.priority, costs);
    else this.#costs.delete(waiter.priority);
  }

  /** The cost of the last waiter of a priority, and of all who are ahead of it. */
  #costsUpTo({ priority, requests }: Waiter): number[] {
    const total = requests.map(() => 0);
    for (const [other, costs] of this.#costs)
      for (let i = 0; other >= priority && i < costs.length; i++) total[i] += costs[i];
    return total;
  }

  /** The least time until the permits in `costs` can all have passed under one limit, given its last refusal. */
  #leastWaitMs(request: PermitRequest, index: number, costs: readonly number[]): number {
    const part = this.#refusal?.parts[index];
    if (part?.request.asked !== request.asked) return 0;
    const { rule, cost } = part.request;
    if (request.cost > rule.capacity) return Infinity;
    if (knownWaitMs(part) === 0) return 0;
    const total = rule.isConcurrent ? 0 : (costs[index] ?? 0);
    const windows =
      rule.algorithm === TOKEN_BUCKET ? (total - cost) / rule.limit : Math.ceil(total / rule.capacity) - 1;
    const laterMs = windows > 0 ? windows * rule.windowMs : 0;
    return Math.ceil(this.#refusedAt + part.retryAfterMs + laterMs - this.#host.now());
  }

  /** Turns away those who cannot pass in time, since the front of the line has to wait. */
  #refuseThoseOutOfTime(): void {
    for (const waiter of [...this.#overdue].reverse()) waiter.leave(this.#refusalFor(waiter.requests));
    const now = this.#host.now();
    for (const waiter of this.#newcomers) {
      // The first in line has left, and the refusal was for its cost.
      if (this.#isAsking) return;
      this.#newcomers.delete(waiter);
      this.#addCost(waiter, 1);
      const costs = waiter.giveUpAt === Infinity ? [] : this.#costsUpTo(waiter);
      const waitMs = Math.max(
        1,
        ...waiter.requests.map((request, i) => this.#leastWaitMs(request, i, costs)),
      );
      if (now + waitMs > waiter.giveUpAt || waitMs === Infinity)
        waiter.leave(this.#refusalFor(waiter.requests, costs));
      else waiter.onHeld?.();
    }
  }

  /** Refuses overdue calls of lower priority, which a stream of higher ones would otherwise keep waiting for ever. */
  #refuseOutrankedOverdue(refusal: LimiterDecision): void {
    this.#noteRefusal(refusal);
    for (const waiter of this.#overdue)
      if (waiter.priority < (this.#waiters.first as Waiter).priority)
        waiter.leave(this.#refusalFor(waiter.requests));
  }

  /** The refusal of a call that must let this line go first on a key. Nothing is known of its other limits. */
  #refusalBehind(requests: Requests, key: string): LimiterDecision {
    const own = this.#refusalFor(requests).parts;
    return answerEach(requests, (request, i) => {
      const { used, remaining, resetMs, retryAfterMs } = own[i];
      return turnKeyOf(request) === key
        ? new LimiterDecision(request, used, remaining, resetMs, Math.max(1, retryAfterMs))
        : new LimiterDecision(request, 0, request.rule.capacity, 0, 0);
    });
  }

  /** The line's last refusal, as it stands now for someone further back. */
  #refusalFor(requests: Requests, costs: readonly number[] = []): LimiterDecision {
    const ageMs = Math.floor(this.#host.now() - this.#refusedAt);
    return answerEach(requests, (request, i) => {
      const part = this.#refusal?.parts[i];
      if (!part) return new LimiterDecision(request, 0, 0, request.rule.windowMs, 1);
      const knownMs = part.allowed ? 0 : Math.max(1, part.retryAfterMs - ageMs);
      const waitMs = Math.max(knownMs, this.#leastWaitMs(request, i, costs));
      const resetMs = Math.max(waitMs < Infinity ? waitMs : 0, part.resetMs - ageMs);
      // The rule may be an override's.
      const own = part.request.asked === request.asked ? request.copy(1, part.request.rule) : request;
      const decision = part.isBlocked
        ? blocked(own, part.used, waitMs, resetMs)
        : new LimiterDecision(own, part.used, part.remaining, resetMs, waitMs);
      if (part.reason) decision.reason = part.reason;
      return decision;
    });
  }

  /**
   * The first in line, and as many after it as the last decision left room for, which is shared with `others`. If
   * someone is overdue, one more who can wait asks too: a line that never met a refusal could not turn anyone away.
   */
  #front(last: LimiterDecision | undefined, others: number): Waiter[] {
    const room = last?.parts.map((part) => roomOf(part) / (1 + others)) ?? [];
    const front: Waiter[] = [];
    for (const waiter of this.#waiters) {
      this.#addTo(room, waiter, -1);
      const isPastRoom = front.length > 0 && !(last && room.every((left) => left >= 0));
      if (!isPastRoom || (last && this.#overdue.size > 0)) front.push(waiter);
      if (isPastRoom && !this.#overdue.has(waiter)) break;
    }
    return front;
  }

  async #serve(firstAsked?: Maybe<LimiterDecision>): Promise<void> {
    this.#stopSleeping?.();
    this.#stopSleeping = undefined;
    this.#isAsking = true;
    const { turns, lines } = this.#queue;
    const wasBooked = this.#booking.withdraw();
    let last: LimiterDecision | undefined;
    let others = 0;
    for (let front = this.#front(last, 0); front.length > 0; front = this.#front(last, others)) {
      this.#takeTurn(this.turnKey);
      const contested = firstAsked ? undefined : turns.contestedKey(front[0].requests, this.priority);
      if (contested) {
        this.#takeTurn(contested);
        const next = turns.linesOn(contested)?.first as Line;
        if (!this.#refusal) this.#noteRefusal(next.#refusalBehind(front[0].requests, contested));
        if (wasBooked) next.wake();
        return this.#sleep(LONGEST_PERIOD_MS);
      }
      const results = await Promise.allSettled(firstAsked ? [firstAsked] : front.map(tryAttempt));
      firstAsked = undefined;
      let refusal: LimiterDecision | undefined;
      for (const [i, result] of results.entries()) {
        if (result.status === 'rejected') front[i].leave(result);
        else if (refusal) cancel(result.value);
        else if (this.#mustWait(front[i], result.value)) refusal = result.value;
        else if (!front[i].leave(result.value)) cancel(result.value);
        else last = result.value;
      }
      // A line that has more calls lines up again at once, so that none of lower priority gets in between.
      const staysInTurn = turns.hasPriorities && this.#waiters.size > 0;
      if (last) others = this.#passTurn(staysInTurn ? this.turnKey : undefined, last);
      // A more urgent call that came meanwhile may need less room.
      if (refusal && front.includes(this.#waiters.first as Waiter)) return this.#sleepAfter(refusal);
      if (refusal) this.#refuseOutrankedOverdue(refusal);
      this.#movedAt = this.#host.now();
    }
    this.#isAsking = false;
    this.#passTurn();
    lines.delete(this.#id);
  }

  /** Queues for a turn on a key at the priority of its first call, unless it already has. */
  #takeTurn(key: string | undefined): void {
    if (key !== this.turnKey || this.#waiters.first?.priority !== this.priority) this.#passTurn(key);
  }

  #passTurn(nextKey?: string, last?: LimiterDecision): number {
    this.#booking.forget();
    return this.#queue.turns.pass(this, this.#waiters.first?.priority ?? 0, nextKey, last);
  }

  #mustWait(waiter: Waiter, decision: LimiterDecision): boolean {
    if (decision.allowed || !this.#waiters.has(waiter)) return false;
    const retryAt = this.#host.now() + Math.max(1, ...decision.parts.map(knownWaitMs));
    return retryAt <= waiter.giveUpAt && retryAt < Infinity;
  }

  /** It asks again within a second whatever the wait, since another process may refund or reset the key. */
  #sleepAfter(refusal: LimiterDecision): void {
    const now = this.#host.now();
    const pollMs = Math.min(LONGEST_POLL_MS, SHORTEST_POLL_MS + (now - this.#movedAt) / 10);
    // The refund or reset that woke the line may not have reached the store yet.
    const mostMs = Math.min(LONGEST_PERIOD_MS, SHORTEST_POLL_MS + now - this.#wokenAt);
    const { request } = refusal;
    const key = refusal.isBlocked ? turnKey('', request.subject) : turnKeyOf(request);
    this.#takeTurn(key);
    // A line that is not next is resumed by the one before it.
    const isNext = this.#queue.turns.linesOn(key)?.first === this;
    const waitMs = isNext ? Math.max(...refusal.parts.map(knownWaitMs)) || pollMs : Infinity;
    if (isNext) this.#booking.onRefusal(refusal, now);
    this.#noteRefusal(refusal);
    this.#sleep(Math.min(mostMs, waitMs));
  }

  #noteRefusal(refusal: LimiterDecision): void {
    this.#refusal = refusal;
    this.#refusedAt = this.#host.now();
  }

  #sleep(ms: number): void {
    this.#isAsking = false;
    this.#stopSleeping = this.#host.after(ms, () => void this.#serve());
    this.#refuseThoseOutOfTime();
  }
}
