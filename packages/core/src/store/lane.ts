import type { Operation, Outcome } from '../algorithms/types';
import type { Host } from '../support/host';
import { Breaker } from './breaker';
import type { SharedStore } from './contract';
import { Deadline } from './deadline';

/** Operations that go to the store together. */
export interface Job {
  readonly operations: readonly Operation[];
  /** A durable job is kept through an outage and sent again. The store applies it once. */
  readonly durable?: boolean;
  /** Called just before each sending: the last moment to change the operations. */
  seal?(now: number): void;
  /** The job's outcomes start at `first`. There are none if the store failed. */
  settle(outcomes: readonly Outcome[] | undefined, first: number): void;
}

export interface LaneContext {
  readonly store: SharedStore;
  readonly host: Host;
  readonly timeoutMs: number;
  onCall(operations: number, latencyMs: number): void;
  /** The lane went down for `cause`, or came back. */
  onChange(isDown: boolean, cause?: unknown): void;
}

/** Bounds how long one script holds Redis. A full batch leaves at once, so both sides work in parallel. */
const BATCH_OPERATIONS = 128;
/** The rest of a backlog waits here, where its waiting is not mistaken for the store's silence. */
const OPERATIONS_IN_FLIGHT = 1024;

/** The operations in flight to each store. All its lanes share the allowance, whatever their limiter. */
const loads = new WeakMap<SharedStore, { inFlight: number }>();

interface Parcel {
  readonly jobs: Job[];
  readonly durable: boolean;
  size: number;
  sender?: string;
  serial: number;
}

/** Batches the jobs of one partition, and stops sending them while its breaker is open. */
export class Lane {
  readonly breaker: Breaker;
  readonly #context: LaneContext;
  readonly #partition: number;
  readonly #load: { inFlight: number };
  readonly #idleSenders: string[] = [];
  #queue: Parcel[] = [];
  #filling: Parcel | undefined;
  #inFlight = 0;
  #serial = 0;
  #flushDue = false;
  #lastFailure: unknown;
  #onIdle: (() => void)[] = [];

  constructor(context: LaneContext, partition: number) {
    this.#context = context;
    this.#partition = partition;
    this.#load = loads.get(context.store) ?? { inFlight: 0 };
    loads.set(context.store, this.#load);
    this.breaker = new Breaker(context.host, {
      probe: (onSettled) =>
        new Promise((resolve) => {
          const parcel = { jobs: [], durable: false, size: 0, serial: 0 };
          this.#send(parcel, (outcomes) => resolve(outcomes !== undefined), onSettled);
        }),
      revive: () => context.store.revive?.(this.#lastFailure, context.timeoutMs),
      onChange: (cause) => {
        context.onChange(this.breaker.isOpen, cause);
        this.#flush();
      },
    });
  }

  submit(job: Job): void {
    const durable = job.durable === true;
    if (this.#context.host.isolated) {
      this.#dispatch({ jobs: [job], durable, size: 0, serial: 0 });
      return;
    }
    if (this.#filling?.durable !== durable) {
      this.#filling = { jobs: [], durable, size: 0, serial: 0 };
      this.#queue.push(this.#filling);
    }
    this.#filling.jobs.push(job);
    this.#filling.size += job.operations.length;
    if (this.#filling.size >= BATCH_OPERATIONS) {
      this.#filling = undefined;
      this.#flush();
    } else {
      this.#flushSoon();
    }
  }

  /** Resolves when all that can be sent has been answered or has failed. */
  drain(): Promise<void> {
    return new Promise((resolve) => {
      this.#onIdle.push(resolve);
      this.#flush();
    });
  }

  #flushSoon(): void {
    if (this.#flushDue) return;
    this.#flushDue = true;
    this.#context.host.endOfTurn(() => {
      this.#flushDue = false;
      this.#flush();
    });
  }

  #flush(): void {
    if (this.breaker.isOpen) {
      const parcels = this.#queue;
      this.#queue = parcels.filter((parcel) => parcel.durable);
      this.#filling = undefined;
      for (const parcel of parcels) if (!parcel.durable) settle(parcel, undefined);
    }
    while (!this.breaker.isOpen && this.#queue.length > 0 && this.#hasRoom()) {
      const parcel = this.#queue.shift() as Parcel;
      if (parcel === this.#filling) this.#filling = undefined;
      this.#dispatch(parcel);
    }
    if (this.#inFlight === 0) for (const resolve of this.#onIdle.splice(0)) resolve();
  }

  /** A lane may always have one batch away, so that a dead shard or a busy limiter cannot starve it. */
  #hasRoom(): boolean {
    return this.#inFlight < BATCH_OPERATIONS || this.#load.inFlight < OPERATIONS_IN_FLIGHT;
  }

  #dispatch(parcel: Parcel): void {
    this.#inFlight += parcel.size;
    this.#load.inFlight += parcel.size;
    const { recoveries } = this.breaker;
    this.#send(parcel, (outcomes, cause) => {
      this.#inFlight -= parcel.size;
      this.#load.inFlight -= parcel.size;
      // A straggler from before the last recovery says nothing of the store now.
      if (!outcomes && recoveries === this.breaker.recoveries) this.breaker.open(cause);
      if (outcomes && this.#context.host.isolated) this.breaker.close();
      if (outcomes || !parcel.durable) settle(parcel, outcomes);
      else this.#queue.unshift(parcel);
      if (this.#queue.length > 0 || this.#onIdle.length > 0) this.#flushSoon();
    });
  }

  /** Calls `done` once, within the timeout. */
  #send(parcel: Parcel, done: (outcomes?: Outcome[], cause?: unknown) => void, onSettled?: () => void): void {
    const { store, host, timeoutMs } = this.#context;
    const sentAt = host.now();
    const operations: Operation[] = [];
    let repeatableMs = 0;
    for (const job of parcel.jobs) {
      job.seal?.(sentAt);
      for (const operation of job.operations) {
        operations.push(operation);
        // A refund or a report must be known again for as long as it could change the count.
        if (operation.kind !== 'take') repeatableMs = Math.max(repeatableMs, operation.rule.windowMs);
      }
    }
    // A durable parcel keeps its sender and serial, by which the store knows it again.
    if (parcel.sender === undefined) {
      parcel.sender = this.#idleSenders.pop() ?? host.newId();
      parcel.serial = ++this.#serial;
    }
    const { sender, serial } = parcel;
    const finish = (outcomes?: Outcome[], cause?: unknown): void => {
      if (outcomes) this.#idleSenders.push(sender);
      else this.#lastFailure = cause;
      this.#context.onCall(operations.length, host.now() - sentAt);
      done(outcomes, cause);
    };
    const deadline = new Deadline(host, timeoutMs, () =>
      finish(undefined, store.trouble?.() ?? `no answer in ${timeoutMs} ms`),
    );
    const answered = (outcomes?: Outcome[], cause?: unknown): void => {
      onSettled?.();
      if (deadline.stop()) finish(outcomes, cause);
    };
    const timeLeftMs = (): number => deadline.timeLeftMs();
    store
      .run({ partition: this.#partition, operations, sender, serial, repeatableMs, timeLeftMs })
      .then(answered, (cause) => answered(undefined, cause));
  }
}

function settle(parcel: Parcel, outcomes: readonly Outcome[] | undefined): void {
  let first = 0;
  for (const job of parcel.jobs) {
    job.settle(outcomes, first);
    first += job.operations.length;
  }
}
