import type { Count } from '../store/contract';
import type { LimiterDecision, Requests } from '../strategies/model';
import type { Signal } from '../support/abort';
import type { Host } from '../support/host';
import { firstOf } from '../support/list';
import type { Maybe } from '../support/maybe';
import { attempt, concludeAttempt } from './decide';
import { Line, type Lines, turnKeyOf } from './line';

/** Paces a limiter's calls. Each caller's key has a line, and lines that wait for the same count take turns. */
export class Queue implements Lines {
  readonly host: Host;
  readonly byId = new Map<string, Line>();
  readonly turns = new Map<string, Set<Line>>();
  size = 0;
  readonly #counts: readonly Count[];

  constructor(host: Host, counts: readonly Count[] = []) {
    this.host = host;
    this.#counts = [{ id: '' }, ...counts];
  }

  join(requests: Requests, maxWaitMs: number, signal?: Signal): Maybe<LimiterDecision> {
    const [{ key, subject }] = requests;
    const id =
      requests.length === 1 && key === subject
        ? key
        : JSON.stringify(requests.map((request) => [request.rule.count.id, request.key, request.subject]));
    if (!this.byId.has(id) && requests.every(({ limit }) => !limit.counter.member)) {
      // In memory the answer comes at once, so a call that finds room and no line needs none.
      const decision = attempt(requests) as LimiterDecision;
      if (decision.allowed) return concludeAttempt(decision);
    }
    const line = this.byId.get(id) ?? new Line(this, id);
    this.byId.set(id, line);
    return line.join(requests, maxWaitMs, signal);
  }

  /** Wakes the lines that a key has refused, in turn. Without a key it wakes all. */
  wake(key: string | undefined, most: number): void {
    if (this.byId.size === 0) return;
    const turns =
      key === undefined
        ? [this.byId.values()]
        : this.#counts.map(({ id }) => this.turns.get(turnKeyOf(id, key)));
    // A line that is asking the store has no turn.
    const lines = turns.some(Boolean)
      ? turns.flatMap((each) => firstOf(each ?? [], most))
      : [this.byId.get(key as string)];
    for (const line of lines) line?.wake();
  }

  dismiss(reason: unknown): void {
    for (const line of this.byId.values()) line.dismiss(reason);
  }
}
