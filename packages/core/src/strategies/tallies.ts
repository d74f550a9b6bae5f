import type { Operation, Outcome, Rule } from '../algorithms/types';
import { operation } from '../store/contract';
import type { Maybe } from '../support/maybe';
import { type Claim, type Grantor, Ruling } from './decision';
import { ExactCounter } from './exact';
import { LOCAL_KEYS, PerKey } from './per-key';
import { Rounds } from './rounds';
import type { Answer, Counter, Finish, SharedContext } from './strategy';

/** Until it has met the fleet, an instance takes it to be at least this large. */
const UNSETTLED_FLEET = 10;
/** A report leaves before its period is over once this part of the allowance is spent. */
const EARLY_REPORT = 1 / 4;

/** Permits that were granted locally and go to the store together. */
interface Report {
  permits: number;
  lastAt: number;
  isSent: boolean;
  /** Refunded while the report was on its way. */
  owed: number;
  outcome?: Outcome;
}

/** What one instance knows of one key: the store's last word, and what it has granted since. */
export class Tally {
  claim: Claim;
  heard: Outcome | undefined;
  heardAt = 0;
  /** The cost that `heard.retryAfterMs` is for. */
  heardCost = 0;
  /** Granted here and not in `heard`. */
  unheard = 0;
  open: Report | undefined;
  isSending = false;
  isTouched = false;

  constructor(claim: Claim) {
    this.claim = claim;
  }

  /** The permits that were free when the store last spoke. */
  get free(): number {
    return this.heard?.remaining ?? this.claim.rule.capacity;
  }

  resetMs(now: number): number {
    const heardMs = this.heard ? Math.ceil(this.heardAt + this.heard.resetMs - now) : 0;
    return Math.max(0, heardMs, this.unheard > 0 ? this.claim.rule.windowMs : 0);
  }

  /** When the store said that there would be room again, if it said that there was none. */
  get retryAt(): number | undefined {
    return this.heard?.retryAfterMs ? this.heardAt + this.heard.retryAfterMs : undefined;
  }
}

/** Grants permits locally, within an allowance, and reports them in the background. */
export abstract class TallyCounter implements Counter, Grantor<Report> {
  protected readonly exact: ExactCounter;
  readonly #context: SharedContext;
  readonly #tallies: PerKey<Tally>;
  readonly #watched: Rounds<Tally>;

  constructor(context: SharedContext) {
    this.exact = new ExactCounter(context.link, context.host);
    this.#context = context;
    this.#tallies = new PerKey(
      context.host,
      (it, now) => !it.isTouched && !it.isSending && it.resetMs(now) === 0,
    );
    this.#watched = new Rounds(context.host, (tally, now) => {
      // A key without room is looked at again when room is due, so that a client that waits gets in.
      const retryAt = tally.retryAt ?? Infinity;
      if (tally.isTouched || now >= retryAt) this.#report(tally);
      return tally.isTouched || tally.isSending || (retryAt < Infinity && this.#watched.size < LOCAL_KEYS);
    });
  }

  protected abstract periodMs(rule: Rule): number;
  /** The permits that one of `instances` may grant before it next hears from the store. */
  protected abstract allowance(tally: Tally, instances: number): number;
  protected abstract fits(tally: Tally, cost: number, allowance: number): boolean;
  protected abstract beyondAllowance(claim: Claim, tally: Tally, now: number, finish: Finish): Answer;

  take(claim: Claim, finish: Finish): Answer {
    const { host, link, fleet } = this.#context;
    if (link.isDown(claim.key)) return undefined;
    const now = host.now();
    const tally = this.#tally(claim, now);
    if (!tally.isTouched) {
      tally.isTouched = true;
      this.#watched.add(tally, this.periodMs(claim.rule));
    }
    const allowance = this.allowance(
      tally,
      Math.max(fleet.place?.size ?? 1, fleet.isSettled ? 1 : UNSETTLED_FLEET),
    );
    if (!this.fits(tally, claim.cost, allowance)) {
      if (tally.open) this.#report(tally);
      return this.beyondAllowance(claim, tally, now, finish);
    }
    if (claim.count === 0) return new Ruling(claim, tally.free - tally.unheard, tally.resetMs(now), 0);

    tally.open ??= { permits: 0, lastAt: now, isSent: false, owed: 0 };
    const report = tally.open;
    report.permits += claim.cost;
    report.lastAt = now;
    tally.unheard += claim.cost;
    const ruling = new Ruling(claim, tally.free - tally.unheard, tally.resetMs(now), 0, this, report);
    if (report.permits >= allowance * EARLY_REPORT) this.#report(tally);
    return ruling;
  }

  peek(claim: Claim): Answer {
    const tally = this.#tallies.get(claim);
    if (tally?.open) this.#report(tally);
    return this.exact.peek(claim);
  }

  standingRefusal(claim: Claim): Ruling | undefined {
    const now = this.#context.host.now();
    const tally = this.#tallies.get(claim);
    if (!tally?.retryAt || tally.retryAt <= now || claim.cost < tally.heardCost) {
      return this.exact.standingRefusal(claim);
    }
    return new Ruling(claim, tally.free, tally.resetMs(now), Math.ceil(tally.retryAt - now));
  }

  refund(claim: Claim, report: Report, permits: number): Maybe<void> {
    if (report.outcome)
      return this.exact.refund(claim, report.outcome, permits).then(() => this.#refresh(claim));
    if (report.isSent) {
      report.owed += permits;
      return;
    }
    report.permits -= permits;
    const tally = this.#tallies.get(claim);
    if (tally?.open === report) tally.unheard -= permits;
  }

  async overrule(operation: Operation): Promise<boolean> {
    const stale = this.#tallies.get(operation);
    if (stale?.open && operation.kind === 'reset') stale.open.permits = 0;
    const applied = await this.exact.overrule(operation);
    const tally = new Tally(stale?.claim ?? operation);
    // A block must hold here at once, though the key is new to this instance.
    if (operation.offsetMs > 0) {
      const { offsetMs } = operation;
      tally.heard = {
        granted: 0,
        remaining: 0,
        resetMs: offsetMs,
        retryAfterMs: offsetMs,
        at: 0,
        offsetMs,
        resetAt: 0,
      };
      tally.heardAt = this.#context.host.now();
    }
    this.#tallies.set(operation, tally);
    return applied;
  }

  close(): void {
    for (const tally of this.#watched.stop()) {
      tally.isSending = false;
      if (tally.open) this.#report(tally);
    }
  }

  #tally(claim: Claim, now: number): Tally {
    const tally = this.#tallies.get(claim) ?? this.#tallies.set(claim, new Tally(claim));
    const { heard } = tally;
    if (heard && now >= tally.heardAt + heard.resetMs) tally.heard = undefined;
    tally.claim = claim;
    return tally;
  }

  #refresh(claim: Claim): void {
    const tally = this.#tallies.get(claim);
    if (tally) this.#report(tally);
  }

  /** One report a key is on its way at a time. The link keeps it through an outage, and the store applies it once. */
  #report(tally: Tally): void {
    if (tally.isSending) return;
    const { rule, key, cost } = tally.claim;
    const charge = operation('charge', rule, key, cost, 0);
    let report: Report | undefined;
    let isSealed = false;
    tally.isSending = true;
    this.#context.link.submit({
      operations: [charge],
      durable: true,
      seal: (now) => {
        if (!isSealed) {
          isSealed = true;
          report = tally.open;
          tally.open = undefined;
          tally.isTouched = false;
        }
        if (!report) return;
        report.isSent = true;
        charge.count = report.permits;
        charge.offsetMs = Math.ceil(report.lastAt - now);
      },
      settle: (outcomes, first) => {
        const outcome = outcomes?.[first];
        tally.isSending = false;
        tally.heard = outcome;
        tally.heardAt = this.#context.host.now();
        tally.heardCost = cost;
        tally.unheard = tally.open?.permits ?? 0;
        if (outcome?.retryAfterMs === 0) this.exact.refusals.forget(charge);
        if (!report) return;
        report.outcome = outcome;
        if (report.owed > 0) void this.refund(charge, report, report.owed);
      },
    });
  }
}
