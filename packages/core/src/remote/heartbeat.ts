import { BackgroundCall, type CallOptions, type StoreContext } from './background-call';
import type { Announcement, Member } from './member';
import { BEATS_OF_LIFE, MEMBER_BEAT_MS, Membership } from './membership';

/** Beats start this close and double, so that instances that start together soon see each other. */
const FIRST_BEAT_MS = 25;
const SHORTEST_SUMMARY_PERIOD_MS = 2000;
/** These keep one script short, and one beat cheap, however many limiters there are. */
const PRESENCES_PER_CALL = 32;
const SUMMARIES_PER_BEAT = 1000;

/** Tells the store, for all its limiters at once, that this instance is alive and what it has been doing. */
export class Heartbeat {
  /** Of all the instances on the store. */
  readonly fleet = new Membership();
  readonly members = new Set<Member>();
  readonly call: BackgroundCall;
  isStopped = true;
  readonly #context: StoreContext;
  readonly #onBeat: () => Promise<void>;
  #id: string | undefined;
  #beatAt = -Infinity;
  #dueAt = Infinity;
  #nextDelayMs = FIRST_BEAT_MS;
  #cancel: (() => void) | undefined;

  constructor(context: StoreContext, onBeat: () => Promise<void>) {
    this.#context = context;
    this.#onBeat = onBeat;
    this.call = new BackgroundCall(context, 'instances are not counted and statistics are not published');
  }

  get summaryPeriodMs(): number {
    return Math.max(SHORTEST_SUMMARY_PERIOD_MS, this.#context.store.heartbeatMs);
  }

  /** Starts the beats if need be. A member that is new gets the next one soon. */
  start(member: Member, isNew: boolean): void {
    const { host } = this.#context;
    const isStarting = this.isStopped;
    this.isStopped = false;
    const isQuick = isStarting && this.#context.store.heartbeatMs <= MEMBER_BEAT_MS;
    if (isQuick || member.membership) this.#nextDelayMs = 2 * FIRST_BEAT_MS;
    else if (isStarting) this.#nextDelayMs = Infinity;
    if (isStarting || (isNew && this.#dueAt > host.now() + FIRST_BEAT_MS)) this.#beatAfter(FIRST_BEAT_MS);
    if (isStarting) void this.#onBeat();
  }

  /** Learns a new member's rank. The first answer may miss instances that start at the same moment, so it asks twice. */
  async join(member: Member): Promise<void> {
    const { host, timeoutMs } = member.options;
    const announcement = member.announcement() as Announcement;
    const askedAt = host.now();
    await this.announce([announcement], { timeoutMs });
    if (host.now() - askedAt < timeoutMs) {
      await new Promise<void>((resolve) => host.after(FIRST_BEAT_MS, resolve));
      await this.announce([announcement], { timeoutMs });
    }
    member.joining = undefined;
  }

  /** For a host without timers, whose requests call this. */
  beatIfDue(): Promise<void> | undefined {
    const isDue = this.#context.host.now() - this.#beatAt >= this.summaryPeriodMs;
    return isDue ? this.#beat(undefined) : undefined;
  }

  /** Stops the beats, and gives what takes this instance out of the fleet. */
  stop(): Announcement[] {
    this.#cancel?.();
    this.isStopped = true;
    return this.#id ? [{ group: '', member: this.#id, lifetimeMs: 0 }] : [];
  }

  /** A missed beat leaves each member its last known place. */
  async announce(announcements: readonly Announcement[], options?: CallOptions): Promise<void> {
    for (let first = 0; first < announcements.length; first += PRESENCES_PER_CALL) {
      const some = announcements.slice(first, first + PRESENCES_PER_CALL);
      const places = await this.call.make((call) => this.#context.store.announce(some, call), options);
      if (!places) return;
      const now = this.#context.host.now();
      for (const [i, { membership, lifetimeMs }] of some.entries())
        if (lifetimeMs) membership?.learn(places[i], lifetimeMs, now);
    }
  }

  #beatAfter(delayMs: number): void {
    const { host } = this.#context;
    this.#cancel?.();
    this.#dueAt = host.now() + delayMs;
    this.#cancel = host.after(delayMs, () => this.#tick(), true);
  }

  #tick(): void {
    if (this.#context.store.hasEnded?.()) {
      this.stop();
      return;
    }
    const needsPlaces = [...this.members].some(({ membership }) => membership);
    const periodMs = Math.min(this.#context.store.heartbeatMs, needsPlaces ? MEMBER_BEAT_MS : Infinity);
    this.#beatAfter(Math.min(this.#nextDelayMs, periodMs));
    this.#nextDelayMs *= 2;
    this.#id ??= this.#context.host.newId();
    const lifetimeMs = Math.ceil(BEATS_OF_LIFE * periodMs);
    void this.#beat({ group: '', member: this.#id, lifetimeMs, membership: this.fleet });
  }

  async #beat(own: Announcement | undefined): Promise<void> {
    this.#beatAt = this.#context.host.now();
    const announcements = own ? [own] : [];
    let summaries = 0;
    for (const member of [...this.members]) {
      const announcement = member.announcement(
        summaries < SUMMARIES_PER_BEAT ? this.summaryPeriodMs : undefined,
      );
      if (announcement) announcements.push(announcement);
      if (announcement?.publication) summaries++;
      const stays = member.afterBeat();
      // One that has had its turn goes to the back.
      if (!stays || announcement?.publication) this.members.delete(member);
      if (stays) this.members.add(member);
    }
    await Promise.all([this.announce(announcements), this.#onBeat()]);
  }
}
