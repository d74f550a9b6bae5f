import { type Call, isRepartition, lookAt, type Operation, type Reply } from '../store/contract';
import { BackgroundCall } from './background-call';
import { JobBatch } from './batch';
import type { Endpoint, Transport } from './batcher';
import type { StoreContext } from './context';
import type { ControlFeed } from './control-feed';
import type { Deadline } from './deadline';
import type { Job } from './job';

export interface Outage {
  readonly cause: unknown;
  /** When the store fell silent. */
  readonly since: number;
  /** What a probe looks at, since a user may be allowed some keys and not others. */
  readonly sample: Operation;
}

/**
 * Keys that share batches and fail together. Its breaker opens at a failure, and closes when a probe succeeds. It
 * applies each job once, and keeps the durable ones through an outage.
 */
export class Partition implements Endpoint {
  readonly context: StoreContext & { readonly feed: ControlFeed };
  readonly timeoutMs: number;
  readonly transport: Transport;
  readonly probes: BackgroundCall;
  /** Set while the breaker is open. */
  outage: Outage | undefined;
  isProbing = false;
  readonly #index: number;
  readonly #idleSenders: string[] = [];
  /** A probe overwrites its sender's stored reply, so no batch may have that sender. */
  #probeSender: string | undefined;
  /** Batches that were given up, and that the store may or may not have applied. */
  readonly #inDoubt = new Set<JobBatch>();
  /** What sets those batches right. */
  readonly #repairs: Job[] = [];
  #serial = 0;

  constructor(
    context: Partition['context'],
    index: number,
    timeoutMs: number,
    transport: new (endpoint: Endpoint) => Transport,
  ) {
    this.context = context;
    this.timeoutMs = timeoutMs;
    this.#index = index;
    this.transport = new transport(this);
    this.probes = new BackgroundCall(context, 'the store stays out of use');
  }

  /** The durable jobs that the store may not have had. */
  get jobsInDoubt(): number {
    return [...this.#inDoubt].flatMap(({ jobs }) => jobs).filter(({ isDurable }) => isDurable).length;
  }

  submit(job: Job): void {
    if (!this.outage) {
      this.transport.submit(job);
      return;
    }
    job.fail?.();
    if (job.isDurable) this.context.backlog.add(this, job);
  }

  newBatch(now: number, deadline: Deadline): JobBatch {
    const { host } = this.context;
    const sender = this.#idleSenders.pop() ?? host.newId();
    return new JobBatch(this.#index, sender, ++this.#serial, now, this.timeoutMs, deadline, host);
  }

  onReply(batch: JobBatch, { outcomes, version }: Reply, now: number): void {
    const { feed } = this.context;
    this.#idleSenders.push(batch.sender);
    const wait = feed.onReply(version, now, this.timeoutMs);
    feed.publishBans(batch.operations, outcomes, 0);
    if (wait) void wait.then(() => batch.settle(outcomes));
    else batch.settle(outcomes);
  }

  onFailure(batches: readonly JobBatch[], unsent: readonly Job[], given?: unknown): void {
    const sent = batches.flatMap(({ jobs }) => jobs);
    if (isRepartition(given)) {
      this.#resubmit([...sent, ...unsent]);
      return;
    }
    if (!this.outage) {
      const cause = given ?? this.context.store.trouble?.() ?? `no answer in ${this.timeoutMs} ms`;
      this.outage = { cause, since: batches[0].sentAt, sample: lookAt(batches[0].operations[0]) };
      this.probes.lastFailure = cause;
      this.context.onBreakerChange(true);
    }
    for (const batch of batches) this.#inDoubt.add(batch);
    for (const job of sent) job.fail?.();
    for (const job of unsent) this.submit(job);
  }

  /** Closes the breaker if the store works again, and then sends what was kept for it. */
  async probe(): Promise<void> {
    const { outage, context } = this;
    if (!outage) return;
    this.isProbing = true;
    const isHealthy = await this.probes.make((call) => this.#checkHealth(outage, call), this.timeoutMs);
    this.isProbing = false;
    if (!isHealthy || this.outage !== outage) return;
    this.outage = undefined;
    context.onBreakerChange(false);
    this.#resubmit([...this.#repairs.splice(0), ...context.backlog.take(this)]);
  }

  /** The store is healthy once it takes a batch, and has told what came of every batch in doubt. */
  async #checkHealth({ sample }: Outage, call: Call): Promise<true> {
    const { store, host, feed } = this.context;
    this.#probeSender ??= host.newId();
    const batch = { partition: this.#index, operations: [sample], sender: this.#probeSender, isProbe: true };
    try {
      const { version } = await store.run({ ...call, ...batch, serial: ++this.#serial });
      call.onProgress();
      // A store that has come back empty gets its blocks again before it gets a request.
      if (version !== undefined) await feed.onReply(version, host.now(), this.timeoutMs);
    } catch (cause) {
      // A partition that no longer holds the sample has nothing to show.
      if (!isRepartition(cause)) throw cause;
    }
    call.onProgress();
    const recall = async (doubtful: JobBatch): Promise<void> => {
      const outcomes = (await store.recall(doubtful, call))?.outcomes;
      if (!this.#inDoubt.delete(doubtful)) return;
      if (outcomes) feed.publishBans(doubtful.operations, outcomes, host.now() - doubtful.sentAt);
      this.#repairs.push(...doubtful.reconcile(outcomes));
    };
    await Promise.all([...this.#inDoubt].map(recall));
    return true;
  }

  /** Sends jobs to the partitions that their keys are in now. */
  #resubmit(jobs: readonly Job[]): void {
    for (const job of jobs) job.restart ? job.restart() : this.context.submit(job, this.timeoutMs);
  }
}
