// The script for plain takes, against the general one. Each has a database of its own, on one injected clock.
import fc from 'fast-check';
import { Redis } from 'ioredis';
import { redisStore } from 'spillway/redis';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { plainRule } from '../../packages/core/src/store/contract';
import { TAKE } from '../../packages/redis/src/scripts.generated';
import { stopClocks } from '../quotas/support.js';
import { ON_OUR_CLOCK, take } from '../stores/clocked.js';
import { interceptCalls } from '../support/ioredis.js';
import { startRedis } from '../support/redis.js';

const server = await startRedis();
afterAll(() => server.stop());

const WINDOW_MS = 64_000;
const KEYS = ['a', 'b', 'c'];
const BAN = { after: 2, durationsMs: [5000], rememberMs: 60_000, forgive: false, undoes: true };
const CALENDAR = { periodAt: (time) => [0, 1].map((n) => (Math.floor(time / 86_400_000) + n) * 86_400_000) };

/** `run` makes a new store for each batch, since one that `take` has turned down leaves it alone for a while. */
function connect(db, usesTake) {
  const client = new Redis(server.url, { db });
  onTestFinished(() => client.disconnect());
  const plain = client.duplicate();
  onTestFinished(() => plain.disconnect());
  const tally = { applied: 0, turnedDown: 0, refusals: 0 };
  interceptCalls(client, async (command, [source, ...rest], send) => {
    if (command === 'evalsha') throw new Error('NOSCRIPT');
    if (source === TAKE.source && !usesTake) return null;
    const reply = await send('eval', [ON_OUR_CLOCK + source, ...rest, `${Date.now()}`]);
    if (source === TAKE.source) tally[reply ? 'applied' : 'turnedDown']++;
    return reply;
  });
  const batchOf = (operations, serial) => ({
    partition: -1,
    operations,
    sender: 'sender',
    serial,
    isProbe: false,
    timeLeftMs: () => 30_000,
    onProgress() {},
  });
  return {
    tally,
    async damage(key) {
      await plain.set(key, 'other');
      await plain.hset('expiries', key, Date.now() + WINDOW_MS);
    },
    run: (...batch) => redisStore(client).run(batchOf(...batch)),
    recall: (...batch) => redisStore(client).recall(batchOf(...batch), batchOf(...batch)),
    /** Every value, the marker too. Redis may keep one for longer than it says, after a write that was undone. */
    async contents() {
      const expiries = await plain.hgetall('expiries');
      const keys = Object.keys(expiries).sort();
      const values = keys.length > 0 ? await plain.mgetBuffer(keys) : [];
      return keys.flatMap((key, i) => {
        const isUsage = values[i]?.[0] === 0xf5;
        if (!isUsage) return key.includes('#sent') ? [[key, values[i]?.toString('hex'), expiries[key]]] : [];
        const expiresAt = values[i].readUIntLE(38, 6);
        expect(Number(expiries[key])).toBeGreaterThanOrEqual(expiresAt);
        return expiresAt > Date.now() ? [[key, values[i].toString('hex')]] : [];
      });
    },
  };
}

const rule = fc
  .record({
    algorithm: fc.nat(3),
    limit: fc.constantFrom(0, 5, 5, 40, 40, 1000, 1000, 1e12),
    kind: fc.constantFrom('plain', 'plain', 'plain', 'ban', 'period', 'burst'),
  })
  .map(({ algorithm, limit, kind }) => ({
    ...plainRule('', kind === 'period' ? 3 : kind === 'burst' ? 2 : algorithm, limit, WINDOW_MS),
    ...{ ban: { ban: BAN }, period: { calendar: CALENDAR }, burst: { capacity: 2 * limit } }[kind],
  }));

const request = fc.record({
  key: fc.constantFrom(...KEYS),
  cost: fc.constantFrom(1, 1, 1, 0, 2, 7),
  count: fc.constantFrom(1, 1, 1, 3),
  limits: fc.constantFrom([0], [0], [1], [0, 1]),
});

const step = fc.record({
  pauseMs: fc.oneof(
    fc.nat(1),
    fc.nat(3000),
    fc.nat(3000),
    fc.nat(WINDOW_MS),
    fc.constantFrom(100, 3 * WINDOW_MS, -900),
  ),
  requests: fc.array(request, { minLength: 1, maxLength: 5 }),
  upset: fc.constantFrom(
    ...Array(50).fill(undefined),
    'block',
    'reset',
    'charge',
    'window',
    'damage',
    'repeat',
    'recall',
  ),
});

test('`take` replies and stores as `decide` does, byte for byte', async () => {
  stopClocks();
  const [lean, general] = [connect(0, true), connect(1, false)];
  const both = async (act) => {
    const [ours, theirs] = await Promise.all([lean, general].map(act));
    expect(ours).toEqual(theirs);
    return ours;
  };

  async function check(given, steps) {
    await server.cli('flushall');
    const rules = given.map((it, i) => ({ ...it, count: { id: `limit${i}` } }));
    let serial = 0;
    for (const { pauseMs, requests, upset } of steps) {
      vi.setSystemTime(Date.now() + pauseMs);
      const { key } = requests[0];
      const other = {
        block: { kind: 'block', forMs: 2000 },
        reset: { kind: 'reset' },
        charge: { kind: 'charge', permits: 9, agoMs: 5000, cost: 1 },
        window: take({ ...rules[0], windowMs: WINDOW_MS / 4, calendar: undefined }, 1),
      }[upset];
      if (other)
        await both(
          (
            (at) => (it) =>
              it.run([{ rule: rules[0], ...other, key }], at)
          )(++serial),
        );
      if (upset === 'damage') await both((it) => it.damage(`spillway:limit0:${key}`));

      const takes = requests.flatMap(({ key, cost, count, limits }) =>
        limits.map((index, i) => ({
          ...take(rules[index], cost, count),
          key,
          linked: i < limits.length - 1,
        })),
      );
      const before = lean.tally.applied;
      serial++;
      const { outcomes } = await both((it) => it.run(takes, serial));
      if (lean.tally.applied > before && outcomes.some((it) => it.retryAfterMs > 0)) lean.tally.refusals++;
      if (upset === 'repeat') expect((await both((it) => it.run(takes, serial))).outcomes).toEqual(outcomes);
      if (upset === 'recall')
        expect((await both((it) => it.recall(takes, serial))).outcomes).toEqual(outcomes);
      await both((it) => it.contents());
    }
  }

  await fc.assert(
    fc.asyncProperty(fc.tuple(rule, rule), fc.array(step, { minLength: 40, maxLength: 40 }), check),
    {
      seed: Number(process.env.SEED ?? 26),
      numRuns: Number(process.env.RUNS ?? 100),
      unbiased: true,
      endOnFailure: true,
    },
  );
  expect(general.tally.applied).toBe(0);
  for (const count of Object.values(lean.tally)) expect(count).toBeGreaterThan(100);
}, 600_000);
