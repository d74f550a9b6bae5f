// What an operator does to a key. Each acts on the key as given, so blocking one user never blocks a site-wide key.

import type { Outcome } from '../algorithms/types';
import { type Operation, plainRule, type Rule } from '../store/contract';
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

/** Sends controls to the other instances. It rejects if the store has not taken them, with its failure as the `cause`. */
async function publish(
  { counter }: Owner,
  what: string,
  controls: readonly Control[],
  isWritten = true,
): Promise<void> {
  const { remote } = counter;
  if (!remote) return;
  const isStored = await remote.client.feed.publish(controls, isWritten ? 'written' : 'unsure');
  // Usages that hold a block enforce it, listed or not.
  if (isStored || (isWritten && what !== 'override')) return;
  const cause = remote.member.route.outage?.cause;
  const why = cause === undefined ? '' : ` (${messageOf(cause)})`;
  throw new Error(`spillway: the store is not answering${why}, so this ${what} holds on this instance only`, {
    cause,
  });
}

/** Gives nothing if the store failed. */
async function applyAll(
  { counter }: Owner,
  operations: readonly Operation[],
): Promise<Outcome[] | undefined> {
  const outcomes = await all(operations.map((operation) => counter.apply(operation)));
  return outcomes.includes(undefined) ? undefined : (outcomes as Outcome[]);
}

/** A part of a key's block that is to be left as it is. */
type Kept = Pick<Control, 'counts' | 'forMs'>;

/**
 * The limiter's counts, and those that hold the key's block from before its limits changed: an old deploy reads them.
 * A new instance reads the controls with its first reply, and may find more of those then.
 */
function rulesOf({ id, counter, limits }: Owner, key: string, kept?: Kept): Rule[] {
  const rules = limits.map(({ anyRule }) => anyRule);
  for (const count of (!kept && counter.controls.get('block', id, key)?.counts) || [])
    if (rules.every((rule) => rule.id !== count)) rules.push(plainRule(count, 0, 0, 1));
  return rules;
}

/** A block never shortens one that is in force. */
export async function block(owner: Owner, key: string, askedMs: number, kept?: Kept): Promise<void> {
  const { controls } = owner.counter;
  const rules = rulesOf(owner, key, kept);
  const counts = [...(kept?.counts ?? []), ...rules.map(({ id }) => id)];
  const asked = { kind: 'block', scope: owner.id, key, forMs: askedMs, counts } as const;
  const control = controls.propose({
    ...asked,
    forMs: Math.max(askedMs, controls.newest(asked)?.forMs ?? 0),
  });
  const forMs = kept ? askedMs : control.forMs;
  const outcomes = await applyAll(
    owner,
    rules.map((rule) => ({ kind: 'block', rule, key, forMs })),
  );
  if (rulesOf(owner, key, kept).some(({ id }) => !counts.includes(id))) return block(owner, key, askedMs);
  const longestMs = Math.max(control.forMs, ...(outcomes ?? []).map(({ blockedMs }) => blockedMs));
  await publish(owner, 'block', [{ ...control, forMs: longestMs }], outcomes !== undefined);
}

/** Lifts a key's block and bans. A reset also forgets its usage and its past bans. */
export async function lift(owner: Owner, key: string, kind: 'unblock' | 'reset', kept?: Kept): Promise<void> {
  const { controls } = owner.counter;
  const rules = rulesOf(owner, key, kept);
  const counts = rules.map(({ id }) => id);
  const rest = kept
    ? { counts: kept.counts, forMs: kept.forMs }
    : { counts, forMs: 0, clearedAt: kind === 'reset' ? 0 : undefined };
  const liftings = [controls.propose({ kind: 'block', scope: owner.id, key, ...rest })];
  for (const { id, ban } of rules)
    if (ban) liftings.push(controls.propose({ kind: 'ban', scope: id, key, forMs: 0 }));
  const applied = applyAll(
    owner,
    rules.map((rule) => ({ kind, rule, key })),
  );
  owner.wake(key);
  const outcomes = await applied;
  if (rulesOf(owner, key, kept).some(({ id }) => !counts.includes(id))) return lift(owner, key, kind);
  if (outcomes && liftings[0].clearedAt === 0)
    liftings[0] = { ...liftings[0], clearedAt: Math.max(...outcomes.map(({ at }) => at)) };
  await publish(owner, kind, liftings, outcomes !== undefined);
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
  const { controls, remote } = counter;
  if (remote && !remote.member.route.outage) await remote.client.feed.ready();
  const isFull = (): boolean => controls.sizeOf('override', id) >= MOST_CONTROLS;
  if (isFull()) controls.sweep();
  if (forMs > 0 && isFull() && !controls.get('override', id, key))
    throw new Error(
      `spillway: limiter "${owner.settings.name}" already holds ${MOST_CONTROLS} overrides, which is the most`,
    );
  await publish(owner, 'override', [controls.propose({ kind: 'override', scope: id, key, forMs, limits })]);
}

export async function listBlocks({ id, counter, limits }: Owner): Promise<Block[]> {
  await counter.remote?.client.feed.sync();
  const list = (kind: Block['kind'], scope: string, more?: { limit: string }): Block[] =>
    Array.from(counter.controls.inForce(kind, scope), ({ key, forMs }) => ({
      key: keyOf(key),
      kind,
      remainingMs: forMs,
      ...more,
    }));
  return [...list('block', id), ...limits.flatMap((limit) => list('ban', limit.id, { limit: limit.name }))];
}
