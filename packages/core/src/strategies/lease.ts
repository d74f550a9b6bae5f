import { TOKEN_BUCKET } from '../algorithms/usage';
import type { Operation, Rule } from '../store/contract';
import { checkOptions } from '../support/checks';
import type { Maybe } from '../support/maybe';
import { blocked, identity } from './decision';
import { type Loan, Loans } from './loans';
import { type Grantor, LimiterDecision, type OnDecided, type PermitRequest, type Requests } from './model';
import { Poller } from './poller';
import type { KeyRecord } from './records';
import { type LocalStrategy, type SharedCounter, sharedStrategy } from './shared';
import { LONGEST_PERIOD_MS, periodOf, SMALLEST_SHARED_CAPACITY, type Strategy } from './strategy';

const SHORTEST_TERM_MS = 2;

/** How long a rule's loans last, and the rule that the store is to enforce. A term of 0 means no loans. */
interface Terms {
  readonly termMs: number;
  readonly rule: Rule;
}

function termsOf(rule: Rule): Terms {
  const isBucket = rule.algorithm === TOKEN_BUCKET;
  const refillMs = (rule.capacity / rule.limit) * rule.windowMs;
  const termMs = isBucket ? Math.min(LONGEST_PERIOD_MS, Math.floor(refillMs / 20)) : periodOf(rule);
  // A loan that lies unspent could get a client refused, and so banned, while it is within its limit.
  if (rule.ban || rule.capacity < SMALLEST_SHARED_CAPACITY || termMs < SHORTEST_TERM_MS)
    return { termMs: 0, rule };
  if (!isBucket) return { termMs, rule };
  // A bucket refills while a loan is held, so it gives up a term's worth of its burst to keep its promise.
  const capacity = rule.capacity - Math.ceil((termMs * rule.limit) / rule.windowMs);
  return { termMs, rule: { ...rule, capacity } };
}

/**
 * A loan is recorded at the time that it expires, so it counts for a whole window after its last permit
 * can be spent. Whatever becomes of the borrower, the store has counted it.
 */
class Lease implements LocalStrategy {
  readonly #counter: SharedCounter;
  readonly #terms = new WeakMap<Rule, Terms>();
  /** A busy key returns its leftovers with its next borrowing; this is for one that has gone quiet. */
  readonly #indebted: Poller<Loans>;
  readonly #lender: Grantor<Loan> = {
    refund: (request, loan, permits) => {
      if (this.#counter.host.now() >= loan.expiresAt)
        return this.#counter.refund(request, loan.receipt, permits);
      loan.left += permits;
    },
  };

  constructor(counter: SharedCounter) {
    this.#counter = counter;
    this.#indebted = new Poller(counter.host, (loans, now) => {
      this.#repay(loans, now - loans.termMs);
      return !loans.isEmpty;
    });
  }

  take(requests: Requests, onDecided: OnDecided): Maybe<LimiterDecision> {
    const request = requests[0];
    const { cost, count, key } = request;
    const now = this.#counter.host.now();
    const record = this.#counter.records.obtain(request, now);
    const loans = record.loans?.asked === request.rule ? record.loans : this.#open(record, request, now);
    if (
      loans.termMs === 0 ||
      cost === 0 ||
      cost > loans.request.rule.capacity ||
      this.#counter.blockedMs(request) > 0
    )
      return this.#takeExactly(loans, requests, onDecided);
    if (count > 0) loans.noteDemand(cost, now);

    const loan = loans.waiting.length === 0 ? loans.loanFor(cost, now) : undefined;
    if (loan) {
      const decision = this.#spend(record, loans, loan, request, now);
      if (loans.isRunningLow(now) && !this.#counter.route.isDown(key)) this.#borrow(record, loans, cost);
      return onDecided(decision, requests);
    }
    const refusal = this.#refuseIfDry(record, loans, request, now);
    if (refusal) return onDecided(refusal, requests);
    if (count === 0 || !(loans.isHot || loans.isBorrowing) || this.#counter.route.isDown(key))
      return this.#takeExactly(loans, requests, onDecided);
    return new Promise((resolve) => {
      loans.waiting.push({ request, resolve: (decision) => resolve(onDecided(decision, requests)) });
      if (!loans.isBorrowing) this.#borrow(record, loans, cost);
    });
  }

  peek(request: PermitRequest): Maybe<LimiterDecision> | undefined {
    return this.#counter.records.get(request)?.loans?.isEmpty === false
      ? this.take([request], identity)
      : undefined;
  }

  beforeControl(operation: Operation): void {
    const record = this.#counter.records.get(operation);
    if (!record?.loans) return;
    this.#repay(record.loans, Infinity);
    record.loans = undefined;
  }

  async close(): Promise<void> {
    await this.#counter.route.drain();
    for (const loans of this.#indebted.stop()) this.#repay(loans, Infinity);
  }

  #open(record: KeyRecord, request: PermitRequest, now: number): Loans {
    const terms = this.#terms.get(request.rule) ?? termsOf(request.rule);
    this.#terms.set(request.rule, terms);
    record.loans = new Loans(request, terms.rule, terms.termMs, now);
    return record.loans;
  }

  #takeExactly(
    { request: { rule } }: Loans,
    requests: Requests,
    onDecided: OnDecided,
  ): Maybe<LimiterDecision> {
    const [request] = requests;
    if (rule === request.rule) return this.#counter.takeExactly(requests, onDecided);
    return this.#counter.takeExactly([request.copy(request.count, rule)], (decision) =>
      onDecided(decision, requests),
    );
  }

  #spend(record: KeyRecord, loans: Loans, loan: Loan, request: PermitRequest, now: number): LimiterDecision {
    loan.left -= request.cost * request.count;
    const remaining = Math.min((record.answer?.remaining ?? 0) + loans.left, loans.request.rule.capacity);
    return new LimiterDecision(
      request,
      remaining,
      record.resetMs(now),
      0,
      request.count > 0 ? this.#lender : undefined,
      loan,
    );
  }

  #refuseIfDry(
    record: KeyRecord,
    loans: Loans,
    request: PermitRequest,
    now: number,
  ): LimiterDecision | undefined {
    if (now >= loans.dryUntil || request.cost < loans.dryCost || !record.answer) return undefined;
    const resetMs = record.resetMs(now);
    // The store's retry time was for a smaller cost; by the reset there is room for any.
    const storeMs = request.cost > loans.dryCost ? resetMs : record.waitMs(request, now);
    const waitMs = Math.max(storeMs, Math.ceil(loans.dryUntil - now));
    if (record.blockedMs(now) > 0) return blocked(request, waitMs, resetMs);
    return new LimiterDecision(request, record.answer.remaining, resetMs, waitMs);
  }

  #repay(loans: Loans, expiredBy: number): void {
    for (const { left, receipt } of loans.close(expiredBy))
      if (left > 0) void this.#counter.refund(loans.request, receipt, left);
  }

  #borrow(record: KeyRecord, loans: Loans, cost: number): void {
    const take = loans.request.copy(1, loans.request.rule, cost);
    take.aheadMs = loans.termMs;
    let sentAt: number | undefined;
    let covered = 0;
    loans.isBorrowing = true;
    this.#repay(loans, this.#counter.host.now());
    this.#counter.route.submit({
      key: take.key,
      recorder: this.#counter.recorder,
      isDurable: false,
      seal: (now) => {
        sentAt = now;
        covered = loans.waiting.length;
        take.count = Math.ceil(loans.wanted / cost);
        return [take];
      },
      settle: (outcomes, first) => {
        loans.isBorrowing = false;
        this.#counter.recordReply(take, outcomes[first], sentAt as number, record);
        this.#serve(
          record,
          loans,
          loans.receive(take, outcomes[first], sentAt as number, this.#counter.host.now()),
          covered,
        );
      },
      fail: () => {
        loans.isBorrowing = false;
        for (const { request, resolve } of loans.waiting.splice(0))
          resolve(this.#counter.fallBack([request], sentAt));
      },
    });
  }

  /** The first `covered` requests were waiting when the loan was granted, so they may spend it however late it is. */
  #serve(record: KeyRecord, loans: Loans, granted: Loan | undefined, covered: number): void {
    const now = this.#counter.host.now();
    if (granted) this.#indebted.add(loans, loans.termMs);
    loans.waiting.splice(0).forEach((waiter, index) => {
      const { request, resolve } = waiter;
      const isCovered = granted !== undefined && index < covered && granted.left >= request.cost;
      const loan = loans.loanFor(request.cost, now) ?? (isCovered ? granted : undefined);
      const decision = loan
        ? this.#spend(record, loans, loan, request, now)
        : this.#refuseIfDry(record, loans, request, now);
      if (decision) resolve(decision);
      else loans.waiting.push(waiter);
    });
    if (loans.waiting.length > 0 && !loans.isBorrowing)
      this.#borrow(record, loans, loans.waiting[0].request.cost);
  }
}

/** A hot key borrows a block of permits and spends it locally; a cold key stays exact. Never admits too many. */
export function lease(options: Record<string, never> = {}): Strategy {
  checkOptions('lease', options, []);
  return sharedStrategy('lease', { dividesLimit: false, create: (counter) => new Lease(counter) });
}
