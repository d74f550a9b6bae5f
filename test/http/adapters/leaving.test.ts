// Clients that hang up, and uploads that are given up.
import { AsyncLocalStorage } from 'node:async_hooks';
import { expect, onTestFinished, test, vi } from 'vitest';
import { times } from '../support/client.js';
import { GIVING_UP, HANDLERS, NODE_OF } from '../support/handlers.js';
import { LEAVING, listen, open, requestText, soon, turn } from '../support/raw.js';
import { latch, onEachFramework, withRedis } from '../support/suite.js';

const { onEachStore, onRedis, freeze } = await withRedis();
const HOURLY = { limit: 100, window: '1h' };
const ADDRESS = { address: '127.0.0.1' };
const UPLOAD = requestText({ method: 'POST', body: 'part', length: 1000 });
const key = () => 'ann';

async function serving(listener) {
  const server = await listen(listener);
  onTestFinished(server.stop);
  return server;
}

/** Sends `text`, and gives the status of the answer. */
async function statusOf({ port }, text) {
  const client = await open(port);
  client.write(text);
  await soon('a status', () => client.received.length > 12 || client.closed);
  client.destroy();
  return Number(client.received.slice(9, 12));
}

onEachStore(({ framework, limit, serve, from }) => {
  const handlers = HANDLERS[framework.family];

  test.each(
    Object.keys(GIVING_UP).flatMap((name) =>
      [{ concurrent: 1 }, { ...HOURLY, maxWait: '1s' }, { ...HOURLY, countIf: () => false }].map((it) => [
        name,
        it,
      ]),
    ),
  )('a handler that %s answers 413 under %o', async (name, options) => {
    const api = limit(options);
    const server = await serving(framework.plain([api], async (...args) => handlers[name](...args)));
    for (let i = 0; i < 2; i++) {
      expect(await statusOf(server, UPLOAD)).toBe(413);
      await soon('room', async () => (await api.limiter.peek(ADDRESS)).allowed);
    }
  });

  test('an upload that was given up earlier is still counted by its address', async () => {
    const api = limit({ ...HOURLY, limit: 1, countIf: () => true });
    const giveUp = framework.before(GIVING_UP['stops reading']);
    const server = await serving(
      framework.plain([giveUp, api], async (...args) => handlers.answers(...args)),
    );
    expect(await statusOf(server, UPLOAD)).toBe(200);
    expect([(await api.limiter.peek(ADDRESS)).allowed, api.logged]).toEqual([false, []]);
  });

  /** How many of 50 clients reach a handler that never ends, if each hangs up before the limiter sees it. */
  async function handledOf50(api, how, headers) {
    let passed = 0;
    const slow = framework.before(async ({ socket }) => {
      await soon('the client to leave', () => socket.closed);
      passed++;
    });
    let arrived = 0;
    const count = framework.before(async () => arrived++);
    const app = await serve([count, slow, api], { handler: latch });
    for (let i = 1; i <= 50; i++) {
      const client = await open(app.target.port);
      client.write(requestText({ method: 'POST', headers }));
      await soon('the request', () => arrived === i);
      LEAVING[how](client);
    }
    await soon('the requests to go on', () => passed === 50);
    for (let i = 0; i < 3; i++) await turn().then(() => api.limiter.peek('anyone'));
    return app.handled;
  }

  test.each(Object.keys(LEAVING))(
    'no client gets past deny, a block, a limit or slots by a %s',
    async (how) => {
      const blocked = limit({ ...HOURLY, key });
      await blocked.limiter.block(ADDRESS, '1h');
      const spent = limit(HOURLY);
      await spent.limiter.charge(ADDRESS, 100);
      const unlisted = (...args) => args.at(-1).address !== '127.0.0.1';
      const others = [
        { deny: '127.0.0.1', key },
        { limit: 0, key, skip: unlisted },
      ].map((it) => limit({ ...HOURLY, ...it }));
      for (const api of [blocked, spent, ...others]) {
        expect(await handledOf50(api, how)).toBe(0);
        expect(api.logged).toEqual([]);
      }
      expect(await handledOf50(limit({ concurrent: 3, key }), how)).toBe(0);
    },
  );

  test('a client that hangs up reaches its handler if its address is not needed, or is in a header', async () => {
    const keyed = limit({ ...HOURLY, key });
    await keyed.limiter.block('bob', '1h');
    expect(await handledOf50(keyed, 'close')).toBe(50);
    const proxied = limit({ ...HOURLY, trustProxy: 1, deny: '198.51.100.1' });
    expect(await handledOf50(proxied, 'close', { 'X-Forwarded-For': '192.0.2.1' })).toBe(50);
    expect(await handledOf50(limit({ ...HOURLY, deny: '127.0.0.1', shadow: true }), 'close')).toBe(50);
  });

  test.each([
    ['a slot', { concurrent: 1, hold: '1h' }, 429],
    ['a place under shed', { ...HOURLY, shed: { maxInFlight: 1 } }, 503],
  ])('%s outlasts a client that left, until the handler is done', async (_, options, refusal) => {
    const exported = latch();
    const app = await serve(limit(options), { handler: () => exported });
    const client = await open(app.target.port);
    client.write(requestText({}));
    await soon('the handler', () => app.handled === 1);
    client.destroy();
    await app.idle();
    for (let i = 0; i < 7; i++) expect(await statusOf(app.target, requestText({}))).toBe(refusal);
    exported.open();
    await soon('room', async () => (await app.get()).status === 200);
    expect(app.handled).toBe(2);
  });

  test("onDecision runs in each request's own async context", async () => {
    const context = new AsyncLocalStorage();
    const heard = [];
    const onDecision = (event) => heard.push([event.key, context.getStore()]);
    let arrived = 0;
    const id = from((request) => request.header('x-id'));
    for (const maxWait of [undefined, '1m']) {
      const together = latch();
      const api = limit({
        ...HOURLY,
        maxWait,
        onDecision,
        key: (...args) => together.then(() => id(...args)),
      });
      const enter = framework.around((run) => context.run(`${arrived++}`, run, api));
      const app = await serve(enter);
      const responses = [];
      for (const _ of times(6, () => 0)) {
        const index = arrived;
        responses.push(app.get({ 'x-id': index }));
        await soon('the request', () => arrived > index);
      }
      together.open();
      await Promise.all(responses);
    }
    expect(heard).toEqual(times(12, (i) => [`${i}`, `${i}`]));
  });
});

onEachFramework(({ framework, limit, serve }) => {
  test.each([
    ['a slot', { concurrent: 1, hold: '1m' }, 60_000],
    ['a place under shed', { ...HOURLY, shed: { maxInFlight: 1 } }, 10_000],
  ])(
    '%s is freed in the end, though the handler never answers a client that left',
    async (_, options, holdMs) => {
      vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
      onTestFinished(() => vi.useRealTimers());
      let hasLeft = false;
      const watch = framework.before(async (_req, res) => res.once('close', () => (hasLeft = true)));
      const app = await serve([watch, limit(options)], {
        handler: () => (app.handled === 1 ? latch() : 200),
      });
      const client = await open(app.target.port);
      client.write(requestText({}));
      await soon('the handler', () => app.handled === 1);
      client.destroy();
      await soon('the server to notice', () => hasLeft);
      await vi.advanceTimersByTimeAsync(holdMs - 1);
      expect((await app.get()).status).not.toBe(200);
      await vi.advanceTimersByTimeAsync(1);
      expect((await app.get()).status).toBe(200);
    },
  );
});

onRedis(({ framework, limit }) => {
  test('an upload that fails to spool while the store is asked gets its 413', async () => {
    const api = limit(HOURLY);
    await api.limiter.block('bob', '1h');
    const failed = latch();
    const spool = framework.before(async (req) => {
      void turn().then(() => GIVING_UP['fails to spool'](req).then(failed.open));
    });
    const handler = async (...args) => {
      const { res } = NODE_OF[framework.family](...args);
      res.writeHead(413).end();
      return latch();
    };
    const server = await serving(framework.plain([spool, api], handler));
    const thaw = freeze();
    const status = statusOf(server, UPLOAD);
    await failed;
    thaw();
    expect(await status).toBe(413);
  });
});
