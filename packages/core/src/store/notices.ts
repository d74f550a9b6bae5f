export const NOTICE_KINDS = ['override', 'block', 'ban', 'reset'] as const;
export type NoticeKind = (typeof NOTICE_KINDS)[number];

/** The most notices of each kind, in a store and in each instance. */
export const MOST_NOTICES = 10_000;
/** The key of an override for every key. No stored key is empty. */
export const EVERY_KEY = '';

/** Something that every instance must know of a key, whether or not it has seen that key. */
export interface Notice {
  readonly kind: NoticeKind;
  /** The id of a limiter for a block or an override, and of one count for a ban or a reset. */
  readonly scope: string;
  readonly key: string;
  /** How long it holds. Zero withdraws the notice of the same kind, scope and key. */
  readonly forMs: number;
  /** The ids of the counts in which the store holds a block or a ban. */
  readonly counts?: readonly string[];
  /** A reset's time on the store's clock. */
  readonly resetAt?: number;
  /** An override's limit for each entry. Null is no limit. */
  readonly limits?: Readonly<Record<string, number | null>>;
}

export interface HeldNotice extends Notice {
  readonly heldSince: number;
  readonly endsAt: number;
  /** Set when the store lets the key through in spite of this block. */
  isLifted: boolean;
}

/** The notices in force, as far as this process knows. All limiters on one store share them. */
export class Notices {
  readonly #now: () => number;
  readonly #scopes = new Map<string, Partial<Record<NoticeKind, Map<string, HeldNotice>>>>();
  readonly #counts = { override: 0, block: 0, ban: 0, reset: 0 };

  constructor(now: () => number) {
    this.#now = now;
  }

  get isEmpty(): boolean {
    return this.#scopes.size === 0;
  }

  /** Whether a scope has any notice of a kind. */
  has(kind: NoticeKind, scope: string): boolean {
    return this.#scopes.get(scope)?.[kind] !== undefined;
  }

  get(kind: NoticeKind, scope: string, key: string): HeldNotice | undefined {
    const notice = this.#scopes.get(scope)?.[kind]?.get(key);
    if (notice === undefined || notice.isLifted) return undefined;
    if (this.timeLeftMs(notice) > 0) return notice;
    this.delete(notice);
    return undefined;
  }

  /** The first key of a scope that passes a test and has a notice in force. */
  findKey(kind: NoticeKind, scope: string, test: (key: string) => boolean): string | undefined {
    for (const key of this.#scopes.get(scope)?.[kind]?.keys() ?? [])
      if (test(key) && this.get(kind, scope, key)) return key;
    return undefined;
  }

  timeLeftMs(notice: HeldNotice): number {
    return Math.ceil(notice.endsAt - this.#now());
  }

  /** Those whose time has not run out, of one scope or of all. */
  list(kind: NoticeKind, scope?: string): HeldNotice[] {
    const scopes = scope === undefined ? [...this.#scopes.values()] : [this.#scopes.get(scope)];
    const now = this.#now();
    return scopes.flatMap((kinds) =>
      [...(kinds?.[kind]?.values() ?? [])].filter(({ endsAt }) => endsAt > now),
    );
  }

  /** Whether a notice can be set without pushing another out. */
  hasRoomFor({ kind, scope, key, forMs }: Notice): boolean {
    if (forMs === 0 || this.#counts[kind] < MOST_NOTICES || this.get(kind, scope, key)) return true;
    return this.list(kind).length < MOST_NOTICES;
  }

  set(notice: Notice): void {
    const { kind, scope, key, forMs, counts, limits } = notice;
    this.delete(notice);
    if (forMs === 0) return;
    const kinds = this.#scopes.get(scope) ?? {};
    this.#scopes.set(scope, kinds);
    kinds[kind] ??= new Map();
    const heldSince = this.#now();
    const endsAt = heldSince + forMs;
    kinds[kind].set(key, { kind, scope, key, forMs, counts, limits, heldSince, endsAt, isLifted: false });
    // Trimming sorts the whole list, so it waits for a tenth more.
    if (++this.#counts[kind] > 1.1 * MOST_NOTICES) this.#trim(kind);
  }

  delete({ kind, scope, key }: Notice): void {
    const kinds = this.#scopes.get(scope);
    if (!kinds?.[kind]?.delete(key)) return;
    this.#counts[kind]--;
    if (kinds[kind].size === 0) kinds[kind] = undefined;
    if (NOTICE_KINDS.every((each) => !kinds[each])) this.#scopes.delete(scope);
  }

  deleteIf(test: (notice: HeldNotice) => boolean): void {
    for (const kinds of this.#scopes.values())
      for (const kind of NOTICE_KINDS)
        for (const notice of kinds[kind]?.values() ?? []) if (test(notice)) this.delete(notice);
  }

  /** Drops those that have ended, and then those that end soonest, as the store does. */
  #trim(kind: NoticeKind): void {
    const longest = this.list(kind).sort((a, b) => b.endsAt - a.endsAt);
    const kept = new Set(longest.slice(0, MOST_NOTICES));
    this.deleteIf((notice) => notice.kind === kind && !kept.has(notice));
  }
}
