import type { AliasClaim } from '../remote/alias-claims';
import type { LocalStore } from '../store/contract';
import { describe } from './describe';
import {
  entriesOf,
  type Generation,
  isPartOf,
  isSameGeneration,
  readGenerations,
  withAliases,
} from './generations';
import type { Settings } from './options';

const MOST_GENERATIONS = 8;

const heldInMemory = /* @__PURE__ */ new WeakMap<LocalStore, Map<string, string>>();

/** Finds which of the counts in its store a limiter's limits continue, and has them use those. */
export class Aliases implements AliasClaim {
  readonly limiter: string;
  held = '';
  readonly #settings: Settings;
  /** What the store held when it last agreed. */
  #agreed: string | undefined;

  constructor(settings: Settings) {
    this.limiter = settings.name;
    this.#settings = settings;
  }

  propose(): string {
    return JSON.stringify(this.#plan().generations);
  }

  accept(): void {
    const { entries, earlier, generations } = this.#plan();
    const isFirst = this.#agreed === undefined;
    for (const [i, limit] of this.#settings.limits.entries()) limit.setAlias(entries[i].alias);
    this.held = this.#agreed = JSON.stringify(generations);
    if (isFirst) this.#warnIfAmbiguous(entries, earlier[0]);
  }

  claimIn(store: LocalStore): void {
    const held = heldInMemory.get(store) ?? new Map<string, string>();
    this.held = held.get(this.limiter) ?? '';
    this.accept();
    heldInMemory.set(store, held.set(this.limiter, this.held));
  }

  /** This limiter's entries with their aliases, and the store's generations before and after they are added. */
  #plan(): { entries: Generation; earlier: Generation[]; generations: Generation[] } {
    const own = entriesOf(describe(this.#settings));
    // A store that has lost its generations gets them back.
    const earlier = readGenerations(this.held.startsWith('[') ? this.held : (this.#agreed ?? this.held));
    // A running limiter keeps to its own generation, whichever have come since.
    const kept = this.#agreed && earlier.find((generation) => isSameGeneration(own, generation));
    const entries = withAliases(this.limiter, own, kept ? [kept] : earlier);
    // A process that has only some of the entries, as one that only charges, is no new deploy.
    const isPartial = own.length < earlier[0]?.length && isPartOf(own, earlier[0]);
    const others = earlier.filter((generation) => !isSameGeneration(own, generation));
    return {
      entries,
      earlier,
      generations: isPartial ? earlier : [entries, ...others].slice(0, MOST_GENERATIONS),
    };
  }

  /** An earlier entry that is gone may have been meant to live on in any that is new, or has a new window. */
  #warnIfAmbiguous(entries: Generation, earlier: Generation = []): void {
    const gone = earlier.filter(({ alias }) => !entries.some((entry) => entry.alias === alias));
    const changed = entries.filter(
      ({ alias, spanMs }) => !earlier.some((it) => it.alias === alias && it.spanMs === spanMs),
    );
    if (gone.length === 0 || changed.length === 0) return;
    const names = (list: Generation): string =>
      list.map(({ name }) => `"${name || this.limiter}"`).join(', ');
    this.#settings.logger.warn(
      `limiter "${this.limiter}" has changed, and it is ambiguous which limit continues ${names(gone)}: ` +
        `those counts, bans and overrides are not carried over to ${names(changed)}. ` +
        'To keep them, change a name and a window in separate deploys',
    );
  }
}
