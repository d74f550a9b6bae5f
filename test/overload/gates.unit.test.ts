import { expect, test } from 'vitest';
import { withTicket } from '../../packages/core/src/http/shedding';
import { Cap } from '../../packages/core/src/overload/cap';
import { Shedder } from '../../packages/core/src/overload/shedder';
import { World } from '../strategies/world';

const STAYS = new AbortController().signal;

function hostOf(world) {
  return { now: () => world.now, after: world.after.bind(world), endOfTurn: (run) => world.after(0.25, run) };
}

test('at the cap, only a higher priority waits: for the next place, and for half a second', async () => {
  const world = new World();
  const cap = new Cap(hostOf(world), 1);
  const first = cap.enter(0, STAYS);
  expect(cap.enter(0, STAYS)).toBeUndefined();
  const [high, higher, gone] = [cap.enter(1, STAYS), cap.enter(2, STAYS), cap.enter(3, AbortSignal.abort())];
  cap.leave(first);
  expect(await Promise.all([gone, higher])).toEqual([undefined, { priority: 2 }]);
  expect([await world.settle(high), world.now]).toEqual([undefined, 500]);
});

test('a request whose client leaves the queue gets no ticket', async () => {
  const world = new World();
  const shedder = new Shedder(hostOf(world));
  const leaving = new AbortController();
  const entered = [STAYS, STAYS, STAYS, leaving.signal, STAYS].map((signal) => shedder.enter(0, signal));
  leaving.abort();
  expect((await world.settle(Promise.all(entered))).map(Boolean)).toEqual([true, true, true, false, true]);
});

test.each([
  ['a plain request', 'ann', {}, {}],
  ['one that waited for a permit', undefined, { wasHeld: true }, {}],
  ['a slow upload', undefined, {}, { upload: { complete: false } }],
])('%s leaves the gate with the key %s', async (_, key, visit, signal) => {
  const keys = [];
  const gate = { isTiming: true, leave: (ticket) => keys.push(ticket.key) };
  const exchange = Object.assign(new AbortController().signal, signal);
  const result = withTicket(gate, {}, { ...visit, signal: exchange }, 'end', () => ({
    decision: { request: { subject: 'ann' } },
  }));
  if (signal.upload) await expect.poll(() => keys).toHaveLength(1);
  result.onStatus(true);
  expect(keys).toEqual([key]);
});
