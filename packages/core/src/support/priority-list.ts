/** Items by falling priority, and equal ones in the order that they came. A priority must not change while its item is listed. */
export class PriorityList<T extends { readonly priority: number }> {
  size = 0;
  readonly #levels = new Map<number, Set<T>>();
  /** Falling. */
  readonly #priorities: number[] = [];

  get first(): T | undefined {
    return this.#oldestOf(this.#priorities[0]);
  }

  /** The oldest of the lowest priority. */
  get lowest(): T | undefined {
    return this.#oldestOf(this.#priorities.at(-1));
  }

  has(item: T): boolean {
    return this.#levels.get(item.priority)?.has(item) ?? false;
  }

  /** An item that is already listed keeps its place. */
  add(item: T): this {
    const { priority } = item;
    const level = this.#levels.get(priority) ?? new Set();
    if (level.size === 0) {
      this.#levels.set(priority, level);
      this.#priorities.splice(this.#priorities.findLastIndex((other) => other > priority) + 1, 0, priority);
    }
    if (!level.has(item)) this.size++;
    level.add(item);
    return this;
  }

  delete(item: T): boolean {
    const level = this.#levels.get(item.priority);
    if (!level?.delete(item)) return false;
    this.size--;
    if (level.size === 0) {
      this.#levels.delete(item.priority);
      this.#priorities.splice(this.#priorities.indexOf(item.priority), 1);
    }
    return true;
  }

  *[Symbol.iterator](): Iterator<T> {
    for (const priority of this.#priorities) yield* this.#levels.get(priority) as Set<T>;
  }

  #oldestOf(priority: number | undefined): T | undefined {
    return this.#levels
      .get(priority as number)
      ?.values()
      .next().value;
  }
}
