import type { Call } from '@spillway/core/internal';
import type { Range } from './backend';
import { hashOf, sortable } from './format';
import { type Snapshot, Step } from './step';
import type { Table } from './table';

/** A place in the queue lapses unless it is renewed, so one who is frozen or killed holds others up no longer. */
const SHORTEST_HOLD_MS = 100;
const LONGEST_HOLD_MS = 500;
const ROUND_TRIPS_PER_HOLD = 10;
const LONGEST_WAIT_MS = 60_000;
const MOST_QUEUED = 1000;
/** Only a sweep could get in the way of a place, and only of one that has lapsed. */
const MOST_REFUSALS = 10;

export function queueRange(table: Table): Range {
  return table.keys.range('turn', MOST_QUEUED, sortable(table.now() - LONGEST_WAIT_MS));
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

  constructor(table: Table, since: number) {
    this.#table = table;
    this.#since = since;
  }

  /** Gives whether a step's edits may be written now. If not, it has queued or waited, and the rows must be read again. */
  async isDue(snapshot: Snapshot, work: Step, hasLost: boolean, call: Call): Promise<boolean> {
    const queue = queueIn(snapshot);
    if (queue.length === 0 && !hasLost) return true;
    const { host, readMs } = this.#table;
    const own = new Set(work.edits().map(({ key }) => hashOf(key)));
    const ahead = queue.filter(
      ({ key, hashes }) => (!this.#key || key < this.#key) && hashes.some((hash) => own.has(hash)),
    ).length;
    if (ahead === 0 && (!hasLost || queue.some(({ key }) => key === this.#key))) return true;

    const holdMs = Math.min(LONGEST_HOLD_MS, SHORTEST_HOLD_MS + Math.ceil(ROUND_TRIPS_PER_HOLD * readMs));
    const step = new Step(snapshot);
    this.#key ??= this.#table.keys.of('turn', `${sortable(this.#since)}:${host.newId()}`);
    if ((step.get(this.#key)?.expiresAt ?? 0) < step.now + holdMs / 2) {
      step.set(this.#key, [...own], step.now + holdMs);
      if (!(await this.#table.write(step.edits(), call)) && ++this.#refusals >= MOST_REFUSALS)
        throw new Error(
          `the backend refused ${MOST_REFUSALS} writes in a row, of a row that nothing else writes`,
        );
      // One that is too far away to see its own place before that lapses must still try.
      return ahead === 0 && 2 * readMs > holdMs;
    }
    const pauseMs = Math.min(ahead * readMs, holdMs / 4, call.timeLeftMs() / 4);
    await new Promise<void>((resolve) => host.after(pauseMs, resolve));
    return false;
  }

  /** Has a step give up the place as it is written. */
  endWith(step: Step): void {
    if (this.#key) step.delete(this.#key);
  }
}
