import type { Operation, Outcome, Receipt, Rule } from '../algorithms/types';

/** Counts in this process, and so answers at once. */
export interface LocalStore {
  readonly shared: false;
  apply(operation: Operation): Outcome;
  /** Applies takes that are granted alike: all or none. */
  applyTogether(operations: readonly Operation[]): Outcome[];
}

/** Operations on keys of one partition, applied in order as one atomic step. */
export interface Batch {
  readonly partition: number;
  readonly operations: readonly Operation[];
  /** A store applies a sender's serial once, answers a repeat as it did before, and ignores older ones. */
  readonly sender: string;
  readonly serial: number;
  /** How long past its deadline the batch may be sent again. */
  readonly repeatableMs: number;
  /** Until nobody waits for the answer, after which the batch must not be applied. 0 once that is so. */
  timeLeftMs(): number;
}

/** An instance's sign of life. */
export interface Presence {
  readonly limiter: string;
  readonly member: string;
  /** How long the instance counts as one of the fleet; 0 leaves it. */
  readonly lifetimeMs: number;
  /** JSON for the operator's commands, when there is news. */
  readonly news?: { readonly summary: string; readonly description: string; readonly keepMs: number };
}

/** Where an instance stands in its fleet. Ranks run from 0. */
export interface Place {
  readonly rank: number;
  readonly size: number;
}

/** Counts for many processes. Its promises may reject, or never settle. */
export interface SharedStore {
  readonly shared: true;
  /** Keys of one partition can share a batch, and fail together. */
  partitionOf(key: string): number;
  run(batch: Batch): Promise<Outcome[]>;
  announce(presence: Presence): Promise<Place>;
  /** Why the store may be silent, if its client knows. */
  trouble?(): string | undefined;
  /** Called often during an outage, with the latest failure, to help a client that is stuck. */
  revive?(cause: unknown, timeoutMs: number): void;
}

export type Store = LocalStore | SharedStore;

/**
 * A class, not a literal: V8 moves a literal's objects to the old generation once many outlive a
 * collection, as requests in flight do, and collecting them there costs more than deciding them.
 */
class NewOperation implements Operation {
  declare kind: Operation['kind'];
  declare rule: Rule;
  declare key: string;
  declare cost: number;
  declare count: number;
  declare offsetMs: number;
  declare receipt: Receipt | undefined;
  declare linked: boolean;

  constructor(
    kind: Operation['kind'],
    rule: Rule,
    key: string,
    cost: number,
    count: number,
    offsetMs: number,
  ) {
    this.kind = kind;
    this.rule = rule;
    this.key = key;
    this.cost = cost;
    this.count = count;
    this.offsetMs = offsetMs;
    this.receipt = undefined;
    this.linked = false;
  }
}

export function operation(
  kind: Operation['kind'],
  rule: Rule,
  key: string,
  cost: number,
  count: number,
  offsetMs = 0,
): Operation {
  return new NewOperation(kind, rule, key, cost, count, offsetMs);
}

/** A take like `claim`, but of `count` lots, or under another rule. */
export function takeOf(claim: Operation, count: number, rule: Rule = claim.rule): Operation {
  return operation('take', rule, claim.key, claim.cost, count);
}

export function refundOf({ rule, key }: Operation, receipt: Receipt, permits: number): Operation {
  const refund = operation('refund', rule, key, 0, permits);
  refund.receipt = receipt;
  return refund;
}

/** An array that is no literal, for the same reason. */
export function listOf<T>(...items: T[]): T[] {
  return items;
}
