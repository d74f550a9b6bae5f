import { EMPTY, type Queue } from '../algorithms/queue';
import type { Usage } from '../algorithms/types';

const WIDTH = 12;
const EXPIRES_AT = 10;
const WORTH = 11;

function areEqual(a: Queue, b: Queue): boolean {
  return a === b || (a.length === b.length && a.every((number, i) => number === b[i]));
}

/**
 * Usages, packed side by side in one typed array. As objects they would take twice the memory, since
 * V8 boxes every timestamp. Row 0 stays empty, and reads as a new usage.
 */
export class Rows {
  #numbers = new Float64Array(16 * WIDTH);
  readonly #older: Queue[] = [EMPTY];

  get length(): number {
    return this.#older.length;
  }

  /** Adds a row, never reserving room for more than `most`. */
  add(most: number): number {
    const row = this.#older.push(EMPTY) - 1;
    if (row * WIDTH === this.#numbers.length) {
      const larger = new Float64Array(Math.min(Math.ceil(row * 1.25), most + 1) * WIDTH);
      larger.set(this.#numbers);
      this.#numbers = larger;
    }
    return row;
  }

  read(row: number, usage: Usage): void {
    const numbers = this.#numbers;
    const start = row * WIDTH;
    usage.algorithm = numbers[start] | 0;
    usage.at = numbers[start + 1];
    usage.used = numbers[start + 2];
    usage.current = numbers[start + 3];
    usage.carry = numbers[start + 4];
    usage.oldestAt = numbers[start + 5];
    usage.newestAt = numbers[start + 6];
    usage.blockedUntil = numbers[start + 7];
    usage.resetAt = numbers[start + 8];
    usage.quotaId = numbers[start + 9];
    usage.expiresAt = numbers[start + EXPIRES_AT];
    usage.older = this.#older[row];
  }

  write(row: number, usage: Usage, worth: number): void {
    const numbers = this.#numbers;
    const start = row * WIDTH;
    numbers[start] = usage.algorithm;
    numbers[start + 1] = usage.at;
    numbers[start + 2] = usage.used;
    numbers[start + 3] = usage.current;
    numbers[start + 4] = usage.carry;
    numbers[start + 5] = usage.oldestAt;
    numbers[start + 6] = usage.newestAt;
    numbers[start + 7] = usage.blockedUntil;
    numbers[start + 8] = usage.resetAt;
    numbers[start + 9] = usage.quotaId;
    numbers[start + EXPIRES_AT] = usage.expiresAt;
    numbers[start + WORTH] = worth;
    // A copy that is kept outlives a garbage collection, so one that has not changed is dropped.
    if (!areEqual(this.#older[row], usage.older)) this.#older[row] = usage.older;
  }

  /** What forgetting a row would lose: the worth that it was written with, or -1 once it has expired. */
  worth(row: number, now: number): number {
    return this.#numbers[row * WIDTH + EXPIRES_AT] > now ? this.#numbers[row * WIDTH + WORTH] : -1;
  }
}
