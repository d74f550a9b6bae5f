import type { FleetRank, Rule } from '../store/contract';
import { MemoryStore } from '../store/memory';
import { checkOptions, numberBetween, OptionError, wholeNumber } from '../support/checks';
import type { Maybe } from '../support/maybe';
import { ALONE, MemoryCounter, shareOf, shareRule } from './local';
import type { LimiterDecision, PermitRequest } from './model';
import { LONGEST_PERIOD_MS, refuseIfBlocked } from './records';
import { Reporter } from './reporter';
import type { LocalStrategy, SharedCounter, Strategy } from './shared';

export interface SplitOptions {
  /** How many instances share the limit. Without it they are counted through the store. */
  instances?: number;
  /** Multiplies each share: 1.2 is a fifth more. Default 1. */
  headroom?: number;
}

function sharesOf(rankOf: () => FleetRank, headroom: number): (rule: Rule) => Rule {
  const known = new WeakMap<Rule, { rank: FleetRank; rule: Rule }>();
  return (rule) => {
    const rank = rankOf();
    const share = known.get(rule);
    if (share?.rank === rank) return share.rule;
    const own = shareRule(rule, headroom, rank);
    known.set(rule, { rank, rule: own });
    return own;
  };
}

/** Shares follow the fleet. The store holds no counts, only blocks and resets, which are read each second. */
function startSplit(counter: SharedCounter, headroom: number): LocalStrategy {
  const { host, member } = counter;
  const shares = sharesOf(() => member.membership?.rank ?? ALONE, headroom);
  const reporter = new Reporter(counter, () => LONGEST_PERIOD_MS);
  const memory = new MemoryCounter(new MemoryStore(host.wallTime), host, shares);

  function take(request: PermitRequest): Maybe<LimiterDecision> {
    if (member.joining) return member.joining.then(() => take(request));
    if (!member.membership?.rank) return counter.fallBack([request]);
    // Within a period, a key that is in use and not blocked needs no second look at the clock.
    const known = counter.controls.isEmpty ? counter.records.get(request) : undefined;
    if (known?.latest && !known.answer?.blockedMs) return memory.takeOne(request);
    const now = host.now();
    const record = reporter.touch(request, now);
    const decision = refuseIfBlocked(request, record, now) ?? memory.takeOne(request);
    record.keepUntil = now + LONGEST_PERIOD_MS + decision.resetMs + request.rule.windowMs;
    return decision;
  }

  return {
    take,
    charge: (request) => memory.charge(request),
    onCleared: ({ rule, key }) => memory.apply({ kind: 'clear', rule, key }),
    close: () => reporter.close(),
  };
}

/** Each instance enforces its share of the limit, with no round trip. Uneven traffic is refused early. */
export function split(options: SplitOptions = {}): Strategy {
  checkOptions('split', options, ['instances', 'headroom']);
  const instances =
    options.instances === undefined ? undefined : wholeNumber('instances', options.instances, 1, 1e6);
  const headroom = numberBetween('headroom', options.headroom ?? 1, 1, 100);
  // Without a store no instance knows its rank, so none takes a part of the remainder.
  const rank = instances === undefined ? undefined : { rank: instances, size: instances };
  return {
    name: 'split',
    dividesLimit: true,
    shareOf: rank && sharesOf(() => rank, headroom),
    checkRule({ limit, capacity }) {
      const least = Math.min(limit, capacity);
      if (!rank || least === 0 || shareOf(least, headroom, rank) > 0) return;
      throw new OptionError(
        'strategy',
        `split() cannot share ${least} permits among ${instances} instances: each would get none. ` +
          'Use a longer window with a larger limit, or a store',
      );
    },
    start: (counter) => startSplit(counter, headroom),
  };
}
