import type { Reply, SharedStore } from '../store/contract';
import type { Host } from '../support/host';
import type { JobBatch } from './batch';
import type { Deadline } from './deadline';
import type { Job } from './job';

/** Carries one partition's jobs to the store, and times its silence. */
export interface Transport {
  /** Whether an answer is awaited. */
  readonly isWaiting: boolean;
  submit(job: Job): void;
  /** Resolves when every job has been answered or has failed. */
  drain(): Promise<void>;
}

/** The partition that a transport works for. */
export interface Endpoint {
  readonly store: SharedStore;
  readonly host: Host;
  readonly timeoutMs: number;
  newBatch(now: number, deadline: Deadline): JobBatch;
  onReply(batch: JobBatch, reply: Reply, now: number): void;
  /** The batches were given up, oldest first, and the jobs were never sent. With no cause, the store was silent. */
  onFailure(batches: readonly JobBatch[], unsent: readonly Job[], cause?: unknown): void;
}
