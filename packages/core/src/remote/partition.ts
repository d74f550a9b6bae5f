import {
  type Call,
  isRepartition,
  lookAt,
  type Operation,
  type Reply,
  type SharedStore,
} from '../store/contract';
import type { Host } from '../support/host';
import { JobBatch } from './batch';
import { Breaker } from './breaker';
import type { Deadline } from './deadline';
import type { Job } from './job';
import type { Endpoint, Transport } from './transport';

/** The most durable jobs that a store's partitions keep through an outage. */
const MOST_KEPT = 200_000;

export interface PartitionOptions {
  readonly store: SharedStore;
  readonly host: Host;
  readonly timeoutMs: number;
  /** Of all the partitions of the store. */
  readonly load: { kept: number };
  createTransport(endpoint: Endpoint): Transport;
  /** The partition has failed for `cause`, or has come back. */
  onChange(partition: Partition, cause: unknown): void;
  /** A reply waits for what this returns. */
  onVersion(version: number | undefined, now: number): Promise<void> | undefined;
  /** Helps a client that is stuck. */
  revive(cause: unknown): void;
  /** Sends a job to the partition that its keys are in now. */
  reroute(job: Job): void;
}

/** Keys that share batches and fail together. It applies each job once, and keeps the durable ones through an outage. */
export class Partition implements Endpoint {
  readonly store: SharedStore;
  readonly host: Host;
  readonly timeoutMs: number;
  readonly breaker: Breaker;
  readonly transport: Transport;
  /** When the store fell silent, if the breaker is open. */
  silentSince = 0;
  readonly #options: PartitionOptions;
  readonly #index: number;
  readonly #idleSenders: string[] = [];
  /** A probe spoils its sender's marker, so no batch may have that sender. */
  #probeSender: string | undefined;
  /** Batches that were given up, and that the store may or may not have applied. */
  readonly #inDoubt = new Set<JobBatch>();
  /** What sets those batches right, and then the jobs that came during the outage. */
  #repairs: Job[] = [];
  #kept: Job[] = [];
  #serial = 0;
  /** What a probe looks at, since a user may be allowed some keys and not others. */
  #sample: Operation[] = [];

  constructor(options: PartitionOptions, index: number) {
    this.store = options.store;
    this.host = options.host;
    this.timeoutMs = options.timeoutMs;
    this.#options = options;
    this.#index = index;
    this.transport = options.createTransport(this);
    this.breaker = new Breaker(this.host, this.timeoutMs, {
      probe: (call) => this.#probe(call),
      revive: options.revive,
      onClose: () => this.#recover(),
    });
  }

  /** Returns false if the job was neither sent nor kept. */
  submit(job: Job): boolean {
    if (!this.breaker.isOpen) {
      this.transport.submit(job);
      return true;
    }
    const isKept = job.isDurable && this.#options.load.kept < MOST_KEPT;
    if (isKept) {
      this.#kept.push(job);
      this.#options.load.kept++;
    }
    job.fail();
    return isKept;
  }

  newBatch(now: number, deadline: Deadline): JobBatch {
    const sender = this.#idleSenders.pop() ?? this.host.newId();
    return new JobBatch(this.#index, sender, ++this.#serial, now, this.timeoutMs, deadline, this.host);
  }

  onReply(batch: JobBatch, { outcomes, version }: Reply, now: number): void {
    this.#idleSenders.push(batch.sender);
    const wait = this.#options.onVersion(version, now);
    if (wait) void wait.then(() => batch.settle(outcomes));
    else batch.settle(outcomes);
  }

  onFailure(batches: readonly JobBatch[], unsent: readonly Job[], given?: unknown): void {
    const sent = batches.flatMap(({ jobs }) => jobs);
    if (isRepartition(given)) {
      for (const job of [...sent, ...unsent]) this.#options.reroute(job);
      return;
    }
    if (!this.breaker.isOpen) {
      const cause = given ?? this.store.trouble?.() ?? `no answer in ${this.timeoutMs} ms`;
      this.#sample = [lookAt(batches[0].operations[0])];
      this.silentSince = batches[0].sentAt;
      this.breaker.open(cause);
      this.#options.onChange(this, cause);
    }
    for (const batch of batches) this.#inDoubt.add(batch);
    for (const job of sent) job.fail();
    for (const job of unsent) this.submit(job);
  }

  /** The store is fit once it takes a batch, and has told what came of every batch in doubt. */
  async #probe(call: Call): Promise<void> {
    const { store, host } = this;
    this.#probeSender ??= host.newId();
    const batch = {
      partition: this.#index,
      operations: this.#sample,
      sender: this.#probeSender,
      isProbe: true,
    };
    try {
      const { version } = await store.run({ ...call, ...batch, serial: ++this.#serial });
      call.onProgress();
      // A store that has come back empty gets its blocks again before it gets a request.
      if (version !== undefined) await this.#options.onVersion(version, host.now());
    } catch (cause) {
      // A partition that no longer holds the sample has nothing to show.
      if (!isRepartition(cause)) throw cause;
    }
    call.onProgress();
    const recall = async (doubtful: JobBatch): Promise<void> => {
      const reply = await store.recall(doubtful, call);
      if (this.#inDoubt.delete(doubtful)) this.#repairs.push(...doubtful.reconcile(reply?.outcomes));
    };
    await Promise.all([...this.#inDoubt].map(recall));
  }

  #recover(): void {
    const jobs = [...this.#repairs, ...this.#kept];
    this.#options.load.kept -= this.#kept.length;
    this.#repairs = [];
    this.#kept = [];
    this.#options.onChange(this, undefined);
    for (const job of jobs) this.#options.reroute(job);
  }
}
