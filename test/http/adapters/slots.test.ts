import { once } from 'node:events';
import { request } from 'node:http';
import { expect, test } from 'vitest';
import { until } from '../../support/processes.js';
import { tally, times } from '../support/client.js';
import { latch, withRedis } from '../support/suite.js';

const { onEachStore, onRedis, freeze } = await withRedis();
// A slot that was not released would outlast the test.
const SLOTS = { concurrent: 2, hold: '1h', key: () => 'ann' };

const freeIn = async ({ limiter }) => (await limiter.peek('ann', { limit: 2 })).remaining;
const allFree = (api) => until('the slots to be free', async () => (await freeIn(api)) === 2, 5000);

onEachStore(({ limit, serve, framework }) => {
  test('admits as many at once as a callback says, and frees each slot with its response', async () => {
    const api = limit({ ...SLOTS, concurrent: async () => 2 });
    const held = latch();
    const app = await serve(api, { handler: () => held });
    const answered = [];
    const requests = times(6, async () => answered.push(await app.get()));
    await until('the burst to be decided', () => answered.length + app.handled === 6);
    held.open();
    await Promise.all(requests);
    expect(tally(answered)).toEqual({ 200: 2, 429: 4 });
    await allFree(api);
  });

  test.each(['ends', 'loses its client'])('a slot lasts until its stream %s', async (ending) => {
    const api = limit({ ...SLOTS, countIf: () => false });
    const more = latch();
    async function* chunks() {
      yield Buffer.from('first');
      await more;
    }
    const app = await serve(api, { handler: (view) => view.stream(chunks()) });
    const [response] = await once(
      request({ ...app.target, host: '127.0.0.1', agent: false }).end(),
      'response',
    );
    await once(response, 'data');
    expect(await freeIn(api)).toBe(1);
    if (ending === 'ends') more.open();
    else response.destroy();
    await allFree(api);
  });

  test('a handler that throws frees its slot', async () => {
    const api = limit(SLOTS);
    const app = await serve(api, { handler: () => Promise.reject(new Error('broken')) });
    expect(await app.statuses({})).toEqual([500]);
    await allFree(api);
  });

  test("a later middleware's refusal frees the slot, and does not name it", async () => {
    const api = limit({ ...SLOTS, cost: { api: 2 } });
    const app = await serve([api, limit({ name: 'later', limit: 0, window: '1h' })]);
    const { status, headers } = await app.get();
    expect([status, headers.ratelimit]).toEqual([429, '"api";r=0, "later";r=0;t=3600']);
    await allFree(api);
  });

  test('a response that an outer middleware has replaced frees its slot', async () => {
    const api = limit(SLOTS);
    const [passed, held] = [latch(), latch()];
    const app = await serve([framework.deadline(passed), api], { handler: () => passed.open() ?? held });
    expect(await app.statuses({})).toEqual([504]);
    await app.idle();
    held.open();
    await allFree(api);
  });
});

onRedis(({ limit, serve }) => {
  test('a client that left during the decision holds no slot', async () => {
    const [asked, decided] = [latch(), latch()];
    const api = limit({ ...SLOTS, key: () => asked.open() ?? 'ann', onDecision: decided.open });
    const app = await serve(api, { handler: () => latch() });
    const thaw = freeze();
    const leaving = new AbortController();
    const sent = app.get({}, leaving.signal).catch(() => {});
    await asked;
    leaving.abort();
    await sent;
    await app.idle();
    thaw();
    expect((await decided).decision).toMatchObject({ allowed: true, remaining: 1 });
    await allFree(api);
  });
});
