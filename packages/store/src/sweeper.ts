import type { Call } from '@spillway/core/internal';
import type { Edit } from './backend';
import { decode } from './format';
import { type Snapshot, Step } from './step';
import { NO_RANGE, type Table } from './table';

const PAGE = 500;
/** At this pace, expired rows are about a third of the table. */
const VISITS_PER_NEW_ROW = 3;
const MOST_TRIES = 4;
const MOST_OWED = 100 * PAGE;
/** Rows also expire while none are made, so an instance that writes at all visits a page this often. */
const PAGE_EVERY_MS = 5000;
const CURSOR_KEEP_MS = 30 * 86_400_000;
const TIMEOUT_MS = 10_000;
const UNAWAITED: Call = { timeLeftMs: () => TIMEOUT_MS, onProgress() {} };

/** Deletes expired rows. It has no timer: writes move a cursor on, which all instances share. */
export class Sweeper {
  readonly #table: Table;
  readonly #onDeleted: (edits: readonly Edit[]) => void;
  #owed = 0;
  #sweptAt = -Infinity;
  #isSweeping = false;

  constructor(table: Table, onDeleted: (edits: readonly Edit[]) => void) {
    this.#table = table;
    this.#onDeleted = onDeleted;
  }

  recordWrite(edits: readonly Edit[]): void {
    for (const { expected } of edits) if (expected === undefined) this.#owed += VISITS_PER_NEW_ROW;
    const quietMs = this.#table.host.now() - this.#sweptAt;
    // A call that never ends must not stop the sweeping for good.
    if (this.#isSweeping ? quietMs < TIMEOUT_MS : this.#owed < PAGE && quietMs < PAGE_EVERY_MS) return;
    this.#isSweeping = true;
    // The batches report a store that is failing.
    void this.#sweep()
      .catch(() => {})
      .then(() => {
        this.#isSweeping = false;
      });
  }

  async #sweep(): Promise<void> {
    do {
      this.#sweptAt = this.#table.host.now();
      if (!(await this.#sweepPage())) return;
      this.#owed = Math.max(0, Math.min(MOST_OWED, this.#owed) - PAGE);
    } while (this.#owed >= PAGE);
  }

  /** Gives false if another instance took the page first. */
  async #sweepPage(): Promise<boolean> {
    const table = this.#table;
    const cursorKey = table.keys.of('sweep');
    const claim = new Step(await table.read([cursorKey], NO_RANGE, UNAWAITED));
    const cursor = claim.get(cursorKey)?.data;
    const page = await table.read(
      [],
      table.keys.all(PAGE, typeof cursor === 'string' ? cursor : undefined),
      UNAWAITED,
    );
    const next = page.listed.length < PAGE ? undefined : page.listed.at(-1);
    if (next !== cursor) {
      if (next) claim.set(cursorKey, next, claim.now + CURSOR_KEEP_MS);
      else claim.delete(cursorKey);
      if (!(await table.write(claim.edits(), UNAWAITED))) return false;
    }
    await this.#deleteExpired(page, page.listed, MOST_TRIES);
    return true;
  }

  /** One key that has come back fails the whole write. The next try leaves it out. */
  async #deleteExpired(snapshot: Snapshot, keys: readonly string[], tries: number): Promise<void> {
    const step = new Step(snapshot);
    const expired = keys.filter(
      (key) => (decode(snapshot.values.get(key))?.expiresAt ?? Infinity) <= snapshot.now,
    );
    if (expired.length === 0) return;
    for (const key of expired) step.delete(key);
    const edits = step.edits();
    if (await this.#table.write(edits, UNAWAITED)) return this.#onDeleted(edits);
    if (tries === 1) return;
    const again = await this.#table.read(expired, NO_RANGE, UNAWAITED);
    const unchanged = expired.filter((key) => again.values.get(key) === snapshot.values.get(key));
    return this.#deleteExpired(again, unchanged, tries - 1);
  }
}
