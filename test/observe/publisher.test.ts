// When a limiter publishes and what it says, on an injected clock.
import { hostname } from 'node:os';
import { expect, test } from 'vitest';
import { Publisher } from '../../packages/core/src/stats/publisher';
import { Recorder } from '../../packages/core/src/stats/recorder';

const ALLOWED = { allowed: true, degraded: false };
const REFUSED = { allowed: false, degraded: false };

function setUp() {
  let now = 1_000_000;
  const host = { builtin: process.getBuiltinModule, now: () => now, wallTime: () => now, newId: () => 'one' };
  const recorder = new Recorder(host, { size: 0 });
  const publisher = new Publisher(
    { name: 'api', strategy: 'exact' },
    { shadow: false, keepMs: 0 },
    recorder,
    host,
  );
  const beat = (closed = false) => {
    now += 2000;
    return JSON.parse(publisher.publication(closed, 2000)?.summary ?? 'null');
  };
  return { recorder, beat };
}

test('it publishes at first, while busy, once more, and when it closes', () => {
  const { recorder, beat } = setUp();
  expect(beat()).toMatchObject({ hostname: hostname(), pid: process.pid, everyMs: 2000 });
  recorder.recordDecision('ann', ALLOWED);
  expect(beat().recent).toMatchObject({ ms: 2000, allowed: 1 });
  expect(beat().recent).toMatchObject({ allowed: 0 });
  expect(beat()).toBeNull();
  expect(beat(true)).toMatchObject({ closed: true, stats: { allowed: 1 } });
});

test('a limiter that closes before its first beat publishes only if it was used', () => {
  expect(setUp().beat(true)).toBeNull();
  const { recorder, beat } = setUp();
  recorder.recordDecision('ann', ALLOWED);
  expect(beat(true)).toMatchObject({ closed: true });
});

test('recent keys are those since the summary before, and a quiet refused one is among them', () => {
  const { recorder, beat } = setUp();
  for (let i = 0; i < 100; i++) recorder.recordDecision(`busy-${i % 10}`, ALLOWED);
  recorder.recordDecision('quiet', REFUSED);
  expect(beat().recent.keys).toContainEqual({ key: 'quiet', count: 1, refused: 1 });
  recorder.recordDecision('busy-7', ALLOWED);
  recorder.recordDecision('busy-7', REFUSED);
  expect(beat().recent.keys).toEqual([{ key: 'busy-7', count: 2, refused: 1 }]);
});

test('an outage is dated from the start of the silence, counts once, and is published until it ends', () => {
  const { recorder, beat } = setUp();
  recorder.recordOutage(false);
  recorder.recordOutage(true, 750);
  recorder.recordOutage(true);
  for (let i = 0; i < 3; i++) expect(beat().outages).toEqual([{ from: 999_250 }]);
  recorder.recordOutage(false);
  expect(beat().outages).toEqual([{ from: 999_250, to: 1_006_000 }]);
  expect(beat()).toBeNull();
});
