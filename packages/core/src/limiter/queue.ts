import type { LimiterDecision, Requests } from '../strategies/model';
import type { Signal } from '../support/abort';
import type { Host } from '../support/host';
import { attempt, conclude } from './decide';
import { Line, type Turns } from './line';

/** Paces a limiter's calls. Each caller's key has a line, and lines that wait for the same count take turns. */
export class Queue implements Turns {
  readonly #host: Host;
  readonly #lines = new Map<string, Line>();
  /** By the key that has refused them, the lines whose turn is to come, in order. */
  readonly #turns = new Map<string, Set<Line>>();

  constructor(host: Host) {
    this.#host = host;
  }

  join(requests: Requests, maxWaitMs: number, signal?: Signal): Promise<LimiterDecision> {
    const [{ key, subject }] = requests;
    const id =
      requests.length === 1 && key === subject
        ? key
        : JSON.stringify(requests.map((request) => [request.rule.id, request.key, request.subject]));
    if (!this.#lines.has(id) && requests.every(({ limit }) => !limit.counter.remote)) {
      // In memory the answer comes at once, so a call that finds room and no line needs none.
      const decision = attempt(requests.map((request) => request.again(1, false))) as LimiterDecision;
      if (decision.allowed) return Promise.resolve(conclude(decision));
    }
    const line = this.#lines.get(id) ?? new Line(this.#host, this, id);
    this.#lines.set(id, line);
    return line.join(requests, maxWaitMs, signal);
  }

  /** Wakes the lines that a key has refused, in turn. Without a key it wakes all. */
  wake(key: string | undefined, most: number): void {
    if (this.#lines.size === 0) return;
    const lines = key === undefined ? this.#lines.values() : (this.#turns.get(key) ?? [this.#lines.get(key)]);
    for (const line of firstOf(lines, most)) line?.wake();
  }

  dismiss(reason: unknown): void {
    for (const line of this.#lines.values()) line.dismiss(reason);
  }

  awaitTurn(key: string, line: Line): boolean {
    const lines = this.#turns.get(key) ?? new Set();
    this.#turns.set(key, lines.add(line));
    return lines.values().next().value === line;
  }

  passTurn(key: string, line: Line, room: number): number {
    const lines = this.#turns.get(key) as Set<Line>;
    lines.delete(line);
    if (lines.size === 0) this.#turns.delete(key);
    const { size } = lines;
    for (const next of firstOf(lines, Math.max(1, room))) next.askAgain();
    return size;
  }

  forget(id: string): void {
    this.#lines.delete(id);
  }
}

function firstOf<T>(items: Iterable<T>, most: number): T[] {
  const first: T[] = [];
  for (const item of items) {
    if (first.length >= most) break;
    first.push(item);
  }
  return first;
}
