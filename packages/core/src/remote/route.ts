import type { Job } from './job';
import { Partition, type PartitionOptions } from './partition';

export interface Outage {
  readonly cause: unknown;
  readonly since: number;
}

/** The way to a store for the limiters that have one timeout. A dead shard fails only its own keys. */
export class Route {
  readonly partitions = new Map<number, Partition>();
  /** From when the first partition fails until the last is back. */
  outage: Outage | undefined;
  readonly #options: PartitionOptions;

  constructor(options: Omit<PartitionOptions, 'reroute'>) {
    this.#options = { ...options, reroute: (job) => (job.restart ? job.restart() : this.submit(job)) };
  }

  partitionOf(key: string): Partition {
    const index = this.#options.store.partitionOf(key);
    const known = this.partitions.get(index);
    if (known) return known;
    const partition = new Partition(this.#options, index);
    this.partitions.set(index, partition);
    return partition;
  }

  isDown(key: string): boolean {
    return this.outage !== undefined && this.partitionOf(key).breaker.isOpen;
  }

  /** Returns false if the job was neither sent nor kept. */
  submit(job: Job): boolean {
    return this.partitionOf(job.key).submit(job);
  }

  async drain(): Promise<void> {
    await Promise.all([...this.partitions.values()].map(({ transport }) => transport.drain()));
  }
}
