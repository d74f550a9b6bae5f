// A deploy may rename a limit, or move it into or out of `limits`. It then keeps the name that its count was first
// stored under, as its alias. A store holds the last few generations of each limiter's entries, newest first.

import type { Description } from '../stats/formats';
import { durationMs } from '../support/checks';
import { PERIOD_MS } from './limit';

/** A limit, as far as it can be recognised in another deploy. This is a stored format. */
export interface Entry {
  /** `''` for a limiter's only limit. */
  readonly name: string;
  readonly alias: string;
  /** Its window or period in milliseconds, -1 for slots, or 0 if it depends on the request. */
  readonly spanMs: number;
  readonly limit?: number | undefined;
  readonly hasOwnKey: boolean;
}

export type Generation = readonly Entry[];

export const SLOTS = -1;

type Likeness = (entry: Entry) => string | number;

const sameEntry: Likeness = ({ name, spanMs }) => `${spanMs} ${name}`;
const sameName: Likeness = ({ name }) => name;
/** From the surest sign that two entries are one limit to the weakest. */
const LIKENESSES: readonly Likeness[] = [
  sameEntry,
  ({ spanMs, limit, hasOwnKey }) => `${spanMs} ${limit} ${hasOwnKey}`,
  ({ spanMs, limit }) => `${spanMs} ${limit}`,
  ({ spanMs, hasOwnKey }) => `${spanMs} ${hasOwnKey}`,
  ({ spanMs }) => spanMs,
  sameName,
];

/** A limiter's entries, each under its own name. */
export function entriesOf({ hasParts, limits }: Description): Entry[] {
  return limits.map(({ name, window, period, holdMs, limit, hasOwnKey }) => {
    const windowMs = typeof window === 'string' ? durationMs('window', window) : PERIOD_MS[period as 'day'];
    const entry = hasParts ? name : '';
    return {
      name: entry,
      alias: entry,
      spanMs: holdMs ? SLOTS : (windowMs ?? 0),
      limit: typeof limit === 'number' ? limit : undefined,
      hasOwnKey,
    };
  });
}

/** Reads a store's generations. Release 0.2 left only a description, and what reads as neither gives none. */
export function readGenerations(text: string): Generation[] {
  try {
    const held = JSON.parse(text);
    const generations: Generation[] = Array.isArray(held) ? held : [entriesOf(held)];
    const isSound = generations.every((entries) =>
      entries.every(({ name, alias }) => name.isWellFormed() && alias.isWellFormed()),
    );
    return isSound ? generations : [];
  } catch {
    return [];
  }
}

/** Whether each of `entries` is in a generation, with the same name and span. */
export function isPartOf(entries: Generation, generation: Generation): boolean {
  return entries.every((entry) => generation.some((other) => sameEntry(other) === sameEntry(entry)));
}

export function isSameGeneration(a: Generation, b: Generation): boolean {
  return a.length === b.length && isPartOf(a, b);
}

/** Gives each entry the alias of the one earlier entry that it plainly continues, or else an alias that is free. */
export function withAliases(
  limiter: string,
  entries: Generation,
  generations: readonly Generation[],
): Entry[] {
  const aliases = new Map<Entry, string>();
  // Overrides call a limiter's only limit by the limiter's name.
  const isFree = (alias: string): boolean =>
    ![...aliases.values()].some((taken) => (taken || limiter) === (alias || limiter));
  const pair = (earlier: Generation, likeness: Likeness): void => {
    const open = entries.filter((entry) => !aliases.has(entry));
    const candidates = earlier.filter(({ alias }) => isFree(alias));
    for (const entry of open) {
      const isLike = (other: Entry): boolean => likeness(other) === likeness(entry);
      const likes = candidates.filter(isLike);
      if (likes.length === 1 && open.filter(isLike).length === 1) aliases.set(entry, likes[0].alias);
    }
  };
  const [newest = [], ...older] = generations;
  for (const likeness of LIKENESSES) pair(newest, likeness);
  if (newest.length === 1 && entries.length === 1) pair(newest, ({ spanMs }) => `${spanMs === SLOTS}`);
  for (const likeness of [sameEntry, sameName]) for (const earlier of older) pair(earlier, likeness);
  for (const entry of entries.filter((it) => !aliases.has(it))) {
    let alias = entry.name;
    for (let n = 2; !isFree(alias); n++) alias = `${[...entry.name].slice(0, 60).join('')}~${n}`;
    aliases.set(entry, alias);
  }
  return entries.map((entry) => ({ ...entry, alias: aliases.get(entry) as string }));
}
