import type { Rule } from '../algorithms/types';
import { checkOptions, type Duration, durationMs, OptionError } from '../support/checks';
import { type Claim, Ruling } from './decision';
import { periodOf, type SharedContext, type Strategy, sharedStrategy } from './strategy';
import { type Tally, TallyCounter } from './tallies';

interface SyncOptions {
  /** How often counts are reconciled. Default: a twentieth of the window, and a second at most. */
  every?: Duration;
}

class SyncCounter extends TallyCounter {
  readonly #everyMs: number | undefined;

  constructor(context: SharedContext, everyMs: number | undefined) {
    super(context);
    this.#everyMs = everyMs;
  }

  checkRule({ windowMs }: Rule): void {
    if (this.#everyMs === undefined || this.#everyMs <= windowMs / 2) return;
    throw new OptionError(
      'every',
      `must be at most half the window (${windowMs} ms), or counts arrive too late to matter`,
    );
  }

  protected periodMs(rule: Rule): number {
    return this.#everyMs ?? periodOf(rule);
  }

  protected allowance(tally: Tally, instances: number): number {
    return Math.ceil(tally.free / instances);
  }

  // The last request may run over the allowance, or a cost larger than a share would never pass.
  protected fits({ unheard, free }: Tally, cost: number, allowance: number): boolean {
    return unheard < allowance && unheard + cost <= free;
  }

  /** Room is seen only at a sync, so the wait runs to the one after there is room. */
  protected beyondAllowance(claim: Claim, tally: Tally, now: number): Ruling {
    const { rule, cost } = claim;
    const resetMs = tally.resetMs(now);
    const remaining = Math.max(0, tally.free - tally.unheard);
    // The store's retry time is no promise for a larger cost than it was asked about.
    const retryAt = (cost <= tally.heardCost && tally.retryAt) || Infinity;
    let roomMs = 0;
    if (cost > rule.capacity || rule.capacity === 0) roomMs = Infinity;
    else if (cost > remaining) roomMs = Math.min(resetMs, Math.max(0, Math.ceil(retryAt - now)));
    return new Ruling(claim, remaining, resetMs, roomMs + 2 * this.periodMs(rule));
  }
}

/** Counts locally and reconciles each period, so no request waits for the store. Overshoots by a stated bound. */
export function sync(options: SyncOptions = {}): Strategy {
  checkOptions('sync', options, ['every']);
  const everyMs = options.every === undefined ? undefined : durationMs('every', options.every);
  return sharedStrategy('sync', true, (context) => new SyncCounter(context, everyMs));
}
