import type { Take } from '../algorithms/types';
import type { Operation, Rule } from '../store/contract';

/** The client of an HTTP request, whose address is worked out only if someone asks. */
export interface Caller {
  /** Whether it left before its address was read, and so may be anyone. */
  readonly isLost: boolean;
  /** Its address as a limiter with this prefix length counts it. */
  keyFor(ipv6Subnet: number): string | undefined;
}

/** A request for `cost` permits under one limit. It is itself the operation that a store applies. */
export class PermitRequest implements Operation<Take> {
  declare readonly kind: 'take';
  /** The limit that it is made under. The layers above know its type. */
  declare readonly limit: unknown;
  /** The rule as the caller gave it. */
  declare readonly asked: Rule;
  /** The rule to enforce, which an override may have changed. */
  declare rule: Rule;
  declare readonly key: string;
  declare readonly cost: number;
  /** One, or zero to only look. */
  declare count: number;
  declare aheadMs: number;
  declare linked: boolean;
  /** The caller's key, before the limit made its own of it. */
  declare readonly subject: string;
  /** Dropped once the request is decided, or a key's record would keep a whole HTTP request alive. */
  declare caller: Caller | undefined;

  constructor(limit: unknown, rule: Rule, key: string, cost: number, subject: string, caller?: Caller) {
    this.kind = 'take';
    this.limit = limit;
    this.asked = rule;
    this.rule = rule;
    this.key = key;
    this.cost = cost;
    this.count = 1;
    this.aheadMs = 0;
    this.linked = false;
    this.subject = subject;
    this.caller = caller;
  }

  /** A copy that is to be decided afresh. */
  again(count: number = this.count): PermitRequest {
    const copy = this.copy(count);
    copy.caller = this.caller;
    return copy;
  }

  /** A copy with another count, rule or cost, and without the caller. */
  copy(count: number, rule: Rule = this.rule, cost: number = this.cost): PermitRequest {
    const copy = new PermitRequest(this.limit, this.asked, this.key, cost, this.subject);
    copy.count = count;
    copy.rule = rule;
    return copy;
  }
}

export type Requests = readonly PermitRequest[];

/** Whether a store would treat two lists of requests the same. */
export function areAlike(a: Requests, b: Requests): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) {
    const x = a[i];
    const y = b[i];
    if (x.rule !== y.rule || x.cost !== y.cost || x.count !== y.count || x.key !== y.key) return false;
  }
  return true;
}
