import type { Operation, Outcome, Rule } from '../algorithms/types';
import { type LocalStore, operation } from '../store/contract';
import { MemoryStore } from '../store/memory';
import { checkOptions, numberBetween, OptionError, wholeNumber } from '../support/checks';
import type { Claim, Ruling } from './decision';
import { ShareCounter, shareOf } from './local';
import { PerKey } from './per-key';
import { Rounds } from './rounds';
import {
  type Answer,
  asItIs,
  type Counter,
  type Finish,
  LONGEST_PERIOD_MS,
  type SharedContext,
  type Strategy,
} from './strategy';

interface SplitOptions {
  /** How many instances share the limit. Without it they are counted through the store. */
  instances?: number;
  /** Multiplies each share: 1.2 is a fifth more. Default 1. */
  headroom?: number;
}

/** Without a store no instance knows its rank, so none takes a part of the remainder. */
class FixedSplit extends ShareCounter {
  readonly #instances: number;
  readonly #headroom: number;

  constructor(store: LocalStore, instances: number, headroom: number) {
    const place = { rank: instances, size: instances };
    super(store, () => place, headroom);
    this.#instances = instances;
    this.#headroom = headroom;
  }

  checkRule({ limit, capacity }: Rule): void {
    const least = Math.min(limit, capacity);
    if (least === 0 || shareOf(least, this.#headroom, { rank: this.#instances, size: this.#instances }) > 0)
      return;
    throw new OptionError(
      'strategy',
      `split() cannot share ${least} permits among ${this.#instances} instances: each would get none. ` +
        'Use a longer window with a larger limit, or a store',
    );
  }
}

/** A key in use here, and the block and reset last seen on it in the store. */
interface Watch {
  readonly claim: Claim;
  readonly since: number;
  /** By then, this instance's count of the key has run out, and a reset would change nothing. */
  keepUntil: number;
  resetAt: number;
  isBlocked: boolean;
  isQueued: boolean;
}

/** Shares follow the fleet. The store holds no counts, only blocks and resets, which are copied each second. */
class FleetSplit implements Counter {
  readonly #context: SharedContext;
  readonly #shares: ShareCounter;
  readonly #watches: PerKey<Watch>;
  readonly #rounds: Rounds<Watch>;

  constructor(context: SharedContext, store: LocalStore, headroom: number) {
    this.#context = context;
    this.#watches = new PerKey(
      context.host,
      (it, now) => !it.isQueued && !it.isBlocked && now >= it.keepUntil,
    );
    this.#shares = new ShareCounter(store, () => context.fleet.place, headroom);
    this.#rounds = new Rounds(context.host, (watch) => {
      void context.link.ask(watch.claim).then((outcome) => {
        watch.isQueued = false;
        if (outcome) this.#copy(watch, outcome);
      });
      return false;
    });
  }

  take(claim: Claim, finish: Finish): Answer {
    const { joining } = this.#context.fleet;
    return joining ? joining.then(() => finish(this.#takeShare(claim), claim)) : this.#takeShare(claim);
  }

  #takeShare(claim: Claim): Ruling | undefined {
    if (!this.#context.fleet.place) return undefined;
    const watch = this.#watch(claim);
    const ruling = this.#shares.take(claim);
    if (!watch.isQueued) {
      watch.isQueued = true;
      watch.keepUntil = this.#context.host.now() + LONGEST_PERIOD_MS + ruling.resetMs + claim.rule.windowMs;
      this.#rounds.add(watch, LONGEST_PERIOD_MS);
    }
    return ruling;
  }

  peek(claim: Claim): Answer {
    return this.take(claim, asItIs);
  }

  async overrule(operation: Operation): Promise<boolean> {
    this.#shares.overrule(operation);
    const outcome = await this.#context.link.ask(operation);
    if (!outcome) return false;
    Object.assign(this.#watch(operation), { resetAt: outcome.resetAt, isBlocked: operation.offsetMs > 0 });
    return true;
  }

  close(): void {
    this.#rounds.stop();
  }

  #watch(claim: Claim): Watch {
    const known = this.#watches.get(claim);
    if (known) return known;
    const look = operation('take', claim.rule, claim.key, 0, 0);
    const since = this.#context.host.now();
    return this.#watches.set(claim, {
      claim: look,
      since,
      keepUntil: since,
      resetAt: 0,
      isBlocked: false,
      isQueued: false,
    });
  }

  #copy(watch: Watch, { at, resetAt, resetMs, remaining }: Outcome): void {
    const { rule, key } = watch.claim;
    const isNewReset = resetAt > watch.resetAt && at - resetAt <= this.#context.host.now() - watch.since;
    if (isNewReset) this.#shares.overrule(operation('reset', rule, key, 0, 0));
    const blockedMs = remaining === 0 ? resetMs : 0;
    if (blockedMs > 0 || watch.isBlocked)
      this.#shares.overrule(operation('block', rule, key, 0, 0, blockedMs));
    watch.resetAt = resetAt;
    watch.isBlocked = blockedMs > 0;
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
    needsFleet: instances === undefined,
    isStoreless: instances !== undefined,
    start(context) {
      const { store, host } = context;
      const local = store.shared ? new MemoryStore(host.wallTime) : store;
      if (instances !== undefined) return new FixedSplit(local, instances, headroom);
      if (store.shared) return new FleetSplit(context as SharedContext, local, headroom);
      throw new OptionError(
        'strategy',
        'split() needs either instances, or a shared store to count them through',
      );
    },
  };
}
