// The scripts that decide, on Lua 5.4, against the memory store.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { memoryStore } from 'spillway';
import { redisStore } from 'spillway/redis';
import { expect, onTestFinished, test } from 'vitest';
import { plainRule } from '../../packages/core/src/store/contract';
import { DECIDE, TAKE } from '../../packages/redis/src/scripts.generated';
import { stopClocks } from '../quotas/support.js';
import { run, take } from '../stores/clocked.js';
import { start } from '../support/processes.js';

const DAY = 86_400_000;
const TOKEN_BUCKET = 2;

/** How many batches `take` has applied. */
let taken = 0;

function storeOnLua54() {
  const folder = mkdtempSync(join(tmpdir(), 'spillway-lua-'));
  const files = [DECIDE, TAKE].map(({ sha1, source }) => {
    writeFileSync(join(folder, sha1), source);
    return join(folder, sha1);
  });
  const host = fileURLToPath(new URL('lua54.lua', import.meta.url));
  const lua = start('lua5.4', [host, ...files], { stdio: ['pipe', 'pipe', 'inherit'] });
  onTestFinished(() => lua.stop().then(() => rmSync(folder, { recursive: true })));
  const replies = createInterface({ input: lua.stdout })[Symbol.asyncIterator]();
  const quoted = (word) => `"${Buffer.from(word).toString('hex').replace(/../g, '\\x$&')}"`;
  const list = (words) => `{${words.map(quoted)}}`;
  async function call(_, [sha1, keys, ...words]) {
    const script = sha1 === DECIDE.sha1 ? 1 : 2;
    lua.stdin.write(
      `return ${script}, ${Date.now()}, ${list(words.slice(0, keys))}, ${list(words.slice(keys))}\n`,
    );
    return JSON.parse((await replies.next()).value);
  }
  async function evalshaBuffer(args) {
    const bytes = await call('evalsha', args);
    if (bytes) taken++;
    return bytes && Buffer.from(bytes);
  }
  return redisStore({ isCluster: false, status: 'ready', on() {}, call, evalshaBuffer });
}

test('a bucket of 10^10 in 30 days grants two costs of 4 × 10^9', async () => {
  const advance = stopClocks();
  const store = storeOnLua54();
  const granted = [];
  for (let i = 0; i < 5; i++, advance(10))
    granted.push(
      (await run(store, [take(plainRule('bucket', TOKEN_BUCKET, 1e10, 30 * DAY), 4e9)]))[0].granted,
    );
  expect(granted).toEqual([1, 1, 0, 0, 0]);
});

test('every algorithm gives the outcomes of the memory store, with the largest figures', async () => {
  const advance = stopClocks();
  const stores = [storeOnLua54(), memoryStore()];
  const quota = fc.tuple(fc.nat(3), fc.constantFrom(1e10, 1e12), fc.constantFrom(DAY, 30 * DAY, 366 * DAY));
  const part = fc.constantFrom(0, 0.001, 0.1, 0.4, 1);
  const step = fc.record({
    pause: part,
    cost: part,
    count: fc.constantFrom(1, 3, 1e8, 0),
    isOther: fc.nat(9),
  });
  let ids = 0;
  const check = async (own, other, steps) => {
    const id = `r${ids++}`;
    for (const { pause, cost, count, isOther } of steps) {
      const rule = plainRule(id, ...(isOther === 0 ? other : own));
      const permits = Math.floor(cost * rule.limit);
      const operation =
        count > 0
          ? take(rule, permits, count)
          : { kind: 'charge', rule, key: 'k', permits, agoMs: 0, cost: 1 };
      advance(Math.floor((pause * rule.windowMs) / 8));
      expect(await run(stores[0], [operation])).toEqual(await run(stores[1], [operation]));
    }
  };
  await fc.assert(fc.asyncProperty(quota, quota, fc.array(step, { minLength: 10 }), check), {
    seed: 54,
    numRuns: 150,
  });
  expect(taken).toBeGreaterThan(100);
});
