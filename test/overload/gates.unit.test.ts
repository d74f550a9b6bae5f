import { createHttpLimiter } from 'spillway/http';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Place } from '../../packages/core/src/http/place';
import { Passage } from '../../packages/core/src/http/shedding';
import { Cap } from '../../packages/core/src/overload/cap';
import { Queue } from '../../packages/core/src/overload/queue';
import { Shedder } from '../../packages/core/src/overload/shedder';
import { systemHost } from '../../packages/core/src/support/host';
import { World } from '../strategies/world';

const STAYS = new AbortController().signal;
const ADDRESS = '203.0.113.7';
const ADAPTER = { peer: () => ADDRESS, header() {}, state: (it) => it, signal: (it) => it.signal };

function hostOf(world) {
  return {
    now: () => world.now,
    idleMs: () => 0,
    after: world.after.bind(world),
    endOfTurn: (run) => world.after(0.25, run),
  };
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

/** Sends a request through a gate that admits all, and notes with which key it left. */
function pass(visit, decide) {
  const keys = [];
  const gate = {
    isTiming: true,
    enter: () => ({}),
    leave: (ticket) => keys.push(ticket.key),
  };
  return { keys, result: new Passage(gate, { decide }).enter({ state: {}, ...visit }) };
}

const admission = () => ({ decision: { request: { subject: 'ann' } } });

test.each([
  ['a plain request', 'ann', {}],
  ['a slow upload', undefined, { upload: { complete: false } }],
])('%s leaves the gate with the key %s', async (_, key, signal) => {
  const { keys, result } = pass({ signal: Object.assign(new AbortController().signal, signal) }, admission);
  if (signal.upload) await expect.poll(() => keys).toHaveLength(1);
  result.onStatus(true);
  expect(keys).toEqual([key]);
});

test.each([
  ['HTTP/1', (body) => Object.assign(body, { complete: false })],
  ['HTTP/2', (body) => ({ readableLength: 0, stream: Object.assign(body, { state: { remoteClose: 0 } }) })],
])('a body that waits for the app keeps its place, until it waits for the client: %s', (_, uploadOf) => {
  vi.useFakeTimers();
  vi.spyOn(systemHost, 'endOfTurn').mockImplementation((run) => run());
  onTestFinished(() => [vi.useRealTimers(), vi.restoreAllMocks()]);
  const body = { readableLength: 65_535 };
  const upload = uploadOf(body);
  const { keys } = pass({ signal: Object.assign(new AbortController().signal, { upload }) }, admission);
  vi.advanceTimersByTime(1000);
  expect(keys).toEqual([]);
  body.readableLength = 0;
  vi.advanceTimersByTime(10);
  expect(keys).toEqual([]);
  vi.advanceTimersByTime(10);
  expect(keys).toEqual([undefined]);
});

test('a request that waits for a slow decision leaves the gate untimed, and enters again', async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const [stages, keys] = [[], []];
  vi.spyOn(Shedder.prototype, 'enter').mockImplementation(
    (_priority, _signal, stage) => stages.push(stage) && {},
  );
  vi.spyOn(Shedder.prototype, 'leave').mockImplementation((ticket) => keys.push(ticket.key));
  onTestFinished(() => vi.restoreAllMocks());
  const key = () => new Promise((resolve) => setTimeout(resolve, 300, 'ann'));
  const result = createHttpLimiter({ shed: true, limit: 9, window: '1h', key }, ADAPTER).check({
    signal: STAYS,
  });
  await vi.advanceTimersByTimeAsync(299);
  expect(keys).toHaveLength(1);
  await vi.advanceTimersByTimeAsync(1);
  (await result).onStatus(true);
  expect(stages).toEqual(['new', 'charged']);
  expect(keys).toEqual([undefined, 'ann']);
});

test.each([
  ['admitted', 1, ['new', 'charged'], [undefined, `@${ADDRESS}`]],
  ['refused', 0, ['new'], [undefined]],
])('a request that is %s on a provisional ticket gives it back', async (_, limit, stages, keys) => {
  const enter = vi.spyOn(Shedder.prototype, 'enter').mockImplementation(() => ({}));
  const leave = vi.spyOn(Shedder.prototype, 'leave').mockImplementation(() => {});
  onTestFinished(() => vi.restoreAllMocks());
  enter.mockResolvedValueOnce({ isProvisional: true });
  const result = await createHttpLimiter({ shed: true, limit, window: '1h' }, ADAPTER).check({
    signal: STAYS,
  });
  result.onStatus?.(true);
  expect(enter.mock.calls.map((call) => call[2])).toEqual(stages);
  expect(leave.mock.calls.map(([ticket]) => ticket.key)).toEqual(keys);
});

const HOLDS = { concurrent: 1, maxWait: '1m' };

test.each([
  ['its own', [{ shed: true, ...HOLDS }], ['new', 'new', 'charged']],
  ['a later', [{ shed: true }, HOLDS], ['new', 'new', 'charged']],
  [
    'its own and a later',
    [{ shed: true }, { shed: true, ...HOLDS }],
    ['new', 'hadSlice', 'new', 'hadSlice', 'charged', 'charged'],
  ],
])('a shedder does not time a request that %s middleware holds', async (_, stack, stages) => {
  const [enter, leave] = ['enter', 'leave'].map((method) => vi.spyOn(Shedder.prototype, method));
  onTestFinished(() => vi.restoreAllMocks());
  const middlewares = stack.map((options) => createHttpLimiter(options, ADAPTER));
  async function send() {
    const [request, results] = [{ signal: STAYS }, []];
    for (const http of middlewares) results.push(await http.check(request));
    return results;
  }
  const first = await send();
  expect(leave).not.toHaveBeenCalled();
  const second = send();
  await new Promise((resolve) => leave.mockImplementationOnce(resolve));
  const untimed = stack.filter(({ shed }) => shed).map(() => undefined);
  expect(leave.mock.calls.map(([ticket]) => ticket.key)).toEqual(untimed);
  first.at(-1).onEnd();
  expect((await second).at(-1).refusal).toBeUndefined();
  expect(enter.mock.calls.map((call) => call[2])).toEqual(stages);
  for (const result of await second) result.onStatus?.(true);
  const timed = untimed.map(() => ADDRESS);
  expect(leave.mock.calls.slice(untimed.length).map(([ticket]) => ticket.key?.replace('@', ''))).toEqual(
    timed,
  );
});

test('a charged request whose client leaves the queue is refunded, and is not counted as shed', async () => {
  const enter = vi.spyOn(Shedder.prototype, 'enter');
  onTestFinished(() => enter.mockRestore());
  const limits = { slots: { concurrent: 1 }, rate: { limit: 10, window: '1h' } };
  const http = createHttpLimiter({ shed: true, limits, maxWait: '1m' }, ADAPTER);
  const leaving = new AbortController();
  const first = await http.check({ signal: STAYS });
  const second = http.check({ signal: leaving.signal });
  await expect.poll(() => http.limiter.stats().waiting).toBe(1);
  enter.mockImplementationOnce(async () => leaving.abort());
  first.onEnd();
  expect((await second).refusal).toBeDefined();
  expect((await http.limiter.peek(ADDRESS)).limits).toMatchObject({ slots: { used: 0 }, rate: { used: 1 } });
  expect(http.limiter.stats().shed).toBe(0);
});

test('a request that is shed gets back what an earlier middleware took, and pays again if it is retried', async () => {
  const limits = { slots: { concurrent: 5 }, rate: { limit: 10, window: '1h' } };
  const earlier = createHttpLimiter({ limits }, ADAPTER);
  const cap = createHttpLimiter({ shed: { maxInFlight: 1 } }, ADAPTER);
  const used = async () => Object.values((await earlier.limiter.peek(ADDRESS)).limits).map((it) => it.used);
  const requests = [{ signal: STAYS }, { signal: STAYS }];
  const statuses = [];
  for (const request of requests) {
    await earlier.check(request);
    statuses.push((await cap.check(request)).refusal?.status);
  }
  expect(statuses).toEqual([undefined, 503]);
  expect(await used()).toEqual([1, 1]);
  await earlier.check(requests[1]);
  expect(await used()).toEqual([2, 2]);
});

test('a request that steps in twice at once keeps one ticket', async () => {
  const inside = new Set();
  const enter = async () => [...inside.add({})].at(-1);
  const gate = { isTiming: true, enter, leave: (ticket) => inside.delete(ticket) };
  const place = new Place(gate, { state: {}, signal: STAYS });
  await place.enter();
  place.stepOut();
  await Promise.all([place.stepIn(), place.stepIn()]);
  expect(inside.size).toBe(1);
  place.noteAnswer();
  expect(inside.size).toBe(0);
});

describe("the shedder's queue", () => {
  const waiter = (name, priority) => ({ name, priority, settle: vi.fn() });
  const drain = (queue, now) =>
    Array.from(
      { length: queue.size },
      () => (queue.isChargedNext(now) ? queue.takeCharged(now) : queue.takeUncharged()).name,
    );

  test('sheds no charged request, nor an urgent one for want of their room', () => {
    const queue = new Queue();
    const all = [waiter('a', 0), waiter('b', 0), waiter('low', 0), waiter('urgent', 1), waiter('late', 0)];
    for (const charged of all.slice(0, 2)) queue.addCharged(charged, 0);
    for (const uncharged of all.slice(2)) queue.add(uncharged, 2);
    expect(all.filter(({ settle }) => settle.mock.calls.length > 0)).toEqual([all[2]]);
    expect(drain(queue, 0)).toEqual(['urgent', 'a', 'b', 'late']);
  });

  test('lets only the lowest priority pass its equals', () => {
    const queue = new Queue();
    for (const name of ['old', 'urgent', 'a', 'urgent too', 'b'])
      queue.add(waiter(name, Number(name.startsWith('urgent'))), 10, name !== 'old');
    expect(drain(queue, 0)).toEqual(['urgent', 'urgent too', 'b', 'a', 'old']);
  });

  test.each([
    [9999, ['charged', 'urgent', 'low']],
    [10_000, ['low', 'charged', 'urgent']],
  ])('after %i ms, gives %j', (now, order) => {
    const queue = new Queue();
    queue.addCharged(waiter('low', 0), 0);
    queue.add(waiter('urgent', 1), 10);
    queue.addCharged(waiter('charged', 1), 5000);
    expect(drain(queue, now)).toEqual(order);
  });
});
