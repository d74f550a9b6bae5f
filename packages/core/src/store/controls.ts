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
  /** When it was made, on the store's clock. It is missing until the control is first sent. */
  readonly stamp?: number | undefined;
  /** The stamp of the control that its maker knew for the key, or 0. It is not stored. */
  readonly replaces?: number | undefined;
  /** The ids of the counts whose usages enforce it. */
  readonly counts?: readonly string[] | undefined;
  /** An override's limit for each entry. Null is no limit. */
  readonly limits?: Readonly<Record<string, number | null>> | undefined;
  /** If the key's counts were cleared as its block was lifted: the store's time then, or 0 if that is not known. */
  readonly clearedAt?: number | undefined;
}

export function idOf({ kind, scope, key }: Control): string {
  return `${kind} ${scope} ${key}`;
}

interface Entry {
  readonly control: Control;
  /** On this process's clock. */
  readonly endsAt: number;
}

/** The newest control that this process knows for each key. All limiters on one store share it. */
export class ControlCache {
  /** Until then, some blocks that are in force are not here, and only the usages tell of them. */
  incompleteUntil = -Infinity;
  readonly #now: () => number;
  readonly #isShared: boolean;
  readonly #scopes = new Map<string, Partial<Record<ControlKind, Map<string, Entry>>>>();
  readonly #sizes = { override: 0, block: 0, ban: 0 };
  /** Those that have ended or are liftings, by id, oldest first. */
  readonly #ended = new Map<string, Entry>();

  /** With no shared store, no older control can come late, so one that has ended need not be kept. */
  constructor(now: () => number, isShared: boolean) {
    this.#now = now;
    this.#isShared = isShared;
  }

  /** Whether no control can bear on a request. */
  get isEmpty(): boolean {
    return this.#scopes.size === 0 && this.incompleteUntil === -Infinity;
  }

  get isIncomplete(): boolean {
    if (this.incompleteUntil > -Infinity && this.incompleteUntil <= this.#now())
      this.incompleteUntil = -Infinity;
    return this.incompleteUntil > -Infinity || this.#sizes.block >= MOST_CONTROLS;
  }

  /** How many controls of a kind a scope has, with some that may have ended. */
  sizeOf(kind: ControlKind, scope: string): number {
    return this.#scopes.get(scope)?.[kind]?.size ?? 0;
  }

  /** The control that is in force. */
  get(kind: ControlKind, scope: string, key: string): Control | undefined {
    const entry = this.#scopes.get(scope)?.[kind]?.get(key);
    if (entry === undefined || entry.endsAt > this.#now()) return entry?.control;
    this.#end(entry);
    return undefined;
  }

  /** The newest control for the same key as this one, in force or not. Its `forMs` is the time that is left. */
  newest(control: Control): Control | undefined {
    const entry = this.#latestEntryOf(control);
    return entry && this.#asOfNow(entry);
  }

  /** Those in force in a scope. Each one's `forMs` is the time that is left. */
  *inForce(kind: ControlKind, scope: string, hasKey?: (key: string) => boolean): Generator<Control> {
    for (const [key, entry] of this.#scopes.get(scope)?.[kind] ?? [])
      if ((hasKey?.(key) ?? true) && this.get(kind, scope, key)) yield this.#asOfNow(entry);
  }

  /** Every control that is known, with those that have ended first. */
  all(): Control[] {
    return [...this.#ended.values(), ...this.#entries()].map((entry) => this.#asOfNow(entry));
  }

  set(control: Control): void {
    const { kind, scope, key, forMs } = control;
    const entry = { control, endsAt: this.#now() + forMs };
    if (forMs === 0) return void this.#end(entry);
    this.#remove(control);
    const kinds = this.#scopes.get(scope) ?? {};
    this.#scopes.set(scope, kinds);
    kinds[kind] ??= new Map();
    kinds[kind].set(key, entry);
    // Trimming sorts the whole list, so it waits for a tenth more.
    if (++this.#sizes[kind] > 1.1 * MOST_CONTROLS && kind !== 'override') this.#trim(kind);
  }

  /** Puts a new control in force here, before the store has it. Gives the control to publish. */
  propose(control: Control): Control {
    const known = this.#latestEntryOf(control)?.control;
    const proposed = this.#isShared
      ? { ...control, replaces: known?.stamp ?? known?.replaces ?? 0 }
      : control;
    this.set(proposed);
    return proposed;
  }

  /** Forgets the controls of some scopes, or of all. */
  clear(scopes?: readonly string[]): void {
    for (const { control } of [...this.#entries(), ...this.#ended.values()])
      if (scopes?.includes(control.scope) ?? true) this.#remove(control);
  }

  /** Frees the memory of what has ended. */
  sweep(): void {
    const now = this.#now();
    for (const entry of this.#entries()) if (entry.endsAt <= now) this.#end(entry);
    for (const [id, { endsAt }] of this.#ended) if (endsAt + ENDED_KEEP_MS <= now) this.#ended.delete(id);
  }

  #asOfNow({ control, endsAt }: Entry): Control {
    const forMs = Math.max(0, Math.ceil(endsAt - this.#now()));
    // One that has run out lifts nothing: the key may have been banned since.
    return { ...control, forMs, counts: forMs === 0 && control.forMs > 0 ? undefined : control.counts };
  }

  #latestEntryOf(control: Control): Entry | undefined {
    const inForce = this.#scopes.get(control.scope)?.[control.kind]?.get(control.key);
    return inForce ?? (this.#ended.size > 0 ? this.#ended.get(idOf(control)) : undefined);
  }

  #entries(kinds: readonly ControlKind[] = CONTROL_KINDS): Entry[] {
    return [...this.#scopes.values()].flatMap((scope) =>
      kinds.flatMap((kind) => [...(scope[kind]?.values() ?? [])]),
    );
  }

  #end(entry: Entry): void {
    this.#remove(entry.control);
    if (!this.#isShared) return;
    if (this.#ended.size >= MOST_CONTROLS)
      for (const id of [...this.#ended.keys()].slice(0, MOST_CONTROLS / 10)) this.#ended.delete(id);
    this.#ended.set(idOf(entry.control), entry);
  }

  #remove(control: Control): void {
    const { kind, scope, key } = control;
    const kinds = this.#scopes.get(scope);
    if (this.#ended.size > 0) this.#ended.delete(idOf(control));
    if (!kinds?.[kind]?.delete(key)) return;
    this.#sizes[kind]--;
    if (kinds[kind].size === 0) kinds[kind] = undefined;
    if (CONTROL_KINDS.every((each) => !kinds[each])) this.#scopes.delete(scope);
  }

  /** Drops those that end soonest, as the store does. */
  #trim(kind: ControlKind): void {
    const dropped = this.#entries([kind])
      .sort((a, b) => b.endsAt - a.endsAt)
      .slice(MOST_CONTROLS);
    if (kind === 'block') this.incompleteUntil = Math.max(this.incompleteUntil, dropped[0].endsAt);
    for (const { control } of dropped) this.#remove(control);
  }
}
