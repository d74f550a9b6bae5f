import { describe, expect, test } from 'vitest';
import { Shedder } from '../../packages/core/src/overload/shedder';
import { Process } from './process.js';

const computing = (node, ms) => (done) => {
  node.burn(ms);
  done();
};

const after = (node, msOf, handler) => (done) => node.sleep(msOf(), () => handler(done));

function querying(node, size, msOf) {
  const pool = node.pool(size);
  return (done) => pool(msOf(), done);
}

/** Each app's capacity in a second, and its handler. */
const APPS = {
  'a busy CPU': [194, (node) => computing(node, 5)],
  'a busy CPU after an await': [194, (node) => (done) => node.sleep(5, () => computing(node, 5)(done))],
  'a busy CPU between two awaits': [
    194,
    (node) => (done) => node.sleep(5, () => computing(node, 5)(() => node.sleep(5, done))),
  ],
  'a busy CPU after a query': [194, (node) => (done) => node.sleep(20, () => computing(node, 5)(done))],
  'a busy CPU after a long query': [194, (node) => after(node, () => 200, computing(node, 5))],
  'a busy CPU between uneven queries': [
    194,
    (node) => {
      const query = (then) => after(node, () => node.exponential(50), then);
      return query((done) => computing(node, 5)(() => query((answer) => answer())(done)));
    },
  ],
  'a busy CPU between two long queries': [
    194,
    (node) => (done) => node.sleep(100, () => computing(node, 5)(() => node.sleep(100, done))),
  ],
  'a busy CPU on the answers of one socket': [
    194,
    (node) => {
      const query = node.socket();
      return (done) => query(100, () => node.burn(5), done);
    },
  ],
  'a small pool': [50, (node) => querying(node, 5, () => 100)],
  'a pool of slow queries': [50, (node) => querying(node, 10, () => 200)],
  'a pool of two': [20, (node) => querying(node, 2, () => 100)],
  'a pool': [200, (node) => querying(node, 10, () => 50)],
  'a pool of uneven queries': [200, (node) => querying(node, 10, () => node.exponential(50))],
  'a pool beside quick routes': [
    400,
    (node) => {
      const query = querying(node, 10, () => 50);
      return (done) => (node.random() < 0.5 ? done() : query(done));
    },
  ],
};

const RUNS = [
  { seed: 1, keepAlive: true },
  { seed: 2, keepAlive: false },
  { seed: 3, keepAlive: true, isTimers: true, hasStore: true },
];

async function simulate(options, untilMs, offer) {
  const node = new Process(options);
  offer(node);
  await node.serve(new Shedder(node.host), untilMs);
  return node;
}

/** A fifth of the requests sleep for 2 s, or stream for longer. */
function mixed(node, handler) {
  return (done) => {
    const draw = node.random();
    if (draw < 0.2) node.sleep(draw < 0.1 ? 2000 : node.exponential(8000), done);
    else handler(done);
  };
}

function warmingUp(node, handler) {
  let served = 0;
  return (done) => {
    node.burn(served++ === 0 ? 800 : 10 * Math.exp(-served / 30));
    handler(done);
  };
}

describe.each(Object.entries(APPS))('%s', (_, [capacity, handlerOf]) => {
  test.each(RUNS)('stays up at three times its capacity, and stops shedding afterwards: %j', async (run) => {
    const node = await simulate(run, 14_000, (node) => {
      const handler = handlerOf(node);
      node.offer({
        to: 8000,
        perSecond: 3 * capacity,
        isEven: !run.keepAlive,
        urgent: 0.1,
        key: run.keepAlive ? 'a proxy' : undefined,
        handler,
      });
      node.offer({ from: 8000, to: 13_000, perSecond: 0.7 * capacity, handler });
    });
    const { good, urgent, shed } = node.outcome(0, 8000);
    expect(good).toBeGreaterThan(0.75 * 8 * capacity);
    expect(urgent).toBeGreaterThanOrEqual(0.98);
    expect(shed).toBeGreaterThan(8 * capacity);
    expect(node.requests.filter(({ isShed, doneAt }) => isShed && doneAt > 10_000)).toEqual([]);
  });

  test.each(RUNS)('sheds nothing at 70%, from a cold start and through a pause: %j', async (run) => {
    // Timers keep a turn going, and a store's answers wait for its end, so the backlog drains more slowly.
    const to = run.isTimers ? 26_000 : 22_000;
    const node = await simulate(run, to + 3000, (node) => {
      const handler = warmingUp(node, mixed(node, handlerOf(node)));
      node.offer({ to, perSecond: (0.7 * capacity) / 0.8, handler });
      node.sleep(9000, () => node.burn(3000));
    });
    expect(node.outcome().shed).toBe(0);
    expect(node.outcome(to - 1000).good).toBeGreaterThan(0.5 * capacity);
  });
});

test.each([
  ['routes of any length', (node) => node.exponential(5000)],
  ['long polls', (node) => 1000 + 29_000 * node.random()],
  ['a change from quick routes to slow ones', ({ now }) => (now < 5000 ? 5 : 2000)],
])('holds nothing back for %s', async (_, msOf) => {
  const startedAt = [];
  const { requests } = await simulate({}, 41_000, (node) => {
    const handler = (done) => startedAt.push(node.now) && node.sleep(msOf(node), done);
    node.offer({ to: 40_000, perSecond: 100, handler });
  });
  expect(startedAt).toHaveLength(requests.length);
  expect(Math.max(...requests.map(({ at }, i) => startedAt[i] - at))).toBeLessThan(10);
});

test.each([
  ["one client's own queue", 30, 'ann'],
  ['a queue that few requests use', 500, undefined],
])('%s holds nobody else back', async (_, perSecond, key) => {
  const node = await simulate({}, 31_000, (node) => {
    node.offer({ to: 30_000, perSecond, urgent: 1, handler: (done) => node.sleep(2, done) });
    node.offer({ from: 1000, to: 30_000, perSecond: 30, key, handler: querying(node, 1, () => 100) });
  });
  expect(node.outcome()).toMatchObject({ shed: 0, urgent: 1 });
});

test.each([10, 30, 50, 100])(
  "one client's burst on its own lock holds back none of %i others a second",
  async (perSecond) => {
    const node = await simulate({}, 13_000, (node) => {
      node.offer({ to: 12_000, perSecond, handler: (done) => node.sleep(5, done) });
      node.offer({ from: 2500, to: 2600, perSecond: 3000, key: 'ann', handler: querying(node, 1, () => 30) });
    });
    const others = node.requests.filter(({ key }) => key !== 'ann');
    expect(Math.max(...others.map(({ at, doneAt }) => doneAt - at))).toBeLessThan(100);
    expect(node.outcome().shed).toBe(0);
  },
);

test.each([2, 8, 50])('other work of %i ms in each turn of the loop starves no request', async (ms) => {
  const node = await simulate({}, 11_000, (node) => {
    const work = () => computing(node, ms)(() => node.host.endOfTurn(work));
    node.sleep(1, work);
    node.offer({ to: 10_000, perSecond: 500, handler: computing(node, 0.1) });
  });
  expect(node.outcome().good).toBe(node.requests.length);
});

test.each([
  ['for good', 10_000, 0.1, 500],
  ['with short breaks', 300, 0.1, 500],
  ['beside requests that compute', 10_000, 5, 120],
])('a job that fills the loop %s gets no request shed', async (_, jobMs, ms, perSecond) => {
  const node = await simulate({}, 13_000, (node) => {
    const work = (until) =>
      computing(node, 2)(() => node.now < until && node.host.endOfTurn(() => work(until)));
    for (let at = 1000; at < 10_000; at += jobMs + 10) node.sleep(at, () => work(at + jobMs));
    node.offer({ to: 12_000, perSecond, handler: after(node, () => 50, computing(node, ms)) });
  });
  expect(node.outcome().shed).toBe(0);
  expect(node.outcome().good).toBeGreaterThan(0.99 * node.requests.length);
});

test('a job that blocks the loop for 300 ms in every 400 gets no request shed', async () => {
  const node = await simulate({}, 15_000, (node) => {
    const work = () => computing(node, 300)(() => node.now < 12_000 && node.sleep(100, work));
    node.sleep(1000, work);
    node.offer({ to: 12_000, perSecond: 200, handler: after(node, () => 50, computing(node, 0.1)) });
  });
  expect(node.outcome().shed).toBe(0);
});

test.each([1, 2, 3, 4, 5, 6, 7, 8])('a job of uneven blocks gets no request shed: seed %i', async (seed) => {
  const node = await simulate({ seed }, 45_000, (node) => {
    const work = () =>
      computing(node, Math.min(500, node.exponential(150)))(() => node.sleep(node.exponential(600), work));
    node.sleep(5000, work);
    node.offer({ to: 40_000, perSecond: 500, handler: after(node, () => 50, computing(node, 0.1)) });
  });
  expect(node.outcome().shed).toBe(0);
});

test.each([1, 2, 3, 4])('costly requests are paced though cheap ones came first: seed %i', async (seed) => {
  const node = await simulate({ seed }, 16_000, (node) => {
    const query = node.socket();
    node.offer({ to: 14_000, perSecond: 1000, handler: (done) => node.sleep(5, done) });
    const handler = (done) => query(50, () => node.burn(5), done);
    node.offer({ from: 5000, to: 14_000, perSecond: 3 * 194, urgent: 0.1, handler });
  });
  expect(node.outcome(8000).urgent).toBeGreaterThan(0.98);
});

// Behind a store, cheap requests make decisions come further ahead, so costly ones wait longer.
describe.each([
  [{}, 0.75],
  [{ isTimers: true }, 0.75],
  [{ hasStore: true }, 0.25],
])('on a process with %o', (options, share) => {
  test.each([50, 200])('cheap urgent requests do not hide costly ones after a %i ms query', async (ms) => {
    const node = await simulate(options, 12_000, (node) => {
      node.offer({ to: 10_000, perSecond: 200, urgent: 1, key: 'cheap', handler: computing(node, 0.2) });
      const handler = after(node, () => ms, computing(node, 5));
      node.offer({ to: 10_000, perSecond: 400, urgent: 0.1, handler });
    });
    const cheap = node.requests.filter(({ key }) => key === 'cheap');
    expect(node.outcome().urgent).toBeGreaterThan(0.98);
    expect(node.outcome().good - cheap.length).toBeGreaterThan(share * 10 * 180);
  });
});

test('a cold start sheds nothing where nearly all requests are quick and decisions are awaited', async () => {
  const node = await simulate({}, 12_000, (node) => {
    const handler = (done) => computing(node, node.now < 800 ? 3 : 1)(done);
    node.offer({ to: 10_000, perSecond: 600, decisionMs: 30, handler });
    node.offer({ to: 10_000, perSecond: 6, decisionMs: 30, handler: (done) => node.sleep(300, done) });
  });
  expect(node.outcome().shed).toBe(0);
});

test('a request that computes after a very short query is not taken for a cheap one', async () => {
  const node = await simulate({ isTimers: true }, 12_000, (node) => {
    const handler = after(node, () => 1, computing(node, 1));
    node.offer({ to: 10_000, perSecond: 1300, urgent: 0.1, decisionMs: 2, handler });
  });
  expect(node.outcome().urgent).toBeGreaterThan(0.98);
  expect(node.outcome().good).toBeGreaterThan(0.75 * 10 * 850);
});

test('an overload of mostly quick requests is shed where decisions are awaited', async () => {
  const node = await simulate({ seed: 230, isTimers: true }, 17_000, (node) => {
    const load = { to: 10_000, urgent: 0.1, decisionMs: 30 };
    node.offer({ ...load, perSecond: 609, handler: computing(node, 0.05) });
    node.offer({ ...load, perSecond: 68, handler: after(node, () => 20, computing(node, 20)) });
    node.sleep(3000, () => node.burn(400));
  });
  expect(node.outcome().urgent).toBeGreaterThan(0.98);
});

test("blocks that double in a trial are not taken for a job's", async () => {
  const node = await simulate({}, 14_000, (node) => {
    const query = node.socket();
    const handler = (done) => query(300, () => node.burn(5), done);
    node.offer({ from: 3000, to: 12_000, perSecond: 1200, urgent: 0.1, handler });
  });
  expect(node.outcome().urgent).toBeGreaterThan(0.5);
});

test('long polls behind a store are still admitted during a trial', async () => {
  const startedAt = [];
  const { requests } = await simulate({ hasStore: true }, 12_000, (node) => {
    for (const at of [5000, 5400]) node.sleep(at, () => node.burn(120));
    node.offer({ to: 9000, perSecond: 50, isEven: true, handler: () => startedAt.push(node.now) });
  });
  expect(Math.max(...requests.map(({ at }, i) => startedAt[i] - at))).toBeLessThan(200);
});

test('a pace that works is not lifted while the overload lasts', async () => {
  const node = await simulate({ isTimers: true, hasStore: true }, 14_000, (node) => {
    const handler = after(
      node,
      () => 50,
      (done) => computing(node, 5)(() => node.sleep(50, done)),
    );
    node.offer({ to: 12_000, perSecond: 582, urgent: 0.1, handler });
  });
  expect(node.outcome().good).toBeGreaterThan(0.6 * 12 * 194);
});

test.each([100, 300, 900])('one pause of %i ms holds back no request that comes after it', async (ms) => {
  const startedAt = [];
  const { requests } = await simulate({}, 11_000, (node) => {
    node.sleep(7000, () => node.burn(ms));
    const handler = (done) => startedAt.push(node.now) && node.sleep(100, done);
    node.offer({ to: 10_000, perSecond: 100, isEven: true, handler });
  });
  expect(Math.max(...requests.map(({ at }, i) => (at < 7050 + ms ? 0 : startedAt[i] - at)))).toBeLessThan(10);
});

test('sheds none of the backlog of a pause that takes many rounds to read', async () => {
  const node = await simulate({}, 9000, (node) => {
    node.sleep(2000, () => node.burn(1700));
    node.offer({ to: 8000, perSecond: 3000, handler: computing(node, 0.08) });
  });
  expect(node.outcome().shed).toBe(0);
});

test.each([0.7, 0.85])(
  'handlers that compute after a query are hardly held back at a load of %f',
  async (load) => {
    const node = await simulate({}, 13_000, (node) =>
      node.offer({ to: 12_000, perSecond: load * 194, handler: after(node, () => 100, computing(node, 5)) }),
    );
    expect(node.outcome().good).toBe(node.requests.length);
  },
);

test.each([
  ['quick handlers that warm up', 870, 0, 1],
  ['heavy handlers after a query', 49, 100, 20],
])(
  'sheds nothing at 70%% behind a store, from a cold start and through a pause: %s',
  async (_, capacity, waitMs, ms) => {
    for (let seed = 1; seed <= 10; seed++) {
      const node = await simulate({ seed, isTimers: true, hasStore: true }, 25_000, (node) => {
        const work = computing(node, ms);
        node.offer({
          to: waitMs ? 22_000 : 5000,
          perSecond: (0.7 * capacity) / 0.8,
          handler: warmingUp(node, mixed(node, waitMs ? after(node, () => waitMs, work) : work)),
        });
        node.sleep(9000, () => node.burn(3000));
      });
      expect(node.outcome().shed, `seed ${seed}`).toBe(0);
    }
  },
);

test('a runtime that does not tell its idle time still serves urgent requests first', async () => {
  const node = await simulate({}, 9000, (node) => {
    node.host.idleMs = () => 0;
    node.offer({ to: 8000, perSecond: 580, urgent: 0.1, handler: after(node, () => 20, computing(node, 5)) });
  });
  expect(node.outcome()).toMatchObject({
    urgent: 1,
    good: expect.toSatisfy((good) => good > 0.75 * 8 * 194),
  });
});

test('requests that would be answered too late are not served before shedding begins', async () => {
  const { requests } = await simulate({}, 5000, (node) =>
    node.offer({ to: 4000, perSecond: 600, handler: computing(node, 5) }),
  );
  expect(requests.filter(({ at, doneAt, isShed }) => !isShed && doneAt - at > 1000)).toEqual([]);
});

test('a burst that drains is served in order', async () => {
  const { requests } = await simulate({}, 9000, (node) => {
    const handler = computing(node, 5);
    node.offer({ to: 8000, perSecond: 100, isEven: true, handler });
    node.offer({ from: 1000, to: 1100, perSecond: 3000, handler });
  });
  const doneAt = requests.map((it) => it.doneAt);
  expect(doneAt).toEqual(doneAt.toSorted((a, b) => a - b));
});

test.each([1, 2, 3])('a burst on slow and uneven routes is hardly held back: seed %i', async (seed) => {
  const node = await simulate({ seed }, 17_000, (node) => {
    const handler = (done) => node.sleep(200 + 400 * node.random(), done);
    node.offer({ to: 15_000, perSecond: 20, handler });
    node.offer({ from: 10_000, to: 15_000, perSecond: 400, handler });
  });
  expect(node.outcome().good).toBe(node.requests.length);
});

test('finds a pool of slow queries when the overload comes after a calm', async () => {
  const node = await simulate({}, 15_000, (node) => {
    const handler = querying(node, 10, () => 200);
    node.offer({ to: 5000, perSecond: 25, handler });
    node.offer({ from: 5000, to: 13_000, perSecond: 150, urgent: 0.1, handler });
  });
  expect(node.outcome(5000).urgent).toBeGreaterThanOrEqual(0.98);
});

test('lets go of routes that got slower in steps, with no queue behind them', async () => {
  const node = await simulate({}, 23_000, (node) => {
    const handler = (done) => node.sleep([30, 100, 300, 900][Math.floor(node.now / 1000)] ?? 2000, done);
    node.offer({ to: 20_000, perSecond: 100, handler });
  });
  expect(node.outcome(9000).shed).toBe(0);
});

test('finds a pool that was stalled as the overload began', async () => {
  const node = await simulate({}, 26_000, (node) => {
    const handler = querying(node, 10, () => (node.now < 20 ? 1500 : 50));
    node.offer({ to: 25_000, perSecond: 600, urgent: 0.1, handler });
  });
  expect(node.outcome(17_000)).toMatchObject({ urgent: 1, good: expect.toSatisfy((good) => good > 1500) });
});

test('follows a pool that becomes slower, and lets go when it is quick again', async () => {
  const node = await simulate({}, 26_000, (node) => {
    const pool = { free: 10, waiting: [] };
    const next = () => {
      for (; pool.free > 0 && pool.waiting.length > 0; pool.free--) {
        const done = pool.waiting.shift();
        node.sleep(node.now > 3000 && node.now < 18_000 ? 150 : 50, () => [pool.free++, done(), next()]);
      }
    };
    node.offer({
      to: 25_000,
      perSecond: 140,
      urgent: 0.1,
      handler: (done) => [pool.waiting.push(done), next()],
    });
  });
  expect(node.outcome(8000, 18_000)).toMatchObject({
    urgent: 1,
    good: expect.toSatisfy((good) => good > 600),
  });
  expect(node.outcome(19_000).shed).toBe(0);
});

test('a priority of Infinity is never shed, and a middle one only after the lowest', async () => {
  const { requests } = await simulate({}, 9000, (node) => {
    node.offer({ to: 8000, perSecond: 600, handler: computing(node, 5) });
    for (const [i, request] of node.requests.entries()) request.priority = [Infinity, 1, 1, 1][i % 10] ?? -1;
  });
  const servedPart = (priority) => {
    const own = requests.filter((it) => it.priority === priority && it.at > 3000 && it.at < 7000);
    return own.filter(({ isShed }) => !isShed).length / own.length;
  };
  expect(servedPart(Infinity)).toBe(1);
  expect(servedPart(1)).toBeGreaterThan(0.6);
  expect(servedPart(-1)).toBeLessThan(0.01);
});

test.each([
  ['a pool of slow and uneven queries', 50, 0.97, (node) => querying(node, 10, () => node.exponential(200))],
  ['a pool of 400 ms queries', 25, 0.98, (node) => querying(node, 10, () => 400)],
  ['a pool beside quick routes', 400, 0.98, APPS['a pool beside quick routes'][1]],
  ['a busy CPU after a query', 194, 0.98, APPS['a busy CPU after a query'][1]],
])('%s keeps serving urgent requests through a long overload', async (_, capacity, least, handlerOf) => {
  const to = capacity > 100 ? 25_000 : 120_000;
  for (const seed of [1, 2, 3, 4]) {
    const node = await simulate({ seed }, to + 1000, (node) =>
      node.offer({ to, perSecond: 3 * capacity, urgent: 0.1, handler: handlerOf(node) }),
    );
    const { good, urgent } = node.outcome(5000);
    expect(urgent, `seed ${seed}`).toBeGreaterThanOrEqual(least);
    expect(good, `seed ${seed}`).toBeGreaterThan((0.75 * capacity * (to - 5000)) / 1000);
  }
});

test('finds a small pool whose queue grows slowly', async () => {
  const node = await simulate({}, 21_000, (node) => {
    const handler = querying(node, 5, () => 200);
    node.offer({ to: 20_000, perSecond: 32, isEven: true, urgent: 0.1, handler });
  });
  expect(node.outcome().urgent).toBe(1);
});

test.each([1, 2, 3])('finds a busy CPU behind a slow `key` callback: seed %i', async (seed) => {
  const node = await simulate({ seed }, 9000, (node) =>
    node.offer({ to: 8000, perSecond: 580, urgent: 0.1, decisionMs: 30, handler: computing(node, 5) }),
  );
  const { good, urgent } = node.outcome();
  expect(good).toBeGreaterThan(0.75 * 8 * 194);
  expect(urgent).toBeGreaterThanOrEqual(0.98);
});

test('sheds none of a burst that comes after an overload and a silence', async () => {
  const node = await simulate({}, 62_000, (node) => {
    const handler = computing(node, 5);
    node.offer({ to: 5000, perSecond: 600, handler });
    node.offer({ from: 60_000, to: 60_020, perSecond: 6000, handler });
  });
  expect(node.outcome(0, 5000).shed).toBeGreaterThan(0);
  expect(node.outcome(60_000).shed).toBe(0);
});
