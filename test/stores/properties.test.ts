import fc from 'fast-check';
import { memoryStore } from 'spillway';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { drained, leftOver } from '../../packages/core/src/algorithms/drain';
import { ALGORITHM_NAMES } from '../../packages/core/src/algorithms/names';
import { startRedis } from '../support/redis.js';
import { run, STORES, take } from './clocked.js';

const YEAR = 366 * 86_400_000;
const START = Date.UTC(2030, 0, 1);
const seed = Number(process.env.SEED ?? 20300101);

/** Whole numbers up to `most`, of every magnitude alike. */
const upTo = (least, most) =>
  fc
    .oneof(
      { weight: 5, arbitrary: fc.integer({ min: 0, max: 1e6 }).map((n) => Math.floor(most ** (n / 1e6))) },
      { weight: 2, arbitrary: fc.integer({ min: least, max: 70 }) },
      { weight: 1, arbitrary: fc.constantFrom(least, most) },
    )
    .map((n) => Math.min(n, most));
const unbiased = fc.noBias;
const part = unbiased(fc.integer({ min: 0, max: 1000 })).map((n) => n / 1000);
const small = fc.oneof(
  fc.constant(0),
  part.map((n) => n / 25),
  part.map((n) => n ** 4 * 1.2),
);
const config = unbiased(fc.record({ limit: upTo(0, 1e12), windowMs: upTo(1, YEAR), burst: fc.option(part) }));
const steps = (fields) =>
  fc.array(fc.record({ wait: small, cost: small, ...fields }), { minLength: 20, maxLength: 70 });

let ids = 0;
function ruleOf(algorithm, { limit, windowMs, burst }, id = `r${++ids}`) {
  const capacity =
    algorithm === 2 && burst !== null && limit > 0
      ? Math.min(1e12, Math.ceil(limit * burst * 3) || 1)
      : limit;
  return { count: { id }, name: id, algorithm, limit, capacity, windowMs, originMs: 0 };
}
const costOf = (rule, step) => Math.max(1, Math.floor(step.cost * rule.capacity));
const pass = (ms) => vi.setSystemTime(Date.now() + Math.floor(ms));

let redis;
let opened;
beforeAll(async () => {
  redis = await startRedis();
  opened = await STORES['ioredis 6'](redis.url);
  vi.useFakeTimers({ toFake: ['Date'] });
});
afterAll(async () => {
  vi.useRealTimers();
  opened.close();
  await redis.stop();
});

const check = (numRuns, ...args) =>
  fc.assert(
    fc.asyncProperty(...args).beforeEach(() => vi.setSystemTime(START + 123)),
    { seed, numRuns },
  );

it('drains exactly, though time × rate is past 2^53', () =>
  check(3000, upTo(0, YEAR), upTo(0, 1e12), upTo(1, YEAR), part, async (time, rate, windowMs, fraction) => {
    const elapsed = time % (3 * windowMs);
    const carry = Math.floor(fraction * (windowMs - 1));
    const total = BigInt(elapsed) * BigInt(rate) + BigInt(carry);
    expect(drained(elapsed, rate, windowMs, carry)).toBe(Number(total / BigInt(windowMs)));
    expect(leftOver(elapsed, rate, windowMs, carry)).toBe(Number(total % BigInt(windowMs)));
  }));

describe.each(ALGORITHM_NAMES.map((name, index) => [name, index]))('%s', (_name, algorithm) => {
  const kinds = fc.constantFrom(
    ...Array(8).fill('take'),
    'look',
    'loan',
    'charge',
    'refund',
    'refund',
    'rare',
  );
  const rare = fc.constantFrom(
    'block',
    'unblock',
    'clear',
    'ban',
    'reset',
    'rule',
    'algorithm',
    'backwards',
    'pair',
  );
  const timeline = unbiased(steps({ kind: kinds, rare, amount: part }));

  it('decides alike in memory, in Redis and in SQLite', () =>
    check(60, config, config, timeline, async (first, second, timeline) => {
      const memory = memoryStore();
      const sqlite = await STORES.SQLite();
      const receipts = [];
      let rule = ruleOf(algorithm, first);
      for (const step of timeline) {
        const kind = step.kind === 'rare' ? step.rare : step.kind;
        const cost = costOf(rule, step);
        const offsetMs = Math.floor(step.amount * rule.windowMs);
        pass(kind === 'backwards' ? -Math.min(offsetMs, 5000) : step.wait * rule.windowMs);
        if (kind === 'rule') rule = ruleOf(rule.algorithm, second, rule.count.id);
        // From here on its refusals bring bans, and its refunds undo them.
        if (kind === 'ban') {
          const ban = {
            after: 1 + (cost % 3),
            durationsMs: [offsetMs + 1, 500],
            rememberMs: 900,
            undoes: true,
          };
          rule = { ...rule, ban: { ...ban, forgive: offsetMs % 2 === 0 } };
        }
        if (kind === 'algorithm') rule = ruleOf((rule.algorithm + 1) % 4, first, rule.count.id);
        const receipt = receipts[Math.floor(step.amount * (receipts.length - 1))];
        const operations = {
          look: [take(rule, cost, 0)],
          loan: [{ ...take(rule, 1, cost), aheadMs: Math.floor(offsetMs / 20) }],
          charge: [{ kind, rule, key: 'k', permits: cost, agoMs: offsetMs, cost: 1 }],
          refund: receipt && [{ kind, rule, key: 'k', permits: cost, receipt }],
          block: [{ kind, rule, key: 'k', forMs: offsetMs }],
          reset: [{ kind, rule, key: 'k' }],
          clear: [{ kind, rule, key: 'k' }],
          unblock: [{ kind, rule, key: 'k' }],
          pair: [
            { ...take(rule, cost, 3), linked: true },
            take(ruleOf(0, second, `${rule.count.id}b`), 1, 3),
          ],
        }[kind] ?? [take(rule, cost), take(rule, 1, 2)];
        const expected = await run(memory, operations);
        expect(await run(opened.store, operations)).toEqual(expected);
        expect(await run(sqlite.store, operations)).toEqual(expected);
        if (expected[0].granted > 0) receipts.push(expected[0]);
      }
    }));

  it.each([
    ['memory', 400, () => memoryStore()],
    ['Redis', 25, () => opened.store],
  ])('refuses just before retryAfterMs and passes at it, in %s', async (_store, numRuns, storeOf) => {
    let refusals = 0;
    await check(numRuns, config, unbiased(steps({})), async (config, timeline) => {
      const store = storeOf();
      const rule = ruleOf(algorithm, config);
      for (const step of timeline) {
        pass((step.wait * rule.windowMs) / 4);
        const request = [take(rule, costOf(rule, step))];
        const [{ granted, retryAfterMs, resetMs }] = await run(store, request);
        if (granted === 1) continue;
        expect(retryAfterMs === Infinity).toBe(request[0].cost > rule.capacity);
        if (retryAfterMs === Infinity) continue;
        expect(retryAfterMs).toBeLessThanOrEqual(resetMs);
        refusals++;
        pass(retryAfterMs - 1);
        expect(await run(store, request)).toMatchObject([{ granted: 0, retryAfterMs: 1 }]);
        pass(1);
        expect(await run(store, request)).toMatchObject([{ granted: 1 }]);
      }
      pass((await run(store, [take(rule, 1, 0)]))[0].resetMs);
      expect(await run(store, [take(rule, 1, 0)])).toMatchObject([{ remaining: rule.capacity }]);
    });
    expect(refusals).toBeGreaterThan(numRuns);
  });
});

describe('the sliding log', () => {
  it('holds no more than the limit in any span of one window, refunds included', () =>
    check(600, config, unbiased(steps({ refund: part })), async (config, timeline) => {
      const store = memoryStore();
      const rule = ruleOf(0, config);
      const hits = [];
      for (const step of timeline) {
        pass(step.wait * rule.windowMs);
        const back = step.refund < 0.2 && hits.splice(Math.floor(step.refund * 5 * hits.length), 1)[0];
        if (back) store.apply({ kind: 'refund', rule, key: 'k', permits: back.cost, receipt: back.receipt });
        const cost = costOf(rule, step);
        const receipt = store.apply(take(rule, cost, 3));
        hits.push({ cost: cost * receipt.granted, receipt });
        const inSpan = hits.filter((hit) => hit.receipt.at > Date.now() - rule.windowMs);
        const used = inSpan.reduce((sum, hit) => sum + hit.cost, 0);
        expect(used).toBeLessThanOrEqual(rule.limit - receipt.remaining);
        if (rule.limit <= 32) expect(used).toBe(rule.limit - receipt.remaining);
      }
    }));

  it.each([
    [5, 1000],
    [33, 1000],
    [100, 1000],
    [10_000, 1000],
    [100, 60_000],
    [1000, 100],
  ])('uses 95 in 100 of a limit of %d in %d ms under steady overload', (limit, windowMs) => {
    for (const overload of [2, 3, 20]) {
      const store = memoryStore();
      const rule = ruleOf(0, { limit, windowMs });
      const stepMs = Math.ceil(windowMs / 1000);
      let granted = 0;
      for (let time = 0, asked = 0; time < 30 * windowMs; time += stepMs) {
        vi.setSystemTime(START + time);
        const count = Math.floor((time * limit * overload) / windowMs) - asked;
        asked += count;
        granted += store.apply(take(rule, 1, count)).granted;
      }
      expect(granted / (30 * limit)).toBeGreaterThanOrEqual(0.95);
    }
  });
});
