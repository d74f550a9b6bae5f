// Reads the operations of a batch, as src/protocol.ts lays them out.

import type { Ban } from '../../core/src/algorithms/ban';
import type { Action, Quota, Receipt } from '../../core/src/algorithms/types';
import type { Request, Window, WithBan } from '../src/protocol';

/** The current operation: one record that has the fields of every kind of action, and of its quota. */
export interface Current {
  kind: Action['kind'];
  cost: number;
  count: number;
  permits: number;
  aheadMs: number;
  agoMs: number;
  forMs: number;
  linked: boolean;
  receipt: { -readonly [Name in keyof Receipt]: number };
  mayBan: boolean;
  ban: { -readonly [Name in keyof Ban]: Ban[Name] };
  quota: { -readonly [Name in keyof Quota]: number };
}

/** Reads the shape at `index`. Returns false if the time lies in neither of its calendar periods. */
export function readShape(current: Current, request: Request, index: number, now: number): boolean {
  const { quota, receipt, ban } = current;
  let kind = request[index] as Action['kind'];
  ban.after = 0;
  if (typeof kind !== 'string') {
    const withBan = request[index] as WithBan;
    kind = withBan[0] as Action['kind'];
    ban.after = withBan[1];
    ban.durationsMs = withBan[2];
    ban.rememberMs = withBan[3];
    ban.forgive = withBan[4];
  }
  const window = request[index + 4] as Window;
  const first = request[index + 5] as number;
  const second = (request[index + 6] ?? 0) as number;
  current.kind = kind;
  current.linked = false;
  current.aheadMs = 0;
  current.agoMs = 0;
  quota.algorithm = request[index + 1] as number;
  quota.limit = request[index + 2] as number;
  quota.capacity = request[index + 3] as number;
  if (kind === 'take') {
    current.cost = first;
    current.aheadMs = second;
    current.linked = request[index + 7] === true;
  } else if (kind === 'charge') {
    current.cost = first;
    current.agoMs = second;
  } else if (kind === 'refund') {
    receipt.at = first;
    receipt.offsetMs = second;
    receipt.resetAt = request[index + 7] as number;
    receipt.remaining = request[index + 8] as number;
  } else if (kind === 'block') {
    current.forMs = first;
  }
  if (typeof window === 'number') {
    quota.originMs = 0;
    quota.windowMs = window;
    return true;
  }
  quota.originMs = now < window[1] ? window[0] : window[1];
  quota.windowMs = (now < window[1] ? window[1] : window[2]) - quota.originMs;
  return now >= window[0] && now < window[2];
}
