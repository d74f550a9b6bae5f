import { connect } from 'node:net';
import { expect, test } from 'vitest';
import { until } from '../../support/processes.js';
import { remainingOfPassed, tally, times } from '../support/client.js';
import { latch, withRedis } from '../support/suite.js';

const { onEachStore } = await withRedis();
const SHED = { limit: 100, window: '1h', shed: { maxInFlight: 3 } };

onEachStore(({ limit, serve, header }) => {
  /** An app whose handler holds each request until `release()`, or throws if asked to. */
  async function holding(middlewares) {
    let held = latch();
    const app = await serve(middlewares, {
      handler: (request) => (request.header('x-throw') ? Promise.reject(new Error('broken')) : held),
    });
    app.release = () => {
      held.open();
      held = latch();
    };
    /** Sends 8 requests at once, and releases them when each is either shed or in the handler. */
    app.burst = async () => {
      const before = app.handled;
      const answered = [];
      const requests = times(8, async () => answered.push(await app.get()));
      await until('the burst to be decided', () => answered.length + app.handled - before === 8);
      app.release();
      await Promise.all(requests);
      return answered;
    };
    return app;
  }

  test.each([
    ['', undefined],
    [', behind an async key', async () => 'ann'],
  ])('answers 503 above maxInFlight, and charges those nothing%s', async (_, key) => {
    const app = await holding(limit({ ...SHED, key }));
    const responses = await app.burst();
    expect(tally(responses)).toEqual({ 200: 3, 503: 5 });
    expect(responses[0].headers).toMatchObject({
      'retry-after': '1',
      'content-type': 'application/problem+json',
    });
    expect(remainingOfPassed(await app.burst())).toEqual([96, 95, 94]);
  });

  test("keeps an earlier middleware's headers on a 503", async () => {
    const app = await holding([limit({ name: 'outer', limit: 50, window: '1h' }), limit(SHED)]);
    const [shed] = await app.burst();
    expect(shed).toMatchObject({ status: 503, headers: { 'ratelimit-policy': '"outer";q=50;w=3600' } });
  });

  test('frees the place of a request that was refused, or failed', async () => {
    const cost = (...args) => Number(header('x-cost')(...args) ?? 1);
    const app = await holding(limit({ ...SHED, cost }));
    expect(await app.statuses({ 'x-cost': 101 }, { 'x-cost': 'bad' }, { 'x-throw': 'yes' })).toEqual([
      429, 500, 500,
    ]);
    expect(tally(await app.burst())).toEqual({ 200: 3, 503: 5 });
  });

  test('frees the places of requests that were pipelined on a connection that dropped', async () => {
    const app = await holding(limit(SHED));
    const socket = connect(app.target.port, '127.0.0.1');
    socket.write('GET / HTTP/1.1\r\nHost: localhost\r\n\r\n'.repeat(3));
    await until('the requests to arrive', () => app.handled === 3);
    socket.destroy();
    await app.idle();
    app.release();
    expect(tally(await app.burst())).toEqual({ 200: 3, 503: 5 });
  });
});
