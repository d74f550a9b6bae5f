// Prints the heap in use after each of several rounds of keys that were never seen before.
import { createLimiter, memoryStore } from 'spillway';

// Each round is slow enough, on this clock, for every key to reach the sketches.
let now = 0;
performance.now = () => (now += 0.1);

const limiter = createLimiter({ limit: 0, window: '1m', store: memoryStore({ maxKeys: 100 }) });
const heaps = [];
for (let key = 0; heaps.length < 5; ) {
  for (const end = key + 200_000; key < end; key++) await limiter.consume(`client-${key}`);
  globalThis.gc();
  heaps.push(process.memoryUsage().heapUsed);
}
console.log(JSON.stringify({ heaps, refused: limiter.stats().refused }));
