// Two properties over what clients and handlers do. SPILLWAY_TEST_SEED and SPILLWAY_TEST_RUNS try other cases.
import { randomUUID } from 'node:crypto';
import fc from 'fast-check';
import { Redis } from 'ioredis';
import { redisStore } from 'spillway/redis';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { startProxy } from '../../support/proxy.js';
import { startRedis } from '../../support/redis.js';
import { GIVING_UP, HANDLERS } from '../support/handlers.js';
import { LEAVING, soon, turn } from '../support/raw.js';
import { play } from '../support/scenes.js';
import { latch, onEachFramework } from '../support/suite.js';

const { SPILLWAY_TEST_SEED = 1, SPILLWAY_TEST_RUNS = 100 } = process.env;
const RUNS = { seed: Number(SPILLWAY_TEST_SEED), numRuns: Number(SPILLWAY_TEST_RUNS) };
const MOST_AT_ONCE = 3;
const KEY = 'ann';
const ADDRESS = { address: '127.0.0.1' };

const redis = await startRedis();
const proxy = await startProxy(redis.port);
const client = new Redis(proxy.url);
afterAll(async () => {
  client.disconnect();
  await proxy.stop();
  await redis.stop();
});

const STORES = {
  memory: () => ({}),
  Redis: () => ({ store: redisStore(client, { prefix: randomUUID() }), timeout: '30s' }),
};

/** What these do to a connection would reach the other requests on it, at a moment that no scene fixes. */
const ENDS_CONNECTION = /destroys|throws after|stops reading|fails to spool/;

function scenes(family) {
  const names = Object.keys(HANDLERS[family]);
  // @hono/node-server closes the connection after it has answered 500 for a missing response.
  const endsConnection = (name) =>
    ENDS_CONNECTION.test(name) || (name === 'returns nothing' && ['hono', 'fetch'].includes(family));
  const request = (handlers, stalls) =>
    fc.record({
      handler: fc.constantFrom(...handlers),
      method: fc.constantFrom('GET', 'HEAD', 'POST'),
      stalls,
    });
  const leaves = (...stages) =>
    fc.option(fc.record({ how: fc.constantFrom(...Object.keys(LEAVING)), at: fc.constantFrom(...stages) }), {
      freq: 2,
    });
  const wraps = fc.constantFrom(undefined, 'before', 'after');
  const early = ['before', 'unnoticed', 'deciding', 'handling'];
  const alone = (handlers, ...stages) =>
    fc.record({
      requests: fc.tuple(request(handlers, fc.boolean())),
      order: fc.constant([0]),
      wraps,
      leaves: leaves(...stages),
    });
  const pipelined = fc.record({
    requests: fc.array(
      request(
        names.filter((name) => !endsConnection(name)),
        fc.constant(false),
      ),
      {
        minLength: MOST_AT_ONCE,
        maxLength: MOST_AT_ONCE,
      },
    ),
    order: fc.shuffledSubarray([0, 1, 2], { minLength: MOST_AT_ONCE }),
    leaves: leaves(...early),
    wraps,
  });
  const any = fc.oneof(
    { arbitrary: alone(names, ...early), weight: 4 },
    { arbitrary: pipelined, weight: 2 },
    alone(Object.keys(GIVING_UP), ...early),
    alone(
      names.filter((name) => /stream/.test(name)),
      'streaming',
    ).filter(({ requests }) => requests[0].method !== 'HEAD'),
  );
  // Express answers an error only once the upload is over.
  return any.filter(
    ({ requests: [{ handler, stalls }] }) => !(family === 'express' && stalls && handler === 'throws'),
  );
}

const VERDICTS = {
  yes: () => true,
  no: () => false,
  'a late yes': () => turn().then(() => true),
  'a late no': turn,
};
const verdict = fc.option(fc.constantFrom(...Object.keys(VERDICTS)), { freq: 2 });
const choices = fc.record({
  countIf: verdict,
  resetIf: verdict,
  concurrent: fc.boolean(),
  maxWait: fc.boolean(),
  shed: fc.boolean(),
  byAddress: fc.boolean(),
  obstacle: fc.constantFrom('a callback', 'the store', 'a queue'),
  beside: fc.constantFrom(undefined, 'a limiter', 'a shadow'),
  isFrozenHost: fc.boolean(),
});

/** A limiter with these choices, as `play` wants it. */
function limitingFor(framework, storeOptions, chosen, more) {
  const { countIf, resetIf, concurrent, maxWait, shed, byAddress, obstacle, beside } = chosen;
  let gate;
  const logged = [];
  const make = (options) =>
    framework.rateLimit({
      name: 'api',
      logger: { warn: (line) => logged.push(line), error: (line) => logged.push(line) },
      ...storeOptions(),
      key: () => (gate ? gate.then(() => key) : key),
      limits: {
        rate: { limit: 100, window: '1h' },
        // A slot that was not freed would outlast the test.
        ...(concurrent && { slots: { concurrent: MOST_AT_ONCE, hold: '1h' } }),
      },
      countIf: VERDICTS[countIf],
      resetIf: VERDICTS[resetIf],
      maxWait: maxWait ? '1m' : undefined,
      shed: shed ? { maxInFlight: MOST_AT_ONCE } : undefined,
      ...options,
    });
  const key = byAddress ? undefined : KEY;
  const own = make(more);
  const middlewares = [own, ...(beside ? [make({ name: 'other', shadow: beside === 'a shadow' })] : [])];
  const counted = key ?? ADDRESS;
  const limiting = {
    middlewares,
    logged,
    counted,
    limiter: own.limiter,
    async obstruct() {
      if (obstacle === 'the store') {
        proxy.stall('replies');
        return proxy.resume;
      }
      if (obstacle === 'a queue' && concurrent && maxWait && !limiting.refuses) {
        const all = await own.limiter.consume(counted, { cost: { slots: MOST_AT_ONCE } });
        return () => own.limiter.release(all);
      }
      gate = latch();
      return gate.open;
    },
    /** A peek is answered after all that was asked before it. */
    async settled() {
      for (const { limiter } of middlewares) await turn().then(() => limiter.peek(counted));
      await turn();
    },
    close: () => Promise.all(middlewares.map(({ limiter }) => limiter.close({ maxWait: '0s' }))),
  };
  vi.stubEnv('AWS_LAMBDA_FUNCTION_NAME', chosen.isFrozenHost ? 'test' : undefined);
  return limiting;
}

const FULL_LOAD = {
  requests: Array(MOST_AT_ONCE).fill({ handler: 'answers', method: 'GET' }),
  order: [0, 1, 2],
};

/** Each makes a limiter that would refuse any client that waited. */
const BARRIERS = {
  deny: { options: { deny: '127.0.0.0/8' } },
  'a block on the address': { raise: ({ limiter }) => limiter.block(ADDRESS, '1h') },
  'a block on the key': { raise: ({ limiter, counted }) => limiter.block(counted, '1h') },
  'a spent limit': { raise: ({ limiter, counted }) => limiter.charge(counted, { rate: 100 }) },
  'full slots': {
    chosen: { concurrent: true, maxWait: false },
    raise: ({ limiter, counted }) => limiter.consume(counted, { cost: { slots: MOST_AT_ONCE } }),
  },
};

/** Runs a property, and fails it if the process has warned, as Node does of too many listeners. */
async function check(property) {
  const warnings = [];
  const onWarning = (warning) => warnings.push(warning);
  process.on('warning', onWarning);
  // The servers log the errors that the handlers throw on purpose.
  const silenced = ['error', 'info'].map((level) => vi.spyOn(console, level).mockImplementation(() => {}));
  onTestFinished(() => {
    process.off('warning', onWarning);
    for (const spy of silenced) spy.mockRestore();
    vi.unstubAllEnvs();
  });
  await fc.assert(property, { ...RUNS, endOnFailure: true });
  expect(warnings).toEqual([]);
}

onEachFramework(({ framework }) => {
  describe.each(Object.entries(STORES))('%s', { timeout: 600_000 }, (_, storeOptions) => {
    test('a client gets what it would have got with no limiter, and nothing stays held', () =>
      check(
        fc.asyncProperty(scenes(framework.family), choices, async (scene, chosen) => {
          const limiting = limitingFor(framework, storeOptions, chosen);
          try {
            const [bare, limited] = [await play(framework, scene), await play(framework, scene, limiting)];
            expect(limited.received).toBe(bare.received);
            if (!scene.leaves) expect(limited.handled).toBe(scene.requests.length);
            for (const { limiter } of chosen.concurrent ? limiting.middlewares : []) {
              const free = async () => (await limiter.peek(limiting.counted)).limits.slots.remaining;
              await soon('every slot to be free', async () => (await free()) === MOST_AT_ONCE);
            }
            // This needs every place under `shed`.
            expect((await play(framework, FULL_LOAD, limiting)).handled).toBe(MOST_AT_ONCE);
            expect(limiting.logged).toEqual([]);
          } finally {
            await limiting.close();
          }
        }),
      ));

    test('a client that leaves gets no further than one that waits', () =>
      check(
        fc.asyncProperty(
          scenes(framework.family),
          choices,
          fc.constantFrom(...Object.keys(BARRIERS)),
          async (scene, chosen, barrier) => {
            const { options, raise, chosen: needed } = BARRIERS[barrier];
            const limiting = limitingFor(framework, storeOptions, { ...chosen, ...needed }, options);
            limiting.refuses = true;
            try {
              await raise?.(limiting);
              const { handled, received } = await play(framework, scene, limiting);
              expect(handled).toBe(0);
              if (!scene.leaves) expect(received).toMatch(/^\nHTTP\/1.1 (403|429) /);
            } finally {
              await limiting.close();
            }
          },
        ),
      ));
  });
});
