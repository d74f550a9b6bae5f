import { firstOf } from '../support/list';

export const CONTROL_KINDS = ['override', 'block', 'ban'] as const;
export type ControlKind = (typeof CONTROL_KINDS)[number];

/** The most blocks, and the most bans, that a store lists or an instance caches. Also a limiter's most overrides. */
export const MOST_CONTROLS = 10_000;
/** How long a control is remembered after it has ended, so that an older one cannot take its place. */
export const ENDED_KEEP_MS = 86_400_000;
/** The key of an override for every key. No stored key is empty. */
export const EVERY_KEY = '';

/** A block, a ban, an override, or the lifting of one. Of those with one kind, scope and key, the newest holds. */
export interface Control {
  readonly kind: ControlKind;
  /** The id of a limiter for a block or an override, and of one count for a ban. */
  readonly scope: string;
  readonly key: string;
  /** How long it holds. Zero lifts the one before it. */
  readonly forMs: number;
  /** When it was made, on the store's clock. Until it is first sent, it has the stamp of the one that it replaces. */
  readonly stamp?: number | undefined;
  /** Only a block has it: the blocks up to this stamp had been lifted. It does not shorten a later one. */
  readonly liftedAt?: number | undefined;
  /** The ids of the counts whose usages enforce it. */
  readonly counts?: readonly string[] | undefined;
  /** An override's limit for each entry. Null is no limit. */
  readonly limits?: Readonly<Record<string, number | null>> | undefined;
}

export interface CachedControl extends Control {
  /** On this process's clock. */
  readonly endsAt: number;
  /** Until then the store is taken to have lost the usage that held this block, and the cache enforces it. */
  lostUntil?: number;
}

type Target = Pick<Control, 'kind' | 'scope' | 'key'>;
/** By scope, and then by key. */
type Table = Map<string, Map<string, CachedControl>>;

export function idOf({ kind, scope, key }: Target): string {
  return `${kind} ${scope} ${key}`;
}

/** Anyone who can write to a store can write its controls, so each that is read is checked. */
export function isControl(value: Control | null | undefined): boolean {
  const { kind, scope, key, forMs = -1, stamp, liftedAt = 0, counts = [], limits = {} } = value ?? {};
  return (
    CONTROL_KINDS.includes(kind as ControlKind) &&
    forMs >= 0 &&
    [stamp, liftedAt].every(Number.isSafeInteger) &&
    Array.isArray(counts) &&
    [scope, key, ...counts].every((name) => typeof name === 'string') &&
    limits !== null &&
    Object.values(limits).every((limit) => limit === null || (Number.isInteger(limit) && limit >= 0))
  );
}

/** What must replace two controls for one key, if the newer is a block that would cut the older short. */
export function mergeBlocks(older: Control, newer: Control): Control | undefined {
  if (older.forMs <= newer.forMs || (older.stamp ?? 0) <= (newer.liftedAt ?? Infinity)) return undefined;
  const counts = [...new Set([...(newer.counts ?? []), ...(older.counts ?? [])])];
  return { ...newer, forMs: older.forMs, stamp: (newer.stamp ?? 0) + 1, counts };
}

/** The newest control that this process knows for each key. All limiters on one store share it. */
export class ControlCache {
  /** Until then, some blocks that are in force are not here, and only the usages tell of them. */
  incompleteUntil = -Infinity;
  readonly #now: () => number;
  readonly #isShared: boolean;
  readonly #tables: Record<ControlKind, Table> = { override: new Map(), block: new Map(), ban: new Map() };
  readonly #sizes = { override: 0, block: 0, ban: 0 };
  /** Those that have ended or are liftings, by id, oldest first. */
  readonly #ended = new Map<string, CachedControl>();

  /** With no shared store, no older control can come late, so one that has ended need not be kept. */
  constructor(now: () => number, isShared: boolean) {
    this.#now = now;
    this.#isShared = isShared;
  }

  /** Whether no override or block can bear on a request. */
  get isEmpty(): boolean {
    return this.#sizes.override + this.#sizes.block === 0 && this.incompleteUntil === -Infinity;
  }

  get isIncomplete(): boolean {
    if (this.incompleteUntil > -Infinity && this.incompleteUntil <= this.#now())
      this.incompleteUntil = -Infinity;
    return this.incompleteUntil > -Infinity || this.#sizes.block >= MOST_CONTROLS;
  }

  /** A scope's controls of one kind by key, with some that may have ended. Nothing if it has none. */
  of(kind: ControlKind, scope: string): ReadonlyMap<string, CachedControl> | undefined {
    return this.#tables[kind].get(scope);
  }

  /** The control that is in force. */
  get(kind: ControlKind, scope: string, key: string): CachedControl | undefined {
    const control = this.of(kind, scope)?.get(key);
    if (control === undefined || control.endsAt > this.#now()) return control;
    this.#end(control);
    return undefined;
  }

  /** The newest control for a key, in force or not. */
  newest(target: Target): CachedControl | undefined {
    const inForce = this.of(target.kind, target.scope)?.get(target.key);
    return inForce ?? (this.#ended.size > 0 ? this.#ended.get(idOf(target)) : undefined);
  }

  isLost({ lostUntil }: CachedControl): boolean {
    return lostUntil !== undefined && lostUntil > this.#now();
  }

  leftMs(control: CachedControl | undefined): number {
    return control ? Math.max(0, Math.ceil(control.endsAt - this.#now())) : 0;
  }

  /** What is left of a block or a ban on a key under one count of a limiter. */
  blockedMs(scope: string, count: string, key: string): number {
    if (this.#sizes.block + this.#sizes.ban === 0) return 0;
    const block = this.get('block', scope, key);
    return Math.max(
      block?.counts?.includes(count) ? this.leftMs(block) : 0,
      this.leftMs(this.get('ban', count, key)),
    );
  }

  /** A control as it is to be sent now. One that has run out lifts nothing: the key may have been banned since. */
  asOfNow(cached: CachedControl, stamp: number | undefined = cached.stamp): Control {
    const { kind, scope, key, liftedAt, limits } = cached;
    const forMs = this.leftMs(cached);
    const counts = forMs === 0 && cached.forMs > 0 ? undefined : cached.counts;
    return { kind, scope, key, forMs, stamp, liftedAt, counts, limits };
  }

  /** Every control that is known, with those that have ended first. */
  all(): CachedControl[] {
    return [...this.#ended.values(), ...CONTROL_KINDS.flatMap((kind) => this.#listOf(kind))];
  }

  /** A control without a stamp takes that of the one that it replaces. */
  set(given: Control): CachedControl {
    const { kind, scope, key, forMs, stamp = this.newest(given)?.stamp, liftedAt, counts, limits } = given;
    const control = { kind, scope, key, forMs, stamp, liftedAt, counts, limits, endsAt: this.#now() + forMs };
    if (forMs === 0) this.#end(control);
    else {
      this.#remove(control);
      this.#tables[kind].set(scope, (this.#tables[kind].get(scope) ?? new Map()).set(key, control));
      // Trimming sorts the whole list, so it waits for a tenth more.
      if (++this.#sizes[kind] > 1.1 * MOST_CONTROLS && kind !== 'override') this.#trim(kind);
    }
    return control;
  }

  /** Forgets the controls of some scopes, or of all. */
  clear(scopes?: readonly string[]): void {
    for (const control of this.all()) if (scopes?.includes(control.scope) ?? true) this.#remove(control);
  }

  /** Frees the memory of what has ended. */
  sweep(): void {
    const now = this.#now();
    for (const control of this.all()) {
      if (control.endsAt + ENDED_KEEP_MS <= now) this.#remove(control);
      else if (control.endsAt <= now) this.#end(control);
    }
  }

  #listOf(kind: ControlKind): CachedControl[] {
    return [...this.#tables[kind].values()].flatMap((byKey) => [...byKey.values()]);
  }

  #end(control: CachedControl): void {
    this.#remove(control);
    if (this.#ended.size >= MOST_CONTROLS)
      for (const id of firstOf(this.#ended.keys(), MOST_CONTROLS / 10)) this.#ended.delete(id);
    if (this.#isShared) this.#ended.set(idOf(control), control);
  }

  #remove(control: Control): void {
    const { kind, scope, key } = control;
    const byKey = this.#tables[kind].get(scope);
    if (this.#ended.size > 0) this.#ended.delete(idOf(control));
    if (byKey?.delete(key)) this.#sizes[kind]--;
    if (byKey?.size === 0) this.#tables[kind].delete(scope);
  }

  /** Drops those that end soonest, as the store does. */
  #trim(kind: ControlKind): void {
    const dropped = this.#listOf(kind)
      .sort((a, b) => b.endsAt - a.endsAt)
      .slice(MOST_CONTROLS);
    if (kind === 'block') this.incompleteUntil = Math.max(this.incompleteUntil, dropped[0].endsAt);
    for (const control of dropped) this.#remove(control);
  }
}
