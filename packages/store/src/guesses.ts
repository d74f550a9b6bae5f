import { Recent } from '@spillway/core/internal';
import type { Edit } from './backend';
import type { Snapshot } from './step';
import type { Table } from './table';

const MOST_ROWS = 250_000;
/** A read also brings the time, the version of the controls and the queue, so one is made at least this often. */
const READ_EVERY_MS = 25;
/** A wrong guess costs a write, so guessing starts after this many batches for which it would have been right. */
const RIGHT_IN_A_ROW = 3;

/** Remembers rows, so that a busy instance whose keys no other changes can write without reading first. */
export class Guesses {
  readonly #table: Table;
  readonly #values = new Recent<string>(MOST_ROWS);
  #rightInARow = 0;
  /** When a batch last sent a read. */
  #readAt = -Infinity;

  constructor(table: Table) {
    this.#table = table;
  }

  /** Gives nothing if it is better to read. A key that is not remembered is taken to have no row. */
  guess(keys: readonly string[]): Snapshot | undefined {
    const table = this.#table;
    if (this.#rightInARow < RIGHT_IN_A_ROW || table.host.now() - this.#readAt > READ_EVERY_MS)
      return undefined;
    const values = new Map<string, string | undefined>();
    for (const key of keys) values.set(key, this.#values.get(key));
    return { now: table.now(), values, listed: [] };
  }

  /** While others are queuing, a write on a guess would take their turn. */
  recordRead(keys: readonly string[], { values }: Snapshot, hasQueue: boolean): void {
    this.#readAt = this.#table.host.now() - this.#table.readMs;
    this.#rightInARow = hasQueue ? 0 : this.#rightInARow + 1;
    for (const key of keys) {
      if (values.get(key) === this.#values.get(key)) continue;
      this.#rightInARow = 0;
      this.#remember(key, values.get(key));
    }
  }

  recordWrite(edits: readonly Edit[]): void {
    for (const { key, value } of edits) this.#remember(key, value);
  }

  #remember(key: string, value: string | undefined): void {
    if (value === undefined) this.#values.delete(key);
    else this.#values.set(key, value);
  }
}
