import type { Operation, Outcome } from '../algorithms/types';
import { type Job, Lane, type LaneContext } from './lane';

/** A limiter's way to a shared store: one lane a partition, so that a dead shard fails only its own keys. */
export class Link {
  readonly #context: LaneContext;
  readonly #lanes = new Map<number, Lane>();
  #lanesDown = 0;

  /** `onChange` hears when the first lane goes down and when the last comes back. */
  constructor(context: LaneContext) {
    this.#context = {
      ...context,
      onChange: (isDown, cause) => {
        this.#lanesDown += isDown ? 1 : -1;
        if (this.#lanesDown === (isDown ? 1 : 0)) context.onChange(isDown, cause);
      },
    };
  }

  sharePartition(operations: readonly Operation[]): boolean {
    const first = this.#laneOf(operations[0].key);
    return operations.every(({ key }) => this.#laneOf(key) === first);
  }

  /** On an isolated host, a request is let through as the probe unless `probe` has just sent one. */
  isDown(key: string): boolean {
    if (this.#lanesDown === 0) return false;
    const { breaker } = this.#laneOf(key);
    return breaker.isOpen && !(this.#context.host.isolated && breaker.claimProbe());
  }

  submit(job: Job): void {
    this.#laneOf(job.operations[0].key).submit(job);
  }

  /** Resolves with no outcome if the store failed. */
  ask(operation: Operation): Promise<Outcome | undefined> {
    return new Promise((resolve) => {
      if (this.isDown(operation.key)) resolve(undefined);
      else this.submit({ operations: [operation], settle: (outcomes, first) => resolve(outcomes?.[first]) });
    });
  }

  /** Sends the probes that are due, for a host without timers. */
  probe(): Promise<unknown> {
    const due = [...this.#lanes.values()].filter(({ breaker }) => breaker.claimProbe());
    return Promise.all(due.map(({ breaker }) => breaker.probe()));
  }

  async drain(): Promise<void> {
    await Promise.all([...this.#lanes.values()].map((lane) => lane.drain()));
  }

  /** Gives a lane that is down one last chance to deliver what it holds. */
  async close(): Promise<void> {
    const breakers = [...this.#lanes.values()].map(({ breaker }) => breaker);
    for (const breaker of breakers) breaker.stop();
    await Promise.all(breakers.map((breaker) => (breaker.isOpen ? breaker.probe() : undefined)));
    await this.drain();
  }

  #laneOf(key: string): Lane {
    const partition = this.#context.store.partitionOf(key);
    let lane = this.#lanes.get(partition);
    if (!lane) {
      lane = new Lane(this.#context, partition);
      this.#lanes.set(partition, lane);
    }
    return lane;
  }
}
