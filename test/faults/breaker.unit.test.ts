// The deadline and the breaker, on a fake clock.
import { describe, expect, test } from 'vitest';
import { createLimiterOn } from '../../packages/core/src/limiter/limiter';
import { MemoryStore } from '../../packages/core/src/store/memory';
import { keysOf, settlesAtOnce } from './rig.js';

/** A limiter on a store that behaves as `world.mode` says: 'healthy', 'silent' or 'failing'. */
function newWorld({ isolated = false, ...options } = {}) {
  const timers = new Set();
  const memory = new MemoryStore(() => Math.floor(world.now));
  const after = (delayMs, run, background) => {
    const timer = { at: world.now + delayMs, run, background };
    timers.add(timer);
    return () => timers.delete(timer);
  };
  const world = {
    now: 0,
    mode: 'healthy',
    timers,
    batches: [],
    held: [],
    log: [],
    async advance(durationMs) {
      for (const end = world.now + durationMs; ; ) {
        for (let i = 0; i < 40; i++) await undefined;
        const [next] = [...timers].filter(({ at }) => at <= end).sort((a, b) => a.at - b.at);
        world.now = Math.max(world.now, next?.at ?? end);
        if (!next) return;
        timers.delete(next);
        next.run();
      }
    },
    /** Resolves with the decision, and how long it took. */
    async timed(key) {
      const start = world.now;
      const pending = world.limiter.consume(key).then((decision) => [decision.degraded, world.now - start]);
      for (await world.advance(0); !(await settlesAtOnce(pending)); ) await world.advance(1);
      return pending;
    },
  };
  const run = (batch) => {
    world.batches.push(batch);
    const apply = () => ({
      outcomes: batch.operations.map((operation) => memory.apply(operation)),
      version: 0,
    });
    if (world.mode === 'failing') return Promise.reject(new Error('broken'));
    if (world.mode === 'healthy') return Promise.resolve(apply());
    return new Promise((resolve) => world.held.push(() => resolve(apply())));
  };
  const host = {
    isolated,
    now: () => world.now,
    wallTime: () => Math.floor(world.now),
    after,
    endOfTurn: (work) => (isolated ? work() : after(0, work)),
    newId: () => `${world.batches.length}`,
  };
  const note = (line) => world.log.push(line);
  world.limiter = createLimiterOn(host, {
    ...{ name: 'api', limit: 10, window: '1h', stats: false, ...options },
    store: {
      shared: true,
      heartbeatMs: 1000,
      partitionOf: () => 0,
      run,
      recall: async () => undefined,
      swapAliases: async (swaps) => swaps.map(({ from }) => from),
      announce: async (presences) => presences.map(() => ({ rank: 0, size: 1 })),
      exchange: async ({ cursors }) => ({ epoch: 1, version: 0, now: 0, cursors, controls: [], priors: [] }),
    },
    logger: { warn: note, error: note },
  });
  return world;
}

describe('the deadline', () => {
  test.each([1000, 10, 5000])('is %i ms for the first request, and nothing for the next', async (ms) => {
    const world = newWorld({ timeout: `${ms}ms` });
    world.mode = 'silent';
    expect([await world.timed('a'), await world.timed('b')]).toEqual([
      [true, ms],
      [true, 0],
    ]);
  });

  test('ends the wait of a whole backlog, most of which was never sent', async () => {
    const world = newWorld();
    world.mode = 'silent';
    const times = Promise.all(keysOf(10_000).map((key) => world.limiter.consume(key).then(() => world.now)));
    await world.advance(1000);
    expect(new Set(await times)).toEqual(new Set([1000]));
    const sent = world.batches.filter(({ isProbe }) => !isProbe);
    const { length } = sent.flatMap(({ operations }) => operations);
    // The last batch to leave takes those in flight past their cap.
    expect(length).toBeGreaterThanOrEqual(2048);
    expect(length).toBeLessThan(2048 + 128);
  });

  test('does not count a stall of the process', async () => {
    const world = newWorld();
    world.mode = 'silent';
    const pending = world.limiter.consume('a');
    await world.advance(990);
    world.now += 5000;
    await world.advance(10);
    world.held[0]();
    expect((await pending).degraded).toBe(false);
  });

  test('comes in the end to a process that stalls in every turn', async () => {
    const world = newWorld();
    world.mode = 'silent';
    const pending = world.limiter.consume('a');
    for (let turn = 0; turn < 100; turn++) {
      world.now += 200;
      await world.advance(0);
    }
    expect([await settlesAtOnce(pending), (await pending).degraded]).toEqual([true, true]);
  });
});

describe('the breaker', () => {
  test.each(['silent', 'failing'])(
    'closes within a timeout and a quarter of a second when a %s store is back',
    async (mode) => {
      for (let outageMs = 0; outageMs < 2000; outageMs += 130) {
        const world = newWorld();
        world.mode = mode;
        await world.timed('a');
        await world.advance(outageMs);
        world.mode = 'healthy';
        await world.advance(1250);
        expect([await world.timed('a'), world.log.length]).toEqual([[false, 0], 2]);
      }
    },
  );

  test('waits for one probe at a time, which carries no request', async () => {
    const world = newWorld({ timeout: '2s' });
    world.mode = 'silent';
    await world.timed('a');
    for (const key of keysOf(100)) {
      expect(await world.timed(key)).toEqual([true, 0]);
      await world.advance(100);
      expect(world.batches.filter((batch) => batch.timeLeftMs() > 0).length).toBeLessThanOrEqual(1);
    }
    const asked = world.batches.map(({ operations }) => operations.map(({ count }) => count));
    expect(asked).toEqual([[1], [0], [0], [0], [0], [0]]);
  });

  test("adds ever fewer probes to the client's queue in a long silence, and still closes at once", async () => {
    const world = newWorld();
    world.mode = 'silent';
    await world.timed('a');
    await world.advance(3 * 3_600_000);
    const queued = world.held.length;
    expect(queued).toBeLessThan(400);
    await world.advance(600_000);
    expect(world.held.length - queued).toBeLessThanOrEqual(10);
    world.mode = 'healthy';
    for (const answer of world.held) answer();
    await world.advance(250);
    expect([await world.timed('a'), world.log.length]).toEqual([[false, 0], 2]);
  });

  test('is not opened again by a batch from before it closed', async () => {
    const world = newWorld();
    world.mode = 'silent';
    void world.limiter.consume('a');
    await world.advance(950);
    const straggler = world.limiter.consume('b');
    await world.advance(0);
    world.mode = 'healthy';
    await world.advance(1000);
    expect([(await straggler).degraded, world.log.length]).toEqual([true, 2]);
  });

  test('is not closed by an answer that comes too late', async () => {
    const world = newWorld();
    world.mode = 'silent';
    await world.timed('a');
    for (let i = 0; i < 10; i++) {
      await world.advance(3000);
      world.held.shift()();
    }
    expect(world.log).toHaveLength(1);
  });

  test('keeps no process alive between probes, and leaves no timer after close()', async () => {
    const world = newWorld();
    world.mode = 'failing';
    await world.timed('a');
    await world.advance(1000);
    expect([...world.timers].map(({ background }) => background)).toEqual([true, true]);
    await Promise.all([world.limiter.close(), world.advance(0)]);
    expect(world.timers.size).toBe(0);
  });

  test('lets one request a second be the probe, on a host without timers', async () => {
    const world = newWorld({ isolated: true });
    world.mode = 'failing';
    for (let i = 0; i < 50; i++) {
      await world.timed('a');
      await world.advance(100);
    }
    expect([world.batches.length, world.timers.size]).toEqual([6, 0]);
    world.mode = 'healthy';
    await world.advance(1000);
    expect([await world.timed('a'), world.log.length]).toEqual([[false, 0], 2]);
  });
});
