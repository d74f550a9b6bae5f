import { type CachedControl, type Control, idOf, MOST_CONTROLS } from '../store/controls';
import { firstOf } from '../support/list';

const SENT_PER_CALL = 500;
const MOST_UNSENT = 4 * MOST_CONTROLS;

/** A control that the store has yet to confirm. */
export interface Outgoing {
  readonly control: CachedControl;
  /** Missing until a new control is first sent. */
  stamp?: number | undefined;
  /** The newest stamp known when the usages were written. If the store has a later one, they are written again. */
  seenStamp: number;
  /** While its caller waits, it is newer than anything in the store, whatever the clocks say. */
  isAwaited?: boolean;
  isStored?: boolean;
  onStored?: () => void;
  /** Earlier ones for the same key whose callers still wait. They count as stored once this one is. */
  replaced?: Outgoing[];
  enforced?: Promise<unknown>;
}

/** The controls that the store has yet to confirm: the latest for each key, oldest first. */
export class Outbox {
  readonly #byId = new Map<string, Outgoing>();

  get size(): number {
    return this.#byId.size;
  }

  /** What is waiting for the same key as this control. */
  get(control: Control): Outgoing | undefined {
    return this.#byId.get(idOf(control));
  }

  /** Returns false if there is no room. */
  add(outgoing: Outgoing): boolean {
    const id = idOf(outgoing.control);
    const earlier = this.#byId.get(id);
    if (earlier) outgoing.replaced = [...(earlier.replaced ?? []), earlier].filter((it) => it.isAwaited);
    else if (this.#byId.size >= MOST_UNSENT) return false;
    this.#byId.set(id, outgoing);
    return true;
  }

  /** The next controls to send. Each keeps the stamp that it is first sent with, on the store's clock. */
  next(clockOffset: number): Outgoing[] {
    const next = firstOf(this.#byId.values(), SENT_PER_CALL);
    for (const each of next)
      each.stamp ??= Math.max(Math.floor(madeAt(each.control) + clockOffset), (each.control.stamp ?? 0) + 1);
    return next;
  }

  delete(control: Control): void {
    this.#byId.delete(idOf(control));
  }

  deleteMadeBefore(time: number): void {
    for (const [id, { control }] of this.#byId) if (madeAt(control) < time) this.#byId.delete(id);
  }
}

export function markStored(outgoing: Outgoing): void {
  for (const each of [outgoing, ...(outgoing.replaced ?? [])]) {
    each.isStored = true;
    each.onStored?.();
  }
}

/** When a control was cached, on this process's clock. */
export function madeAt({ endsAt, forMs }: CachedControl): number {
  return endsAt - forMs;
}
