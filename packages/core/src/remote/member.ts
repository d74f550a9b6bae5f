import type { Publication, Publisher } from '../stats/publisher';
import type { Recorder } from '../stats/recorder';
import type { Control } from '../store/controls';
import { type Logger, messageOf } from '../support/logger';
import type { StoreClient } from './client';
import { type Announcement, FIRST_BEAT_MS, type Participant } from './heartbeat';
import type { Job } from './job';
import { BEATS_OF_LIFE, MEMBER_BEAT_MS, Membership } from './membership';
import type { Outage, Partition } from './partition';

export interface MemberOptions {
  readonly name: string;
  readonly timeoutMs: number;
  readonly logger: Logger;
  readonly onStoreFailure: string;
  readonly recorder: Recorder;
  /** Missing with `stats: false`. */
  readonly publisher: Publisher | undefined;
  /** Whether the limiter must know which instances run it. */
  readonly needsRank: boolean;
  onLifted(control: Control): void;
  /** Drops the limiter's stale records, and returns whether any are left. */
  sweep(): boolean;
}

/** A timer may fire a little early. */
const BEAT_JITTER_MS = 100;

/** One limiter's use of its store's client: its jobs, what it says in the heartbeat, and what it logs of an outage. */
export class Member implements Participant {
  readonly client: StoreClient;
  readonly logger: Logger;
  readonly membership: Membership | undefined;
  readonly onLifted: Participant['onLifted'];
  /** Pending from the first use until the rank is known, or the store has failed to tell it. */
  joining: Promise<void> | undefined;
  readonly #options: MemberOptions;
  /** Missing until the limiter is first used. */
  #id: string | undefined;
  #isAwake = false;
  #hasNews = false;
  #publishedAt = -Infinity;

  constructor(client: StoreClient, options: MemberOptions) {
    this.client = client;
    this.logger = options.logger;
    this.membership = options.needsRank ? new Membership() : undefined;
    this.onLifted = options.onLifted;
    this.#options = options;
    client.timeoutMs = Math.max(client.timeoutMs, options.timeoutMs);
  }

  /** From when the first of its partitions fails until the last is back. */
  get outage(): Outage | undefined {
    return this.client.isDown ? this.#partitions.find(({ outage }) => outage)?.outage : undefined;
  }

  outageOf(key: string): Outage | undefined {
    return this.client.isDown ? this.partitionOf(key).outage : undefined;
  }

  partitionOf(key: string): Partition {
    return this.client.partitionOf(key, this.#options.timeoutMs);
  }

  /** Returns false if the job was neither sent nor kept. */
  submit(job: Job): boolean {
    job.recorder = this.#options.publisher && this.#options.recorder;
    return this.partitionOf(job.key).submit(job);
  }

  async drain(): Promise<void> {
    await Promise.all(this.#partitions.map(({ transport }) => transport.drain()));
  }

  /** Called at each use of the limiter. */
  wake(): void {
    if (this.#isAwake && !this.client.isStopped) return;
    const isNew = this.#id === undefined;
    this.#isAwake = true;
    this.#hasNews = this.#options.publisher !== undefined;
    this.#id ??= this.client.host.newId();
    this.client.add(this, isNew);
    if (isNew && this.membership) this.joining = this.#join();
    this.reportOutage();
  }

  /** An answer or a failure may come after the limiter has left the heartbeat. One that is closed stays out. */
  stayAwake(): void {
    if (!this.#isAwake) this.wake();
  }

  onBeat(mayPublish: boolean): Announcement | undefined {
    const { host, heartbeat } = this.client;
    let publication: Publication | undefined;
    if (mayPublish && host.now() - this.#publishedAt >= heartbeat.summaryPeriodMs - BEAT_JITTER_MS) {
      publication = this.#options.publisher?.publication(false, heartbeat.summaryPeriodMs);
      this.#hasNews = publication !== undefined;
      if (publication) this.#publishedAt = host.now();
    }
    this.#isAwake = this.#options.sweep() || this.#hasNews || Boolean(this.membership || this.outage);
    if (!this.#isAwake) heartbeat.participants.delete(this);
    return this.#announcements(publication)[0];
  }

  reportOutage(): void {
    const { name, logger, onStoreFailure, recorder } = this.#options;
    const { outage } = this;
    if (recorder.isDown === (outage !== undefined)) return;
    recorder.recordOutage(outage !== undefined, outage ? this.client.host.now() - outage.since : 0);
    if (!outage) logger.warn(`limiter "${name}" has its store back`);
    else
      logger.error(
        `limiter "${name}" lost its store (${messageOf(outage.cause)}); policy '${onStoreFailure}' decides`,
      );
  }

  /** Gives a partition that is down one last chance to take what is kept for it, and then leaves the fleet. */
  async close(): Promise<void> {
    const { client } = this;
    const { heartbeat, feed } = client;
    if (this.#id === undefined) return;
    await this.joining;
    for (const { probes } of this.#partitions) probes.resume();
    await Promise.all(this.#partitions.map((partition) => partition.probe()));
    await this.drain();
    heartbeat.participants.delete(this);
    // Nothing is to wake it again.
    this.#isAwake = true;
    const farewells = this.#announcements(
      this.#options.publisher?.publication(true, heartbeat.summaryPeriodMs),
      0,
    );
    if (--client.users === 0) {
      client.stop();
      if (heartbeat.id) farewells.push({ group: '', member: heartbeat.id, lifetimeMs: 0 });
    }
    await Promise.all([
      heartbeat.announce(farewells, this.#options.timeoutMs, true),
      feed.hasOutgoing && feed.sync(),
    ]);
    await this.drain();
  }

  get #partitions(): Partition[] {
    return this.client.partitionsOf(this.#options.timeoutMs);
  }

  /** Learns its rank. The first answer may miss instances that start at the same moment, so it asks twice. */
  async #join(): Promise<void> {
    const { host, heartbeat } = this.client;
    const { timeoutMs } = this.#options;
    const askedAt = host.now();
    await heartbeat.announce(this.#announcements(), timeoutMs);
    if (host.now() - askedAt < timeoutMs) {
      await new Promise<void>((resolve) => host.after(FIRST_BEAT_MS, resolve));
      await heartbeat.announce(this.#announcements(), timeoutMs);
    }
    this.joining = undefined;
  }

  /** One, or none if there is nothing to say. */
  #announcements(publication?: Publication, lifetimeMs = BEATS_OF_LIFE * MEMBER_BEAT_MS): Announcement[] {
    const { membership } = this;
    const presence = { group: this.#options.name, member: this.#id as string, publication };
    return membership || publication
      ? [{ ...presence, lifetimeMs: membership && lifetimeMs, membership }]
      : [];
  }
}
