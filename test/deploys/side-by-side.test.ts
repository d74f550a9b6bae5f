// One drawn set of options is deployed over another, and both run for a while.
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeOnEachStore } from '../quotas/stores.js';
import { ALGORITHMS, allowed, limiterWith, times } from '../quotas/support.js';

const DAY = 86_400_000;
const WINDOWS_MS = [1000, 50_000, 59_000, 60_000, 3_600_000, DAY, 7 * DAY, 30 * DAY];
const PERIODS_MS = { day: DAY, week: 7 * DAY, month: 31 * DAY };
/** An entry that never refuses, and whose window no other has. */
const BYSTANDER = { limit: 1e9, window: '123ms' };
const SHAPES = [
  (main) => main,
  (main) => ({ limits: { a: main } }),
  (main) => ({ limits: { a: main, b: BYSTANDER } }),
  (main) => ({ limits: { b: main, a: BYSTANDER } }),
  (main) => ({ limits: { c: main, b: BYSTANDER } }),
];
const SWAPPED = 3;

const limit = fc.constantFrom(5, 40, 300);
const span = fc.oneof(
  {
    weight: 3,
    arbitrary: fc.record({
      windowMs: fc.constantFrom(...WINDOWS_MS),
      algorithm: fc.constantFrom(...ALGORITHMS),
    }),
  },
  fc
    .constantFrom(...Object.keys(PERIODS_MS))
    .map((period) => ({ period, windowMs: PERIODS_MS[period], algorithm: 'fixed-window' })),
);
const settings = fc.record({ limit, span, shape: fc.nat(SHAPES.length - 1) });
const step = fc.record({
  isNew: fc.boolean(),
  /** The pause before it, in windows of the old or the new limit. */
  pause: fc.constantFrom(0, 0, 0.01, 0.05, 0.2, 0.45, 0.9),
  pausesByNew: fc.boolean(),
  /** The requests, as a part of the limit. */
  size: fc.constantFrom(0.01, 0.2, 0.5, 1.2),
});
const steps = (maxLength) => fc.array(step, { minLength: 2, maxLength, size: 'max' });
const deploys = fc.noBias(
  fc.record({
    old: settings,
    edit: fc.record({ limit, span, shape: fc.nat(SHAPES.length - 1) }, { requiredKeys: [] }),
    before: steps(5),
    during: steps(20),
    after: steps(8),
  }),
);

/** The earliest time whose permits a limit is sure to count now. */
function countsFrom({ period, windowMs, algorithm }, now) {
  const date = new Date(now);
  if (period === 'month') return Date.UTC(date.getUTCFullYear(), date.getUTCMonth());
  if (period === 'week') return now - (now % DAY) - ((date.getUTCDay() + 6) % 7) * DAY;
  if (algorithm === 'token-bucket') return now;
  return algorithm === 'sliding-log' ? now - windowMs + 1 : now - (now % windowMs);
}

/** The least that a limit must count now, of the admissions that it knows of. A bucket owes one window at most. */
function leastUsed({ limit, span, refill }, known, now) {
  const admissions = [...known].sort((a, b) => a.at - b.at);
  if (span.algorithm !== 'token-bucket')
    return admissions.reduce((sum, { at, permits }) => sum + (at >= countsFrom(span, now) ? permits : 0), 0);
  let [used, time] = [0, 0];
  for (const { at, permits } of [...admissions, { at: now, permits: 0 }]) {
    used = Math.min(limit, Math.max(0, used - ((at - time) * refill) / span.windowMs) + permits);
    time = at;
  }
  return Math.floor(used - 1e-6);
}

describeOnEachStore((open) => {
  test('no count is lost without a word, and no key waits longer than the new limit could ask', async () => {
    const { store, advance } = await open();
    const seen = { runs: 0, ambiguous: 0, heldByOther: 0 };

    async function check({ old, edit, before, during, after }) {
      // With new figures too, a swap of names reads as an edit of the other entry.
      const isSwap = edit.shape !== undefined && [old.shape, edit.shape].includes(SWAPPED);
      fc.pre(!isSwap || !(edit.span || edit.limit));
      const name = `l${seen.runs++}`;
      const start = ({ limit, span, shape }) => {
        const { period, windowMs, algorithm } = span;
        const main = period ? { limit, period } : { limit, window: `${windowMs}ms`, algorithm };
        const limiter = limiterWith({ name, store, stats: false, ...SHAPES[shape](main) });
        return { limit, span, refill: limit, limiter, known: new Set() };
      };
      const sides = [start(old)];
      const admissions = [];

      async function send(side, { pause, pausesByNew, size }) {
        advance(Math.floor(pause * (pausesByNew ? sides.at(-1) : sides[0]).span.windowMs));
        const now = Date.now();
        const decisions = await times(Math.ceil(size * side.limit), () => side.limiter.consume('k'));
        if (sides.some(({ limiter }) => limiter.log.length > 0)) return;
        // What the other side admitted, and still counts, is this side's to count from now on.
        for (const it of admissions) if (it.at >= countsFrom(it.side.span, now)) side.known.add(it);
        const [used, permits] = [leastUsed(side, side.known, now), allowed(decisions)];
        expect(permits).toBeLessThanOrEqual(Math.max(0, side.limit - used));
        const own = [...side.known].filter((it) => it.side === side);
        if (permits < decisions.length && used > leastUsed(side, own, now)) seen.heldByOther++;
        const windows = side.span.algorithm === 'sliding-window' ? 2 : 1;
        expect(decisions.at(-1).retryAfterMs).toBeLessThanOrEqual(windows * side.span.windowMs);
        admissions.push({ at: now, permits, side });
        side.known.add(admissions.at(-1));
      }

      for (const each of before) await send(sides[0], each);
      sides.push(start({ ...old, ...edit }));
      // Two buckets with one window are one bucket, which either may refill.
      if (isDeepStrictEqual(sides[0].span, sides[1].span))
        sides[0].refill = sides[1].refill = Math.max(sides[0].limit, sides[1].limit);
      for (const each of during) await send(sides[Number(each.isNew)], each);
      for (const each of after) await send(sides[1], each);

      const { limiter, span } = sides[1];
      if (limiter.log.length > 0) {
        seen.ambiguous++;
        expect(limiter.log).toEqual([expect.stringContaining('ambiguous')]);
        expect([span.windowMs === old.span.windowMs, (edit.shape ?? old.shape) === old.shape]).toEqual([
          false,
          false,
        ]);
      }
      advance((await limiter.peek('k')).retryAfterMs);
      expect((await limiter.consume('k')).allowed).toBe(true);
      await Promise.all(sides.map((side) => side.limiter.close()));
    }

    const numRuns = Number(process.env.RUNS ?? 150);
    await fc.assert(fc.asyncProperty(deploys, check), { seed: Number(process.env.SEED ?? 25), numRuns });
    expect(seen.heldByOther).toBeGreaterThan(numRuns);
    expect(seen.ambiguous).toSatisfy((count) => count > 0 && count < numRuns / 2);
  }, 600_000);
});
