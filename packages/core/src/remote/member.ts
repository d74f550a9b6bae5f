import type { Publisher } from '../stats/publisher';
import type { Recorder } from '../stats/recorder';
import type { Presence } from '../store/contract';
import type { Control } from '../store/controls';
import type { Host } from '../support/host';
import { type Logger, messageOf } from '../support/logger';
import { BEATS_OF_LIFE, MEMBER_BEAT_MS, Membership } from './membership';
import type { Outage, Route } from './route';

export interface MemberOptions {
  readonly name: string;
  readonly host: Host;
  readonly timeoutMs: number;
  readonly logger: Logger;
  /** The failure policy's name, for the log. */
  readonly policy: string;
  readonly recorder: Recorder;
  /** Missing with `stats: false`. */
  readonly publisher: Publisher | undefined;
  /** Whether the limiter must know which instances run it. */
  readonly needsRank: boolean;
  onLifted(control: Control): void;
  /** Drops the limiter's stale records, and returns whether any are left. */
  sweep(): boolean;
}

/** A presence, and who is to learn the rank that it gets. */
export interface Announcement extends Presence {
  readonly membership?: Membership;
}

/** A timer may fire a little early. */
const BEAT_JITTER_MS = 100;

/** A limiter, as its store's client knows it: what it says in the heartbeat, and what it logs of an outage. */
export class Member {
  readonly options: MemberOptions;
  readonly route: Route;
  readonly membership: Membership | undefined;
  /** Missing until the limiter is first used. */
  id: string | undefined;
  /** A limiter with nothing to say or keep drops out of the heartbeat until it is next used. */
  isAwake = false;
  /** Pending from the first use until the rank is known, or the store has failed to tell it. */
  joining: Promise<void> | undefined;
  #mayPublish = false;
  #publishedAt = -Infinity;

  constructor(options: MemberOptions, route: Route) {
    this.options = options;
    this.route = route;
    this.membership = options.needsRank ? new Membership() : undefined;
  }

  wake(): void {
    this.isAwake = true;
    this.#mayPublish = this.options.publisher !== undefined;
    this.id ??= this.options.host.newId();
  }

  /** Without `summaryPeriodMs`, it holds no summary. */
  announcement(summaryPeriodMs?: number): Announcement | undefined {
    const now = this.options.host.now();
    if (summaryPeriodMs === undefined || now - this.#publishedAt < summaryPeriodMs - BEAT_JITTER_MS)
      return this.#announcement(undefined);
    const publication = this.options.publisher?.publication(false, summaryPeriodMs);
    this.#mayPublish = publication !== undefined;
    if (publication) this.#publishedAt = now;
    return this.#announcement(publication);
  }

  farewell(summaryPeriodMs: number): Announcement | undefined {
    return this.#announcement(this.options.publisher?.publication(true, summaryPeriodMs), 0);
  }

  /** Tidies up after a beat, and returns whether it wants the next. */
  afterBeat(): boolean {
    const hasRecords = this.options.sweep();
    this.isAwake =
      hasRecords || this.#mayPublish || this.membership !== undefined || this.route.outage !== undefined;
    return this.isAwake;
  }

  reportOutage(outage: Outage | undefined = this.route.outage): void {
    const { name, host, logger, policy, recorder } = this.options;
    if (recorder.isDown === (outage !== undefined)) return;
    recorder.recordOutage(outage !== undefined, outage ? host.now() - outage.since : 0);
    if (outage)
      logger.error(
        `limiter "${name}" lost its store (${messageOf(outage.cause)}); policy '${policy}' decides`,
      );
    else logger.warn(`limiter "${name}" has its store back`);
  }

  #announcement(
    publication: Announcement['publication'],
    lifetimeMs = BEATS_OF_LIFE * MEMBER_BEAT_MS,
  ): Announcement | undefined {
    const { membership } = this;
    if (!membership && !publication) return undefined;
    const member = this.id as string;
    return {
      group: this.options.name,
      member,
      lifetimeMs: membership && lifetimeMs,
      membership,
      publication,
    };
  }
}
