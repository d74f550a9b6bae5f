import type { Call } from '@spillway/core/internal';
import type { Edit } from './backend';
import { decode } from './format';
import { Step } from './step';
import { NO_RANGE, type Table } from './table';

const PAGE = 500;
/** At this pace, expired rows are about a quarter of the table at most. */
const VISITS_PER_NEW_ROW = 3;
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
    const step = new Step(page);
    for (const key of page.listed)
      if ((decode(page.values.get(key))?.expiresAt ?? Infinity) <= page.now) step.delete(key);
    const edits = step.edits();
    if (step.hasEdits && (await table.write(edits, UNAWAITED))) this.#onDeleted(edits);
    return true;
  }
}
