// Merges logs that are each roughly in time order, without holding all of any.

export interface Timed {
  readonly time: number;
  /** Orders the items of one time. The merge sets it to the place of the item's source. */
  rank: number;
}

/** Up to this many items are held and sorted, however far apart their times are. */
const LEAST_HELD = 50_000;

interface Cursor<T> {
  readonly source: AsyncIterator<T[]>;
  readonly batch: T[];
  /** The batch's earliest time, which one line with a time far ahead cannot move. */
  readonly time: number;
  rank: number;
}

async function advance<T extends Timed>(source: AsyncIterator<T[]>, rank: number): Promise<Cursor<T>[]> {
  const { done, value: batch } = await source.next();
  return done ? [] : [{ source, batch, rank, time: Math.min(...batch.map(({ time }: T) => time)) }];
}

function byTime(a: Timed, b: Timed): number {
  return a.time - b.time || a.rank - b.rank;
}

/**
 * Yields every item of the sources once, in batches. They are in time order if none is more than `disorderMs` behind an
 * earlier item of its own source; one that is may come late. Of one time, the source that starts first goes first.
 */
export async function* inTimeOrder<T extends Timed>(
  sources: readonly AsyncIterator<T[]>[],
  disorderMs: number,
): AsyncGenerator<T[]> {
  const cursors: Cursor<T>[] = [];
  const held: T[] = [];
  let sortAt = LEAST_HELD;
  try {
    for (const source of sources) cursors.push(...(await advance(source, 0)));
    for (const [rank, cursor] of cursors.sort(byTime).entries()) cursor.rank = rank;
    while (cursors.length > 0) {
      const { source, batch, rank, time } = cursors.sort(byTime)[0];
      for (const item of batch) item.rank = rank;
      held.push(...batch);
      cursors.splice(0, 1, ...(await advance(source, rank)));
      if (held.length < sortAt) continue;
      // No source is further behind than this one, so nothing that is still to come is before the horizon.
      const horizon = time - disorderMs;
      yield held.splice(0, held.sort(byTime).findLastIndex((item) => item.time < horizon) + 1);
      // Growing by a part of what is left keeps the sorting linear overall.
      sortAt = Math.max(LEAST_HELD, held.length * 1.5);
    }
    yield held.sort(byTime);
  } finally {
    await Promise.all(sources.map((source) => source.return?.()));
  }
}
