// A replay's counts against those of a live limiter, which gets the same requests in time order on a faked clock.
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { createLimiter } from 'spillway';
import { afterEach, expect, test, vi } from 'vitest';
import { caddyLine, combinedLine } from './logs.js';
import { report, START, times } from './support.js';

const ALGORITHMS = ['sliding-log', 'sliding-window', 'token-bucket', 'fixed-window'];
const DISORDER_MS = 600_000;

afterEach(() => vi.useRealTimers());

async function live(requests, options) {
  vi.useFakeTimers({ toFake: ['Date'] });
  const limiter = createLimiter({ ...options, stats: false });
  const refused = [];
  for (const { time, address, client } of requests.toSorted((a, b) => a.time - b.time)) {
    vi.setSystemTime(time);
    if (!(await limiter.consume({ address })).allowed) refused.push(client);
  }
  vi.useRealTimers();
  return { refused: refused.length, clientsRefused: new Set(refused).size };
}

function randomFrom(seed) {
  let state = seed;
  return (below) => {
    state = (state * 48_271) % 2_147_483_647;
    return Math.floor((state / 2_147_483_647) * below);
  };
}

/** Each client comes under several addresses that count as one. */
function addressOf(client, random) {
  if (client % 8 === 1) return `2001:db8:${(client >> 3).toString(16)}:${random(256).toString(16)}::1`;
  return `${random(8) === 0 ? '::ffff:' : ''}10.${client >> 16}.${(client >> 8) & 255}.${client & 255}`;
}

const scenario = fc.record({
  seed: fc.integer({ min: 1, max: 2e9 }),
  // A replay sorts the smaller one whole.
  count: fc.constantFrom(2000, 120_000),
  clients: fc.constantFrom(20, 50_000),
  files: fc.integer({ min: 1, max: 4 }),
  isRotated: fc.boolean(),
  isJson: fc.boolean(),
  algorithm: fc.constantFrom(...ALGORITHMS),
  limit: fc.integer({ min: 1, max: 40 }),
  seconds: fc.constantFrom(10, 60, 900),
});

test('the counts are those of a live limiter, however the requests are spread over files', async () => {
  let refusals = 0;
  const property = fc.asyncProperty(scenario, async (drawn) => {
    const { seed, count, clients, files, isRotated, isJson, algorithm, limit, seconds } = drawn;
    const random = randomFrom(seed);
    const spanMs = count * 100;
    const requests = times(count, () => {
      const client = random(1 + random(1 + random(random(2) ? clients : 10)));
      const time = START + (isJson ? random(spanMs) : 1000 * random(spanMs / 1000));
      const loggedAt = time + random(DISORDER_MS);
      return { client, time, loggedAt, address: addressOf(client, random), offset: random(20) - 9 };
    });
    const logs = times(files, () => []);
    for (const [i, request] of requests.toSorted((a, b) => a.loggedAt - b.loggedAt).entries())
      logs[isRotated ? Math.floor((i * files) / count) : random(files)].push(
        (isJson ? caddyLine : combinedLine)(request),
      );
    const [input, ...others] = logs
      .map((lines) => lines.join('\n'))
      .map((text) => (random(2) ? text : gzipSync(text, { level: 1 })));
    const named = Object.fromEntries(others.map((content, i) => [`${random(100)}.${i}.log`, content]));

    const flags = `--algorithm ${algorithm} --limit ${limit}/${seconds}s`;
    const replayed = report(named, `${Object.keys(named).join(' ')} - ${flags}`, { input });
    const expected = await live(requests, { algorithm, limit, window: `${seconds}s` });
    expect(replayed).toMatchObject({
      requests: count,
      clients: new Set(requests.map(({ client }) => client)).size,
      late: 0,
      limits: [expected],
    });
    refusals += expected.refused;
  });
  await fc.assert(property, { seed: 29, numRuns: 12, endOnFailure: true });
  expect(refusals).toBeGreaterThan(10_000);
}, 180_000);

test('no live key is forgotten, though there are more than a memory store keeps by default', () => {
  // 110,000 clients under ten limits are 1,100,000 keys.
  const clients = 110_000;
  const lines = times(2 * clients, (i) => `c${i % clients} - - [14/Mar/2026:12:00:00 +0000] "GET /" 200 1`);
  const { limits } = report({ log: lines }, `log ${'--limit 1/1h '.repeat(10)}`);
  expect(limits).toMatchObject(times(10, () => ({ refused: clients, clientsRefused: clients })));
});

test('a peak is the most requests in any span of one window', () => {
  const random = randomFrom(7);
  const requests = times(3000, () => ({
    time: START + 250 * random(4000),
    address: `10.0.0.${random(1 + random(30))}`,
  }));
  const within = ({ address, time }) =>
    requests.filter((it) => it.address === address && it.time <= time && it.time > time - 60_000).length;
  const expected = {};
  for (const it of requests) expected[it.address] = Math.max(expected[it.address] ?? 0, within(it));

  const [{ top, histogram }] = report({ log: requests.map(caddyLine) }, 'log --top 30').peaks;
  expect(Object.fromEntries(top.map(({ client, peak }) => [client, peak]))).toEqual(expected);
  const peaks: number[] = Object.values(expected);
  expect(histogram.at(-1).above).toBe(0);
  for (const { from, to, clients, above } of histogram) {
    expect(clients).toBe(peaks.filter((peak) => peak >= from && peak <= to).length);
    expect(above).toBe(peaks.filter((peak) => peak > to).length);
  }
});

const steady = (count) =>
  times(count, (i) => combinedLine({ time: START + i * 1000, address: `10.0.0.${i % 50}` }));

test('a line that is too far out of order is counted and left out, until --disorder covers it', () => {
  const log = [...steady(60_000), combinedLine({ time: START, address: '10.9.9.9' })];
  const replayed = report({ log }, 'log');
  expect(replayed).toMatchObject({ requests: 60_000, clients: 50, late: 1 });
  expect(replayed.notes).toEqual([expect.stringMatching(/1 line over 10m out of order.*--disorder/)]);
  expect(report({ log }, 'log --disorder 1d')).toMatchObject({ requests: 60_001, clients: 51, late: 0 });
});

test('one line from the far future makes no other late', () => {
  const log = steady(110_000).with(100, combinedLine({ time: START + 1e10, address: '10.9.9.9' }));
  expect(report({ log }, 'log')).toMatchObject({ requests: 110_000, late: 0 });
});

test('a log that is larger than the heap fits in it', () => {
  const input = steady(400_000).join('\n');
  const rules = 'rules: [{ name: all, key: "header:user-agent", limit: 30, window: 1m }]';
  expect(input.length).toBeGreaterThan(64e6);
  const replayed = report({ rules }, '--limit 1/30d -c rules', {
    input,
    nodeArgs: ['--max-old-space-size=64'],
  });
  expect(replayed).toMatchObject({ requests: 400_000, clients: 50 });
});
