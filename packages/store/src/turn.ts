import type { Call } from '@spillway/core/internal';
import type { Range } from './backend';
import { hashOf, sortable } from './format';
import { type Snapshot, Step } from './step';
import type { Table } from './table';

/** A place in the queue lapses unless it is renewed, so one who is frozen or killed holds others up no longer. */
const SHORTEST_HOLD_MS = 100;
const LONGEST_HOLD_MS = 3000;
/** A try is a read and a write. */
const TRIES_PER_HOLD = 3;
/** A step fails once it has queued for this long. */
const LONGEST_WAIT_MS = 30_000;
const MOST_QUEUED = 1000;
/** Only a sweep could get in the way of a place, and only of one that has lapsed. */
const MOST_REFUSALS = 10;

export function queueRange(table: Table): Range {
  return table.keys.range('turn', MOST_QUEUED, sortable(table.now() - 2 * LONGEST_WAIT_MS));
}

/** The places that are held, oldest first, each with the hashes of the keys that it waits for. */
export function queueIn(snapshot: Snapshot): { key: string; hashes: number[] }[] {
  const step = new Step(snapshot);
  return snapshot.listed.flatMap((key) => {
    const hashes = step.get(key)?.data;
    return Array.isArray(hashes) ? { key, hashes } : [];
  });
}

/**
 * One step's place among those that want the same rows. Without a queue, whoever wrote last would have the freshest
 * copy and win again, and a distant instance would never win. The queue is advice: it locks nothing.
 */
export class Turn {
  readonly #table: Table;
  readonly #since: number;
  /** Missing until it first joins the queue. */
  #key: string | undefined;
  #refusals = 0;
  /** Whether it has written its place since it last tried. If writes are slow, the place may have lapsed already. */
  #hasJustJoined = false;

  constructor(table: Table, since: number) {
    this.#table = table;
    this.#since = since;
  }

  /** Gives whether a step's edits may be written now. If not, it has queued or waited, and the rows must be read again. */
  async isDue(snapshot: Snapshot, work: Step, hasLost: boolean, call: Call): Promise<boolean> {
    const queue = queueIn(snapshot);
    if (queue.length === 0 && !hasLost) return true;
    if (snapshot.now - this.#since > LONGEST_WAIT_MS)
      throw new Error(`other instances have kept changing the same rows for ${LONGEST_WAIT_MS / 1000} s`);
    const own = new Set(work.edits().map(({ key }) => hashOf(key)));
    const ahead = queue.filter(
      ({ key, hashes }) => (!this.#key || key < this.#key) && hashes.some((hash) => own.has(hash)),
    ).length;
    const hasPlace = this.#hasJustJoined || queue.some(({ key }) => key === this.#key);
    this.#hasJustJoined = false;
    if (ahead === 0 && (hasPlace || !hasLost)) return true;
    if (!(await this.#renew(snapshot, own, call))) await this.#pause(ahead, call);
    return false;
  }

  /** Has a step give up the place as it is written. */
  endWith(step: Step): void {
    if (this.#key) step.delete(this.#key);
  }

  get #holdMs(): number {
    const { readMs, writeMs } = this.#table;
    return Math.min(LONGEST_HOLD_MS, SHORTEST_HOLD_MS + Math.ceil(TRIES_PER_HOLD * (readMs + writeMs)));
  }

  /** Writes its place, unless that has long to last. Gives whether it did. */
  async #renew(snapshot: Snapshot, hashes: ReadonlySet<number>, call: Call): Promise<boolean> {
    const table = this.#table;
    const step = new Step(snapshot);
    this.#key ??= table.keys.of('turn', `${sortable(this.#since)}:${table.host.newId()}`);
    if ((step.get(this.#key)?.expiresAt ?? 0) >= step.now + this.#holdMs / 2) return false;
    step.set(this.#key, [...hashes], step.now + this.#holdMs);
    this.#hasJustJoined = await table.write(step.edits(), call);
    if (!this.#hasJustJoined && ++this.#refusals >= MOST_REFUSALS)
      throw new Error(
        `the backend refused ${MOST_REFUSALS} writes in a row, of a row that nothing else writes`,
      );
    return true;
  }

  #pause(ahead: number, call: Call): Promise<void> {
    const { host, readMs } = this.#table;
    const pauseMs = Math.min(ahead * readMs, this.#holdMs / 4, call.timeLeftMs() / 4);
    return new Promise((resolve) => host.after(pauseMs, resolve));
  }
}
