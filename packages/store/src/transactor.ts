import type { Call } from '@spillway/core/internal';
import { Guesses } from './guesses';
import { type Snapshot, Step } from './step';
import { Sweeper } from './sweeper';
import type { Table } from './table';
import { queueIn, queueRange, Turn } from './turn';

/** At the head of the queue a step loses only to those who have yet to see it there. */
const MOST_LOSSES = 200;

/** Reads and edits rows through a step, and gives the result. It may be run many times, so it changes nothing else. */
export type Work<Result> = (step: Step) => Result;

/** Makes atomic steps of reads and conditional writes. No lock is held between the two. */
export class Transactor {
  readonly table: Table;
  readonly #guesses: Guesses | undefined;
  readonly #sweeper: Sweeper | undefined;

  constructor(table: Table, { guesses, sweeps }: { guesses: boolean; sweeps: boolean }) {
    this.table = table;
    this.#guesses = guesses ? new Guesses(table) : undefined;
    this.#sweeper = sweeps ? new Sweeper(table, (edits) => this.#guesses?.recordWrite(edits)) : undefined;
  }

  /** Reads these keys, and any other that the work asks for, until its edits are written. */
  async run<Result>(
    keys: readonly string[],
    call: Call,
    work: Work<Result>,
    onRead?: (snapshot: Snapshot) => void,
    guesses?: Guesses,
  ): Promise<Result> {
    let wanted = keys;
    let turn: Turn | undefined;
    for (let losses = 0; losses < MOST_LOSSES; ) {
      const snapshot = await this.table.read(wanted, queueRange(this.table), call);
      onRead?.(snapshot);
      const step = new Step(snapshot);
      const result = work(step);
      if (step.missing.length > 0) {
        wanted = [...new Set([...wanted, ...step.missing])];
        continue;
      }
      if (!step.hasEdits) return result;
      turn ??= new Turn(this.table, snapshot.now);
      if (!(await turn.isDue(snapshot, step, losses > 0, call))) continue;
      turn.endWith(step);
      if (await this.#write(step, call, guesses)) return result;
      wanted = [...new Set([...wanted, ...step.edits().map(({ key }) => key)])];
      losses++;
    }
    throw new Error(
      `the backend refused ${MOST_LOSSES} writes in a row, each of rows as it had just given them`,
    );
  }

  /**
   * `run` for work that asks only for these keys, and may first be tried on what they are remembered to hold. A read
   * also fetches the controls' head, and shows it to `onRead`.
   */
  async runOnGuess<Result>(
    keys: readonly string[],
    call: Call,
    work: Work<Result>,
    onRead: (snapshot: Snapshot) => void,
    mayGuess: boolean,
  ): Promise<Result> {
    const guesses = this.#guesses;
    const guess = mayGuess && guesses?.guess(keys);
    if (guess) {
      const step = new Step(guess);
      const result = work(step);
      if (step.hasEdits && (await this.#write(step, call, guesses))) return result;
    }
    const recordRead = (snapshot: Snapshot): void => {
      guesses?.recordRead(keys, snapshot, queueIn(snapshot).length > 0);
      onRead(snapshot);
    };
    return this.run([...keys, this.table.keys.head], call, work, recordRead, guesses);
  }

  async #write(step: Step, call: Call, guesses: Guesses | undefined): Promise<boolean> {
    const edits = step.edits();
    if (!(await this.table.write(edits, call))) return false;
    guesses?.recordWrite(edits);
    this.#sweeper?.recordWrite(edits);
    return true;
  }
}
