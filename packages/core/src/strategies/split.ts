import type { Outcome } from '../algorithms/types';
import type { FleetRank, Operation, Rule } from '../store/contract';
import { MemoryStore } from '../store/memory';
import { checkOptions, numberBetween, OptionError, wholeNumber } from '../support/checks';
import type { Maybe } from '../support/maybe';
import { identity } from './decision';
import { ALONE, MemoryCounter, type Shares, shareOf, shareRule } from './local';
import type { Charged, LimiterDecision, OnDecided, PermitRequest, Requests } from './model';
import type { KeyRecord } from './records';
import { Reporter } from './reporter';
import { type LocalStrategy, SharedCounter } from './shared';
import { LONGEST_PERIOD_MS, type Strategy } from './strategy';

export interface SplitOptions {
  /** How many instances share the limit. Without it they are counted through the store. */
  instances?: number;
  /** Multiplies each share: 1.2 is a fifth more. Default 1. */
  headroom?: number;
}

function sharesOf(rankOf: () => FleetRank, headroom: number): Shares {
  const known = new WeakMap<Rule, { rank: FleetRank; rule: Rule }>();
  return {
    of(rule) {
      const rank = rankOf();
      const share = known.get(rule);
      if (share?.rank === rank) return share.rule;
      const own = shareRule(rule, headroom, rank);
      known.set(rule, { rank, rule: own });
      return own;
    },
    check({ limit, capacity }) {
      const least = Math.min(limit, capacity);
      if (least === 0 || shareOf(least, headroom, rankOf()) > 0) return;
      throw new OptionError(
        'strategy',
        `split() cannot share ${least} permits among ${rankOf().size} instances: each would get none. ` +
          'Use a longer window with a larger limit, or a store',
      );
    },
  };
}

/** Shares follow the fleet. The store holds no counts, only blocks and resets, which are read each second. */
class FleetSplit implements LocalStrategy {
  readonly #counter: SharedCounter;
  readonly #reporter: Reporter;
  readonly #memory: MemoryCounter;

  constructor(counter: SharedCounter, headroom: number) {
    const { host, remote } = counter;
    const shares = sharesOf(() => remote.member.membership?.place ?? ALONE, headroom);
    this.#counter = counter;
    this.#reporter = new Reporter(counter, () => LONGEST_PERIOD_MS);
    this.#memory = new MemoryCounter(new MemoryStore(host.wallTime), host, shares);
  }

  take(requests: Requests, onDecided: OnDecided): Maybe<LimiterDecision> {
    const counter = this.#counter;
    const { joining, membership } = counter.remote.member;
    if (joining) return joining.then(() => this.take(requests, onDecided));
    if (!membership?.place) return onDecided(counter.fallBack(requests), requests);
    const request = requests[0];
    // Within a period, a key that is in use and not blocked needs no second look at the clock.
    const known = counter.controls.isEmpty ? counter.records.get(request) : undefined;
    if (known?.isTouched && !known.answer?.blockedMs) return onDecided(this.#memory.peek(request), requests);
    const now = counter.host.now();
    const record = this.#reporter.touch(request, now);
    const decision = this.#reporter.refuseIfBlocked(request, record, now) ?? this.#memory.peek(request);
    record.keepUntil = now + LONGEST_PERIOD_MS + decision.resetMs + request.rule.windowMs;
    return onDecided(decision, requests);
  }

  peek(request: PermitRequest): Maybe<LimiterDecision> {
    return this.take([request], identity);
  }

  charge(request: PermitRequest): Charged {
    return this.#memory.charge(request);
  }

  onReply(request: PermitRequest, { at, resetAt }: Outcome): void {
    const record = this.#counter.records.get(request);
    if (!record || resetAt === record.resetAt) return;
    // The times are not compared, since the store's clock may have stepped back between two resets.
    const sinceAskedMs = this.#counter.host.now() - (record.answer ? record.askedAt : record.createdAt);
    if (at - resetAt <= sinceAskedMs + 1)
      this.#memory.apply({ kind: 'clear', rule: request.rule, key: request.key });
  }

  beforeControl({ kind, rule, key }: Operation): void {
    if (kind === 'clear' || kind === 'reset') this.#memory.apply({ kind: 'clear', rule, key });
  }

  /** A reset may be older than this instance's count, and only the store can tell. */
  onReset(record: KeyRecord): void {
    this.#reporter.report(record);
  }

  close(): void {
    this.#reporter.close();
  }
}

/** Each instance enforces its share of the limit, with no round trip. Uneven traffic is refused early. */
export function split(options: SplitOptions = {}): Strategy {
  checkOptions('split', options, ['instances', 'headroom']);
  const instances =
    options.instances === undefined ? undefined : wholeNumber('instances', options.instances, 1, 1e6);
  const headroom = numberBetween('headroom', options.headroom ?? 1, 1, 100);
  return {
    name: 'split',
    isStoreless: instances !== undefined,
    start(context) {
      const { store, host } = context;
      if (instances !== undefined) {
        // Without a store no instance knows its rank, so none takes a part of the remainder.
        const rank = { rank: instances, size: instances };
        const memory = store.shared ? new MemoryStore(host.wallTime) : store;
        return new MemoryCounter(
          memory,
          host,
          sharesOf(() => rank, headroom),
        );
      }
      const create = (counter: SharedCounter): LocalStrategy => new FleetSplit(counter, headroom);
      if (store.shared) return new SharedCounter(context, store, { dividesLimit: true, create });
      throw new OptionError(
        'strategy',
        'split() needs either instances, or a shared store to count them through',
      );
    },
  };
}
