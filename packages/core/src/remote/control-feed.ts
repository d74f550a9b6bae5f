import type { ControlPage, Cursors } from '../store/contract';
import {
  type Control,
  ControlCache,
  type ControlKind,
  ENDED_KEEP_MS,
  idOf,
  MOST_CONTROLS,
} from '../store/controls';
import { BackgroundCall, type StoreContext } from './background-call';
import { within } from './deadline';

/** A reply waits for the feed if that has not been seen to be current for this long. */
const STALE_AFTER_MS = 2500;
/** A reply that shows a change starts a read, at most this often. */
const SHORTEST_PAUSE_MS = 200;
const SENT_PER_CALL = 500;
const MOST_CALLS_IN_A_ROW = 200;
const MOST_UNSENT = 4 * MOST_CONTROLS;
const SWEEP_EVERY_MS = 10_000;

/** A control that the store has yet to confirm. */
interface Outgoing {
  control: Control;
  readonly queuedAt: number;
  /** Whether the usages hold it: they are `'written'`, may not be (`'unsure'`), or were left alone (`'restored'`). */
  usages: 'written' | 'unsure' | 'restored';
  /** While its caller waits, it is newer than anything in the store, whatever the clocks say. */
  isAwaited: boolean;
}

export interface FeedOptions {
  /** The kinds to read. */
  readonly kinds: readonly ControlKind[];
  /** Whether a read can serve several callers, and can go on in the background. */
  readonly sharesReads: boolean;
  /** A control has been lifted on another instance. */
  onLifted(control: Control): void;
  /** Writes a block, a ban or a lifting to the usages that enforce it. Resolves once that is done. */
  enforce(control: Control): Promise<unknown>;
}

/** Keeps this instance's controls and the store's the same. Wherever two meet, the newer stamp wins. */
export class ControlFeed {
  readonly cache: ControlCache;
  readonly call: BackgroundCall;
  readonly #context: StoreContext;
  readonly #options: FeedOptions;
  readonly #outbox = new Map<string, Outgoing>();
  /** Those who wait for a read, and are told of each page. */
  readonly #onProgress = new Set<() => void>();
  /** Written to the usages. One that the next read shows to be replaced may have overwritten its successor there. */
  readonly #enforced = new Set<Control>();
  #cursors: Cursors = {};
  /** The last page, and what to add to `host.now()` to get the store's time. */
  #last: Pick<ControlPage, 'epoch' | 'head'> | undefined;
  #clockOffset = 0;
  /** Controls that had ended by this version are older than this instance, and need not be read. */
  #firstVersion = Infinity;
  /** The store's version when all was last read. */
  #version = 0;
  #currentAt = -Infinity;
  #readAt = Infinity;
  #askedAt = -Infinity;
  #sweptAt = -Infinity;
  #running: Promise<void> | undefined;
  #queued: Promise<void> | undefined;

  constructor(context: StoreContext, options: FeedOptions) {
    this.cache = new ControlCache(() => context.host.now(), true);
    this.call = new BackgroundCall(context, 'blocks, resets and overrides are not passed between instances');
    this.#context = context;
    this.#options = options;
    this.#rewind();
  }

  get hasOutgoing(): boolean {
    return this.#outbox.size > 0;
  }

  /** Whether the store may hold controls that are not new and have not been read. */
  get isStale(): boolean {
    return this.#context.host.now() - this.#currentAt > STALE_AFTER_MS;
  }

  /** Resolves once the store has been read, which a new instance must do before it knows what is in force. */
  ready(): Promise<void> | undefined {
    return this.#currentAt === -Infinity || !this.#last ? (this.#running ?? this.sync()) : undefined;
  }

  /** Sends controls from `cache.propose`. Resolves with whether the store has them. If not, a later beat sends them. */
  async publish(controls: readonly Control[], usages: 'written' | 'unsure'): Promise<boolean> {
    const outgoing = controls.map((control) => this.#enqueue(control, usages));
    if (usages === 'unsure') return false;
    for (const each of outgoing) each.isAwaited = each.control.stamp === undefined;
    await this.sync();
    for (const each of outgoing) {
      each.isAwaited = false;
      // Until the store has it, another instance may restore an older control to the usages.
      each.usages = 'unsure';
    }
    return outgoing.every(
      ({ control, queuedAt }) => (this.#outbox.get(idOf(control))?.queuedAt ?? Infinity) > queuedAt,
    );
  }

  /** Sends what is waiting and reads what is new. It never rejects. */
  sync(): Promise<void> {
    if (!this.#options.sharesReads) return this.#exchange();
    if (!this.#running) {
      this.#running = this.#exchange().finally(() => {
        this.#running = undefined;
      });
      return this.#running;
    }
    this.#queued ??= this.#running.then(() => {
      this.#queued = undefined;
      return this.sync();
    });
    return this.#queued;
  }

  /**
   * Takes in the version in a batch's reply. An instance that is new or was frozen must catch up before it answers,
   * and so must one whose store has lost controls.
   */
  onReply(version: number | undefined, now: number, timeoutMs: number): Promise<void> | undefined {
    if (version === this.#version) {
      this.#currentAt = now;
      return undefined;
    }
    if (version !== undefined) this.call.resume();
    if (version !== undefined && version < this.#version && now >= this.#currentAt)
      return this.#waitFor(this.sync(), timeoutMs);
    if (now - this.#currentAt > STALE_AFTER_MS) return this.#waitFor(this.#running ?? this.sync(), timeoutMs);
    if (version !== undefined && this.#options.sharesReads && now - this.#askedAt >= SHORTEST_PAUSE_MS)
      void this.sync();
    return undefined;
  }

  /** A read may take the longest timeout of any limiter. Once one of its calls is overdue, no more replies wait. */
  async #waitFor(reading: Promise<void>, timeoutMs: number): Promise<void> {
    let onProgress = (): void => {};
    try {
      await within(this.#context.host, timeoutMs, (call) => {
        onProgress = call.onProgress;
        this.#onProgress.add(onProgress);
        return reading;
      });
    } catch {
      if (this.#running) this.#currentAt = Infinity;
    }
    this.#onProgress.delete(onProgress);
  }

  #rewind(): void {
    this.#cursors = Object.fromEntries(this.#options.kinds.map((kind) => [kind, 0]));
  }

  #enqueue(control: Control, usages: Outgoing['usages']): Outgoing {
    const id = idOf(control);
    const outgoing = { control, queuedAt: this.#context.host.now(), usages, isAwaited: false };
    this.cache.set(control);
    if (this.#outbox.has(id) || this.#outbox.size < MOST_UNSENT) this.#outbox.set(id, outgoing);
    return outgoing;
  }

  /** The control as it is to be sent now. It keeps the stamp that it is first sent with. */
  #stamped(outgoing: Outgoing): Control {
    const { replaces = 0, stamp, ...control } = outgoing.control;
    const { queuedAt } = outgoing;
    const own = Math.max(stamp ?? Math.floor(queuedAt + this.#clockOffset), replaces + 1);
    outgoing.control = { ...outgoing.control, stamp: own };
    const forMs = Math.max(0, control.forMs - Math.floor(this.#context.host.now() - queuedAt));
    // A block that has run out unsent lifts nothing.
    const counts = forMs === 0 && control.forMs > 0 ? undefined : control.counts;
    return { ...control, stamp: own, forMs, counts };
  }

  async #exchange(): Promise<void> {
    const { host, store } = this.#context;
    this.#askedAt = host.now();
    // By now the store may have forgotten what has replaced this instance's controls.
    if (this.#askedAt - this.#readAt > ENDED_KEEP_MS) {
      for (const [id, { queuedAt }] of this.#outbox)
        if (this.#askedAt - queuedAt > ENDED_KEEP_MS) this.#outbox.delete(id);
      this.cache.clear();
      this.#rewind();
    }
    const enforced = [...this.#enforced];
    let hasMore = true;
    for (let calls = 0; hasMore && calls < MOST_CALLS_IN_A_ROW; calls++) {
      const sent: Outgoing[] = [];
      // A stamp needs the store's time, which the first page tells.
      if (this.#last) for (const each of this.#outbox.values()) if (sent.push(each) === SENT_PER_CALL) break;
      const controls = sent.map((each) => this.#stamped(each));
      const query = {
        controls,
        cursors: this.#cursors,
        head: this.#last?.head,
        endedAfter: this.#firstVersion,
      };
      const page = await this.call.make((call) => store.exchange(query, call));
      if (!page) break;
      const toEnforce = sent.filter((each, i) => this.#confirm(each, controls[i], page.priors[i]));
      hasMore = this.#read(page) || this.#outbox.size > 0;
      if (toEnforce.length > 0) void this.#enforce(toEnforce.map(({ control }) => control));
      for (const onProgress of this.#onProgress) onProgress();
    }
    // Also after a failure, or every reply would wait for a feed that does not work.
    this.#currentAt = host.now();
    if (hasMore || enforced.length === 0) return;
    void this.#enforce(
      enforced.filter((it) => this.#enforced.delete(it) && this.cache.newest(it)?.stamp !== it.stamp),
    );
  }

  /** Takes in what the store held when a control reached it. Returns whether the key's usages must be written. */
  #confirm(outgoing: Outgoing, control: Control, prior: Control | undefined): boolean {
    const priorStamp = prior?.stamp ?? 0;
    const hasWon = priorStamp < (control.stamp as number);
    const id = idOf(control);
    if (this.#outbox.get(id) !== outgoing) return false;
    if (!hasWon && outgoing.isAwaited) {
      outgoing.control = { ...outgoing.control, stamp: priorStamp + 1 };
      outgoing.usages = 'unsure';
      return false;
    }
    this.#outbox.delete(id);
    this.#accept(hasWon ? control : (prior as Control), !hasWon);
    // Whoever restored the same block first may not have written the usages yet.
    if (outgoing.usages === 'restored') return hasWon || (priorStamp === control.stamp && control.forMs > 0);
    // Another instance may have written the usages at the same time. A ban was written by the store itself.
    return (
      control.kind === 'block' &&
      (outgoing.usages === 'unsure' || priorStamp > (outgoing.control.replaces ?? 0))
    );
  }

  /** Writes the newest control for each of these keys to its usages. */
  async #enforce(keys: readonly Control[]): Promise<void> {
    const controls = keys.flatMap((key) => this.cache.newest(key) ?? []).filter(({ counts }) => counts);
    if (controls.length === 0) return;
    await Promise.all(controls.map((control) => this.#options.enforce(this.#sparingLaterBans(control))));
    for (const control of controls) this.#enforced.add(control);
    await this.sync();
  }

  /** A block and a ban are one field of a usage, so a late lifting must leave out the counts banned since. */
  #sparingLaterBans(control: Control): Control {
    const { key, forMs, stamp = Infinity, counts = [] } = control;
    if (forMs > 0) return control;
    return {
      ...control,
      counts: counts.filter((id) => (this.cache.get('ban', id, key)?.stamp ?? 0) <= stamp),
    };
  }

  #accept(control: Control, isFromElsewhere: boolean): void {
    const isLifted =
      isFromElsewhere && control.forMs === 0 && this.cache.newest(control)?.stamp !== control.stamp;
    this.cache.set(control);
    if (isLifted) this.#options.onLifted(control);
  }

  /** Returns whether there is more to read. */
  #read({
    epoch,
    version,
    head,
    now,
    hasLostWrites,
    incompleteForMs,
    cursors,
    controls,
  }: ControlPage): boolean {
    const readAt = this.#context.host.now();
    const isEmptied = this.#last !== undefined && epoch !== this.#last.epoch;
    this.#last = { epoch, head };
    this.#clockOffset = now - readAt;
    this.#readAt = readAt;
    this.#firstVersion = Math.min(this.#firstVersion, version);
    if (isEmptied || hasLostWrites) {
      this.#restore(isEmptied);
      return true;
    }
    for (const control of controls) if (!this.#outbox.has(idOf(control))) this.#accept(control, true);
    if (incompleteForMs > 0)
      this.cache.incompleteUntil = Math.max(this.cache.incompleteUntil, readAt + incompleteForMs);
    if (readAt - this.#sweptAt >= SWEEP_EVERY_MS) {
      this.#sweptAt = readAt;
      this.cache.sweep();
    }
    this.#cursors = cursors;
    if (Object.values(cursors).some((cursor) => cursor < version)) return true;
    this.#version = version;
    return false;
  }

  /** Sends every control again, with its own stamp, and reads the store's afresh. */
  #restore(isEmptied: boolean): void {
    const known = this.cache.all().filter((control) => !this.#outbox.has(idOf(control)));
    const blocks = known.filter(({ counts, forMs }) => counts && forMs > 0).length;
    this.#context.logError(
      isEmptied
        ? `the store has come back empty, so its counts were lost; restoring ${blocks} blocks`
        : 'the store has lost its latest writes, as after a failover; restoring blocks, bans and overrides',
    );
    for (const control of known) this.#enqueue(control, 'restored');
    this.#firstVersion = 0;
    this.#rewind();
  }
}
