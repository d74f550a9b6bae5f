import { TOKEN_BUCKET } from '../algorithms/usage';
import { answerEach, blocked, cancel } from '../strategies/decision';
import { LimiterDecision, type PermitRequest, type Requests } from '../strategies/model';
import { LONGEST_PERIOD_MS } from '../strategies/strategy';
import { onAbort, type Signal } from '../support/abort';
import type { Host } from '../support/host';
import { Booking } from './booking';
import { attempt, conclude, concludeRefusal } from './decide';

const MOST_WAITERS = 10_000;
/** Another process's release cannot be foreseen, so a wait for a slot asks often at first, and then less. */
const SHORTEST_POLL_MS = 10;
const LONGEST_POLL_MS = 250;

interface Waiter {
  readonly requests: Requests;
  readonly giveUpAt: number;
  /** Does nothing, and returns false, if the waiter has already left. */
  leave(result: LimiterDecision | { reason: unknown }): boolean;
}

/** The order among the lines that one key has refused. */
export interface Turns {
  /** Gives the line a turn, unless it has one. Returns whether it is next. */
  awaitTurn(key: string, line: Line): boolean;
  /** Ends the line's turn, and has as many others ask as there is room for. Returns how many were waiting. */
  passTurn(key: string, line: Line, room: number): number;
  forget(id: string): void;
}

/** The wait that a refusal is sure of. Nobody knows when a slot will be free. */
function sureWaitMs({ retryAfterMs, request, isBlocked }: LimiterDecision): number {
  return request.rule.isConcurrent && !isBlocked && retryAfterMs < Infinity ? 0 : retryAfterMs;
}

/** The calls that wait on one caller's key. Those at the front ask for what there is room for, and the rest stay behind them. */
export class Line {
  readonly #host: Host;
  readonly #turns: Turns;
  readonly #id: string;
  readonly #waiters = new Set<Waiter>();
  /** Under each limit, the cost of all who wait. */
  readonly #costs: number[] = [];
  /** The end of the line: those who have joined since the last refusal. */
  readonly #newcomers = new Set<Waiter>();
  /** Those whose time ran out while the store was being asked. */
  readonly #overdue = new Set<Waiter>();
  readonly #booking = new Booking();
  /** The key on which the line has a turn. */
  #turnKey: string | undefined;
  #refusal: LimiterDecision | undefined;
  #refusedAt = 0;
  #movedAt: number;
  #wokenAt = -Infinity;
  #isAsking = false;
  #stopSleeping: (() => void) | undefined;

  constructor(host: Host, turns: Turns, id: string) {
    this.#host = host;
    this.#turns = turns;
    this.#id = id;
    this.#movedAt = host.now();
  }

  join(requests: Requests, maxWaitMs: number, signal: Signal | undefined): Promise<LimiterDecision> {
    if (this.#waiters.size >= MOST_WAITERS)
      return Promise.resolve(concludeRefusal(this.#turnedAway(requests)));
    return new Promise((resolve, reject) => {
      const waiter: Waiter = {
        requests,
        giveUpAt: this.#host.now() + maxWaitMs,
        leave: (result) => {
          const wasFirst = this.#stopSleeping && waiter === this.#waiters.values().next().value;
          if (!this.#waiters.delete(waiter)) return false;
          this.#newcomers.delete(waiter);
          this.#overdue.delete(waiter);
          this.#count(this.#costs, waiter, -1);
          stopTimer?.();
          stopListening?.();
          if (result instanceof LimiterDecision)
            resolve(result.allowed ? conclude(result) : concludeRefusal(result));
          else reject(result.reason);
          if (wasFirst) void this.#serve();
          return true;
        },
      };
      // Whoever is asking the store gets its answer, however short their patience.
      const expire = (): unknown =>
        this.#isAsking ? this.#overdue.add(waiter) : waiter.leave(this.#turnedAway(requests));
      const stopTimer = maxWaitMs === Infinity ? undefined : this.#host.after(maxWaitMs, expire);
      const stopListening = signal && onAbort(signal, () => waiter.leave({ reason: signal.reason }));
      this.#waiters.add(waiter);
      this.#count(this.#costs, waiter, 1);
      this.#newcomers.add(waiter);
      if (this.#stopSleeping) this.#turnAwayTheLate();
      else if (!this.#isAsking) void this.#serve();
    });
  }

  wake(): void {
    this.#wokenAt = this.#host.now();
    this.askAgain();
  }

  askAgain(): void {
    if (this.#stopSleeping) void this.#serve();
  }

  dismiss(reason: unknown): void {
    for (const waiter of [...this.#waiters].reverse()) waiter.leave({ reason });
  }

  #count(costs: number[], { requests }: Waiter, sign: number): void {
    for (let i = 0; i < requests.length; i++) costs[i] = (costs[i] ?? 0) + sign * requests[i].cost;
  }

  /** The least time until the permits in `costs` can all have passed under one limit, given its last refusal. */
  #leastWaitMs(request: PermitRequest, index: number, costs: readonly number[]): number {
    const part = this.#refusal?.parts[index];
    if (part?.request.asked !== request.asked) return 0;
    const { rule, cost } = part.request;
    if (request.cost > rule.capacity) return Infinity;
    if (sureWaitMs(part) === 0) return 0;
    const total = rule.isConcurrent ? 0 : (costs[index] ?? 0);
    const windows =
      rule.algorithm === TOKEN_BUCKET ? (total - cost) / rule.limit : Math.ceil(total / rule.capacity) - 1;
    const laterMs = windows > 0 ? windows * rule.windowMs : 0;
    return Math.ceil(this.#refusedAt + part.retryAfterMs + laterMs - this.#host.now());
  }

  /** Turns away those who cannot pass in time, since the front of the line has to wait. */
  #turnAwayTheLate(): void {
    for (const waiter of [...this.#overdue].reverse()) waiter.leave(this.#turnedAway(waiter.requests));
    const now = this.#host.now();
    const costs = [...this.#costs];
    for (const waiter of this.#newcomers) this.#count(costs, waiter, -1);
    for (const waiter of this.#newcomers) {
      // The first in line has left, and the refusal was for its cost.
      if (this.#isAsking) return;
      this.#newcomers.delete(waiter);
      this.#count(costs, waiter, 1);
      const waitMs = Math.max(
        1,
        ...waiter.requests.map((request, i) => this.#leastWaitMs(request, i, costs)),
      );
      if (now + waitMs <= waiter.giveUpAt && waitMs < Infinity) continue;
      waiter.leave(this.#turnedAway(waiter.requests, costs));
      this.#count(costs, waiter, -1);
    }
  }

  /** The line's last refusal, as it stands now for someone further back. */
  #turnedAway(requests: Requests, costs: readonly number[] = []): LimiterDecision {
    const ageMs = Math.floor(this.#host.now() - this.#refusedAt);
    return answerEach(requests, (request, i) => {
      const part = this.#refusal?.parts[i];
      if (!part) return new LimiterDecision(request, 0, request.rule.windowMs, 1);
      const knownMs = part.allowed ? 0 : Math.max(1, part.retryAfterMs - ageMs);
      const waitMs = Math.max(knownMs, this.#leastWaitMs(request, i, costs));
      const resetMs = Math.max(waitMs < Infinity ? waitMs : 0, part.resetMs - ageMs);
      // The rule may be an override's.
      const own = part.request.asked === request.asked ? request.copy(1, part.request.rule) : request;
      return part.isBlocked
        ? blocked(own, waitMs, resetMs)
        : new LimiterDecision(own, part.remaining, resetMs, waitMs);
    });
  }

  /**
   * The first in line, and as many after it as the last decision left room for. If someone is overdue, one more
   * asks: a line that never met a refusal could not turn anyone away. The room is shared with `others`.
   */
  #front(last: LimiterDecision | undefined, others: number): Waiter[] {
    const room = last?.parts.map(({ remaining }) => remaining / (1 + others)) ?? [];
    const front: Waiter[] = [];
    for (const waiter of this.#waiters) {
      this.#count(room, waiter, -1);
      const isPastRoom = front.length > 0 && !(last && room.every((left) => left >= 0));
      if (!isPastRoom || (last && this.#overdue.size > 0)) front.push(waiter);
      if (isPastRoom) break;
    }
    return front;
  }

  async #serve(): Promise<void> {
    this.#stopSleeping?.();
    this.#stopSleeping = undefined;
    this.#isAsking = true;
    this.#booking.withdraw();
    let last: LimiterDecision | undefined;
    let others = 0;
    for (let front = this.#front(last, 0); front.length > 0; front = this.#front(last, others)) {
      const asked = front.map(async ({ requests }) =>
        attempt(requests.map((request) => request.again(1, false))),
      );
      const results = await Promise.allSettled(asked);
      let refusal: LimiterDecision | undefined;
      for (const [i, result] of results.entries()) {
        if (result.status === 'rejected') front[i].leave(result);
        else if (refusal) cancel(result.value);
        else if (this.#mustWait(front[i], result.value)) refusal = result.value;
        else if (!front[i].leave(result.value)) cancel(result.value);
        else last = result.value;
      }
      if (last) others = this.#passTurn(last);
      if (refusal) return this.#sleep(refusal);
      this.#movedAt = this.#host.now();
      if (last?.allowed === false) this.#turnAwayLike(last);
    }
    this.#isAsking = false;
    this.#passTurn(undefined);
    this.#turns.forget(this.#id);
  }

  /** Returns how many other lines are waiting for the same count. */
  #passTurn(last: LimiterDecision | undefined): number {
    const key = this.#turnKey;
    this.#turnKey = undefined;
    this.#booking.forget();
    if (key === undefined) return 0;
    const part = last?.parts.find(({ request }) => request.key === key);
    return this.#turns.passTurn(
      key,
      this,
      part ? Math.floor(part.remaining / Math.max(1, part.request.cost)) : 0,
    );
  }

  /** A call has given up on a refusal, so the overdue who ask for as much need no round trip each. */
  #turnAwayLike(refusal: LimiterDecision): void {
    this.#refusal = refusal;
    this.#refusedAt = this.#host.now();
    for (const { requests, leave } of this.#overdue) {
      const isAsDear = refusal.parts.some(
        ({ allowed, request }, i) =>
          !allowed && requests[i].asked === request.asked && requests[i].cost >= request.cost,
      );
      if (isAsDear) leave(this.#turnedAway(requests));
    }
  }

  #mustWait(waiter: Waiter, decision: LimiterDecision): boolean {
    if (decision.allowed || !this.#waiters.has(waiter)) return false;
    const retryAt = this.#host.now() + Math.max(1, ...decision.parts.map(sureWaitMs));
    return retryAt <= waiter.giveUpAt && retryAt < Infinity;
  }

  /** It asks again within a second whatever the wait, since another process may refund or reset the key. */
  #sleep(refusal: LimiterDecision): void {
    const now = this.#host.now();
    const pollMs = Math.min(LONGEST_POLL_MS, SHORTEST_POLL_MS + (now - this.#movedAt) / 10);
    // The refund or reset that woke the line may not have reached the store yet.
    const mostMs = Math.min(LONGEST_PERIOD_MS, SHORTEST_POLL_MS + now - this.#wokenAt);
    const key = refusal.isBlocked ? refusal.request.subject : refusal.request.key;
    if (key !== this.#turnKey) this.#passTurn(undefined);
    this.#turnKey = key;
    // A line that is not next is asked to go on by the one before it.
    const isNext = this.#turns.awaitTurn(key, this);
    const waitMs = isNext ? Math.max(...refusal.parts.map(sureWaitMs)) || pollMs : Infinity;
    if (isNext) this.#booking.onRefusal(refusal, now);
    this.#refusal = refusal;
    this.#refusedAt = now;
    this.#isAsking = false;
    this.#stopSleeping = this.#host.after(Math.min(mostMs, waitMs), () => void this.#serve());
    this.#turnAwayTheLate();
  }
}
