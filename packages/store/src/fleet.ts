// What instances say of themselves: that they are alive, their statistics, and their limiters' aliases.

import type { AliasSwap, Call, FleetRank, Presence } from '@spillway/core/internal';
import type { Keys } from './format';
import { Step } from './step';
import type { Transactor } from './transactor';

const DAY_MS = 86_400_000;
const MOST_MEMBERS = 10_000;
/** An instance that has lost the store cannot say so. Its last summary is the evidence, and so is kept a while. */
export const SUMMARY_KEEP_MS = 300_000;
const ALIASES_KEEP_MS = 367 * DAY_MS;

/** A member's row: until when it is in each group. */
type Groups = [group: string, until: number][];

function groupsOf(step: Step, key: string): Groups {
  const groups = step.get<Groups>(key)?.data;
  return Array.isArray(groups) ? groups.filter((it) => it?.[1] > step.now) : [];
}

export function textIn(step: Step, key: string): string {
  const data = step.get(key)?.data;
  return typeof data === 'string' ? data : '';
}

/** For a row that every instance would write alike. It is written once a day, so that they seldom meet. */
function keepText(step: Step, key: string, text: string, keepMs: number): void {
  const row = step.get(key);
  if (row?.data !== text || row.expiresAt < step.now + keepMs)
    step.set(key, text, step.now + keepMs + DAY_MS);
}

function record(step: Step, keys: Keys, { group, member, lifetimeMs, publication }: Presence): void {
  if (publication) {
    step.set(keys.of('summary', member), publication.summary, step.now + SUMMARY_KEEP_MS);
    keepText(step, keys.of('limiter', group), publication.description, publication.keepMs);
  }
  if (lifetimeMs === undefined) return;
  const key = keys.of('member', member);
  const groups = groupsOf(step, key).filter(([name]) => name !== group);
  if (lifetimeMs > 0) groups.push([group, step.now + lifetimeMs]);
  if (groups.length === 0) step.delete(key);
  else step.set(key, groups, Math.max(...groups.map(([, until]) => until)));
}

export async function announce(
  transactor: Transactor,
  presences: readonly Presence[],
  call: Call,
): Promise<FleetRank[]> {
  const { table } = transactor;
  const { keys } = table;
  const wanted = presences.flatMap(({ group, member, publication }) => [
    keys.of('member', member),
    ...(publication ? [keys.of('summary', member), keys.of('limiter', group)] : []),
  ]);
  await transactor.run([...new Set(wanted)], call, (step) => {
    for (const presence of presences) record(step, keys, presence);
  });
  if (!presences.some(({ lifetimeMs }) => lifetimeMs)) return presences.map(() => ({ rank: 0, size: 0 }));

  const snapshot = await table.read([], keys.range('member', MOST_MEMBERS), call);
  const step = new Step(snapshot);
  const members = snapshot.listed.map((key) => ({ key, groups: new Map(groupsOf(step, key)) }));
  return presences.map(({ group, member }) => {
    const own = keys.of('member', member);
    const others = members.filter(({ key, groups }) => key !== own && groups.has(group));
    return { rank: others.filter(({ key }) => key < own).length, size: others.length + 1 };
  });
}

export function swapAliases(
  transactor: Transactor,
  swaps: readonly AliasSwap[],
  call: Call,
): Promise<string[]> {
  const keys = swaps.map(({ limiter }) => transactor.table.keys.of('aliases', limiter));
  return transactor.run(keys, call, (step) =>
    swaps.map(({ from, to }, i) => {
      const held = textIn(step, keys[i]);
      const kept = held === from ? to : held;
      if (kept) keepText(step, keys[i], kept, ALIASES_KEEP_MS);
      return held;
    }),
  );
}
