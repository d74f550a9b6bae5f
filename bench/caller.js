// One contender in a process of its own. Each message asks for a round of calls, or for its memory.
import { setTimeout as sleep } from 'node:timers/promises';
import { longTailed, seeded } from '../test/support/traffic.js';
import { CONTENDERS } from './contenders.js';
import { percentile } from './report.js';

const setUp = JSON.parse(process.argv[2]);
const { keys, inFlight, longTail, refusing } = setUp;
const { call, stats } = await CONTENDERS[setUp.library](setUp);

// Joined, so that the text is flat, as it is when it comes from a socket.
const keyOf = (index) => ['user', index].join('-');
const random = seeded(setUp.seed ?? 1);
const names = Array.from({ length: keys }, (_, index) => keyOf(index));
const order = Array.from(
  { length: keys === 1 ? 1 : (setUp.orderLength ?? 2 ** 21) },
  () => names[longTail ? longTailed(random, keys) : Math.floor(random() * keys)],
);
const SAMPLE_EVERY = 61;
let sent = 0;

async function round(durationMs) {
  const latencies = [];
  const [start, sentBefore] = [performance.now(), sent];
  let isOver = false;
  async function caller() {
    while (!isOver) {
      const key = order[sent++ & (order.length - 1)];
      const before = sent % SAMPLE_EVERY === 0 ? performance.now() : 0;
      try {
        await call(key);
      } catch (refusal) {
        if (!refusing || refusal instanceof Error) throw refusal;
      }
      if (before === 0) continue;
      const after = performance.now();
      latencies.push(after - before);
      isOver = after - start > durationMs;
      // A server's event loop turns between requests, and background work depends on that.
      if (latencies.length % 64 === 0) await new Promise(setImmediate);
    }
  }
  await Promise.all(Array.from({ length: inFlight }, caller));
  const perSecond = ((sent - sentBefore) * 1000) / (performance.now() - start);
  // A strategy's reports must not run into the next contender's round.
  if (setUp.strategy && keys > 1) await sleep(1300);
  return { perSecond, p50: percentile(latencies, 0.5), p99: percentile(latencies, 0.99), stats: stats?.() };
}

/** Sends the keys in order, `atOnce` at a time. */
async function inSteps(atOnce, calls) {
  for (const end = sent + calls; sent < end; )
    await Promise.all(Array.from({ length: atOnce }, () => call(names[sent++ % keys])));
  return { stats: stats?.() };
}

/**
 * Sends calls at random times, as a server's requests come, and times each from when it was due. Without `isBusy` it
 * sleeps between them, which leaves the cores to others but sends those of one millisecond together.
 */
async function arrivals(perSecond, durationMs, isBusy) {
  const calls = [];
  const start = performance.now();
  const gapMs = () => (-Math.log(1 - random()) * 1000) / perSecond;
  for (let dueAt = start + gapMs(); dueAt < start + durationMs; dueAt += gapMs()) {
    if (isBusy) await new Promise(setImmediate);
    while (performance.now() < dueAt) await (isBusy ? new Promise(setImmediate) : sleep(1));
    calls.push(call(order[sent++ & (order.length - 1)]).then(() => performance.now() - dueAt));
  }
  return { latencies: await Promise.all(calls), stats: stats?.() };
}

function bytesInUse() {
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** Hits `count` keys that were never seen before, once each. */
async function fill(count) {
  const before = bytesInUse();
  for (const end = sent + count; sent < end; sent++) await call(keyOf(keys + sent));
  const after = bytesInUse();
  return { before, after };
}

process.on('disconnect', () => process.exit());
process.on('message', async ({ fill: count, atOnce, calls, perSecond, isBusy, ms }) => {
  if (count) process.send(await fill(count));
  else if (atOnce) process.send(await inSteps(atOnce, calls));
  else process.send(await (perSecond ? arrivals(perSecond, ms, isBusy) : round(ms)));
});
process.send('ready');
