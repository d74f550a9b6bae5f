import { ALGORITHM_NAMES } from '../algorithms/names';
import type { Operation, Outcome, Rule } from '../algorithms/types';
import { operation, takeOf } from '../store/contract';
import type { Link } from '../store/link';
import { checkOptions } from '../support/checks';
import type { Host } from '../support/host';
import type { Maybe } from '../support/maybe';
import { Account, type Loan } from './account';
import { type Claim, type Grantor, Ruling } from './decision';
import { ExactCounter } from './exact';
import { PerKey } from './per-key';
import { Rounds } from './rounds';
import {
  type Answer,
  asItIs,
  type Counter,
  type Finish,
  LONGEST_PERIOD_MS,
  periodOf,
  type SharedContext,
  type Strategy,
  sharedStrategy,
} from './strategy';

/** Under this, one idle loan would be a noticeable part of the limit. */
const SMALLEST_LEASED_CAPACITY = 100;
const SHORTEST_TERM_MS = 2;

/** How long a rule's loans last, and the rule that the store is to enforce. A term of 0 means no loans. */
interface Terms {
  readonly termMs: number;
  readonly rule: Rule;
}

function termsOf(rule: Rule): Terms {
  const isBucket = ALGORITHM_NAMES[rule.algorithm] === 'token-bucket';
  const refillMs = (rule.capacity / rule.limit) * rule.windowMs;
  const termMs = isBucket ? Math.min(LONGEST_PERIOD_MS, Math.floor(refillMs / 20)) : periodOf(rule);
  if (rule.capacity < SMALLEST_LEASED_CAPACITY || termMs < SHORTEST_TERM_MS) return { termMs: 0, rule };
  if (!isBucket) return { termMs, rule };
  // A bucket refills while a loan is held, so it gives up a term's worth of its burst to keep its promise.
  const capacity = rule.capacity - Math.ceil((termMs * rule.limit) / rule.windowMs);
  return { termMs, rule: { ...rule, capacity } };
}

/**
 * A loan is recorded at the time that it expires, so it counts for a whole window after its last permit
 * can be spent. Whatever becomes of the borrower, the store has counted it.
 */
class LeaseCounter implements Counter, Grantor<Loan> {
  readonly #link: Link;
  readonly #host: Host;
  readonly #exact: ExactCounter;
  readonly #terms = new WeakMap<Rule, Terms>();
  readonly #accounts: PerKey<Account>;
  readonly #indebted: Rounds<Account>;

  constructor({ link, host }: SharedContext) {
    this.#link = link;
    this.#host = host;
    this.#accounts = new PerKey(host, (account, now) => account.isDormant(now));
    this.#exact = new ExactCounter(link, host);
    // A busy key returns its leftovers with its next borrowing; this is for one that has gone quiet.
    this.#indebted = new Rounds(host, (account, now) => {
      this.#repay(account, now - account.termMs);
      return account.hasLoans;
    });
  }

  take(claim: Claim, finish: Finish): Answer {
    const now = this.#host.now();
    const account = this.#account(claim, now);
    if (account.termMs === 0 || claim.cost === 0 || claim.cost > account.rule.capacity) {
      return this.#takeExactly(account, claim, finish);
    }
    if (claim.count > 0) account.noteDemand(claim.cost, now);

    const loan = account.waiting.length === 0 ? account.loanFor(claim.cost, now) : undefined;
    if (loan) {
      const ruling = this.#spend(account, loan, claim, now);
      if (account.isRunningLow(now) && !this.#link.isDown(claim.key)) this.#borrow(account, claim.cost);
      return ruling;
    }
    const refusal = account.refusal(claim, now, false);
    if (refusal) return refusal;
    if (claim.count === 0 || !(account.isHot || account.isBorrowing))
      return this.#takeExactly(account, claim, finish);
    if (this.#link.isDown(claim.key)) return undefined;
    return new Promise((resolve) => {
      account.waiting.push({ claim, resolve: (ruling) => resolve(finish(ruling, claim)) });
      if (!account.isBorrowing) this.#borrow(account, claim.cost);
    });
  }

  peek(claim: Claim): Answer {
    return this.take(claim, asItIs);
  }

  standingRefusal(claim: Claim): Ruling | undefined {
    return (
      this.#accounts.get(claim)?.refusal(claim, this.#host.now(), true) ?? this.#exact.standingRefusal(claim)
    );
  }

  refund(claim: Claim, loan: Loan, permits: number): Maybe<void> {
    if (this.#host.now() >= loan.expiresAt) return this.#exact.refund(claim, loan.outcome, permits);
    loan.left += permits;
  }

  async overrule(operation: Operation): Promise<boolean> {
    const closeAccount = (): void => {
      const account = this.#accounts.get(operation);
      if (account) this.#repay(account, Infinity);
      this.#accounts.delete(operation);
    };
    closeAccount();
    const applied = await this.#exact.overrule(operation);
    closeAccount();
    return applied;
  }

  close(): void {
    for (const account of this.#indebted.stop()) this.#repay(account, Infinity);
  }

  #account(claim: Claim, now: number): Account {
    const known = this.#accounts.get(claim);
    if (known?.asked === claim.rule) return known;
    const terms = this.#terms.get(claim.rule) ?? termsOf(claim.rule);
    this.#terms.set(claim.rule, terms);
    return this.#accounts.set(claim, new Account(claim, terms.rule, terms.termMs, now));
  }

  #takeExactly({ rule }: Account, claim: Claim, finish: Finish): Answer {
    return this.#exact.take(rule === claim.rule ? claim : takeOf(claim, claim.count, rule), finish);
  }

  #spend(account: Account, loan: Loan, claim: Claim, now: number): Ruling {
    loan.left -= claim.cost * claim.count;
    return new Ruling(
      claim,
      account.remaining,
      account.resetMs(now),
      0,
      claim.count > 0 ? this : undefined,
      loan,
    );
  }

  #repay(account: Account, expiredBy: number): void {
    for (const { left, outcome } of account.closeLoans(expiredBy)) {
      if (left > 0)
        void this.#exact.refund(operation('take', account.rule, account.key, 0, 0), outcome, left);
    }
  }

  #borrow(account: Account, cost: number): void {
    const request = operation('take', account.rule, account.key, cost, 1, account.termMs);
    let sentAt = 0;
    let covered = 0;
    account.isBorrowing = true;
    this.#repay(account, this.#host.now());
    this.#link.submit({
      operations: [request],
      seal: (now) => {
        sentAt = now;
        covered = account.waiting.length;
        request.count = Math.ceil(account.wanted / cost);
      },
      settle: (outcomes, first) => {
        account.isBorrowing = false;
        if (outcomes) this.#serve(account, request, outcomes[first], sentAt, covered);
        else for (const { resolve } of account.waiting.splice(0)) resolve(undefined);
      },
    });
  }

  /** The first `covered` requests were waiting when the loan was granted, so they may spend it however late it is. */
  #serve(account: Account, request: Operation, outcome: Outcome, sentAt: number, covered: number): void {
    const now = this.#host.now();
    const granted = account.receive(request, outcome, sentAt, now);
    if (granted) {
      this.#indebted.add(account, account.termMs);
      this.#exact.refusals.forget(request);
    }
    account.waiting.splice(0).forEach((waiter, index) => {
      const { claim, resolve } = waiter;
      const isCovered = granted !== undefined && index < covered && granted.left >= claim.cost;
      const loan = account.loanFor(claim.cost, now) ?? (isCovered ? granted : undefined);
      const ruling = loan ? this.#spend(account, loan, claim, now) : account.refusal(claim, now, false);
      if (ruling) resolve(ruling);
      else account.waiting.push(waiter);
    });
    if (account.waiting.length > 0) this.#borrow(account, account.waiting[0].claim.cost);
  }
}

/** A hot key borrows a block of permits and spends it locally; a cold key stays exact. Never admits too many. */
export function lease(options: Record<string, never> = {}): Strategy {
  checkOptions('lease', options, []);
  return sharedStrategy('lease', false, (context) => new LeaseCounter(context));
}
