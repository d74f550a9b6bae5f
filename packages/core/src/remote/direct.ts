import { Deadline, within } from './deadline';
import type { Job } from './job';
import type { Endpoint, Transport } from './transport';

/** Sends each job at once, with a timer of its own. It is for a host whose requests share no timer or promise. */
export class DirectTransport implements Transport {
  readonly #endpoint: Endpoint;
  readonly #inFlight = new Set<Promise<void>>();

  constructor(endpoint: Endpoint) {
    this.#endpoint = endpoint;
  }

  get isWaiting(): boolean {
    return this.#inFlight.size > 0;
  }

  submit(job: Job): void {
    const endpoint = this.#endpoint;
    const { store, host, timeoutMs } = endpoint;
    const done = new Promise<void>((resolve) => {
      const end = (report: () => void): void => {
        if (!batch.finish(host.now())) return;
        deadline.stop();
        this.#inFlight.delete(done);
        report();
        resolve();
      };
      const fail = (cause?: unknown): void => end(() => endpoint.onFailure([batch], [], cause));
      const deadline = new Deadline(host, timeoutMs, fail);
      const batch = endpoint.newBatch(host.now(), deadline);
      batch.add(job);
      deadline.start(batch.sentAt);
      store.run(batch).then((reply) => end(() => endpoint.onReply(batch, reply, host.now())), fail);
    });
    this.#inFlight.add(done);
  }

  /** The job of a request that was cancelled never ends, so this waits for one timeout at most. */
  async drain(): Promise<void> {
    const { host, timeoutMs } = this.#endpoint;
    await within(host, timeoutMs, () => Promise.all(this.#inFlight)).catch(() => this.#inFlight.clear());
  }
}
