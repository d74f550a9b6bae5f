// What an operator does to a key. Each acts on the key as given, so blocking one user never blocks a site-wide key.

import type { Block as BlockAction, Lift } from '../algorithms/types';
import { NOT_WRITTEN } from '../remote/control-feed';
import { type Control, MOST_CONTROLS } from '../store/controls';
import type { LimiterDecision, Owner } from '../strategies/model';
import { messageOf } from '../support/logger';
import { all, type Maybe } from '../support/maybe';
import { type Key, keyOf } from './keys';

/** A block or a ban that is in force. */
export interface Block {
  key: Key;
  kind: 'block' | 'ban';
  remainingMs: number;
  /** The name of the limit that brought a ban. */
  limit?: string;
}

/** The store's failure is its `cause`. */
function notStored({ counter }: Owner, what: string): Error {
  const cause = counter.member?.outage?.cause;
  const why = cause === undefined ? '' : ` (${messageOf(cause)})`;
  return new Error(
    `spillway: the store is not answering${why}, so this ${what} holds on this instance only`,
    { cause },
  );
}

/**
 * Blocks a key, or lifts its block and its bans. A block never shortens one that is in force, and a reset also
 * forgets the key's usage and past bans. `kept` is the block on other counts, which is to be left as it is.
 */
export async function changeBlock(
  owner: Owner,
  key: string,
  action: BlockAction | Lift,
  kept?: Control,
): Promise<void> {
  const { id, counter, limits } = owner;
  const { controls } = counter;
  const target = { kind: 'block', scope: id, key } as const;
  const own = limits.map((limit) => limit.id);
  // The counts include those from before the limits changed, since an old deploy reads them.
  const controlFor = (askedMs: number): Control => {
    const known = controls.newest(target);
    if (kept && action.kind !== 'block') return { ...target, counts: kept.counts, forMs: kept.forMs };
    const forMs = action.kind === 'block' ? Math.max(askedMs, controls.leftMs(known)) : 0;
    return { ...target, forMs, counts: [...new Set([...(known?.counts ?? []), ...own])] };
  };
  const banLiftings = limits
    .filter(({ anyRule }) => anyRule.ban && action.kind !== 'block')
    .map(({ id: scope }): Control => ({ kind: 'ban', scope, key, forMs: 0 }));

  const { forMs, stamp = 0 } = controls.set(controlFor(action.kind === 'block' ? action.forMs : 0));
  for (const lifting of banLiftings) controls.set(lifting);
  const applied = all(
    limits.map(({ anyRule: rule }) => counter.apply({ ...action, ...(!kept && { forMs }), rule, key })),
  );
  owner.wake(key);
  const outcomes = await applied;
  const feed = counter.member?.client.feed;
  // A new instance has read the controls only now.
  const control = controlFor(Math.max(forMs, ...outcomes.map((outcome) => outcome?.blockedMs ?? 0)));
  if (!feed) return;
  if (outcomes.includes(undefined)) {
    feed.publishLater([control, ...banLiftings]);
    throw notStored(owner, action.kind);
  }
  // Usages that hold a block enforce it, so it need not be listed yet.
  await feed.publish(
    [control, ...banLiftings],
    kept || control.counts?.length === own.length ? stamp : NOT_WRITTEN,
  );
}

/** Forgets the count that a decision was charged to, and lifts no block. Other instances learn of it from replies. */
export function clearCount(part: LimiterDecision): Maybe<unknown> {
  const { key, rule, limit } = part.request;
  if (rule.limit === Infinity) return;
  // The refund undoes a ban that this charge has helped to bring.
  if (rule.ban) void part.giveBack(Infinity);
  const cleared = limit.counter.apply({ kind: 'clear', rule, key });
  limit.owner.wake(key);
  return cleared;
}

/** With no `limits`, it removes the key's override. */
export async function override(
  owner: Owner,
  key: string,
  forMs: number,
  limits?: Control['limits'],
): Promise<void> {
  const { id, counter } = owner;
  const { controls, member } = counter;
  if (member && !member.outage) await member.client.feed.ready();
  const isFull = (): boolean => (controls.of('override', id)?.size ?? 0) >= MOST_CONTROLS;
  if (isFull()) controls.sweep();
  if (forMs > 0 && isFull() && !controls.get('override', id, key))
    throw new Error(
      `spillway: limiter "${owner.settings.name}" already holds ${MOST_CONTROLS} overrides, which is the most`,
    );
  const control = { kind: 'override', scope: id, key, forMs, limits } as const;
  if (!member) controls.set(control);
  else if (!(await member.client.feed.publish([control], 0))) throw notStored(owner, 'override');
}

export async function listBlocks({ id, counter, limits }: Owner): Promise<Block[]> {
  const { controls, member } = counter;
  await member?.client.feed.sync();
  const list = (kind: Block['kind'], scope: string, more?: { limit: string }): Block[] =>
    [...(controls.of(kind, scope)?.values() ?? [])]
      .map((control) => ({ key: keyOf(control.key), kind, remainingMs: controls.leftMs(control), ...more }))
      .filter(({ remainingMs }) => remainingMs > 0);
  return [...list('block', id), ...limits.flatMap((limit) => list('ban', limit.id, { limit: limit.name }))];
}
