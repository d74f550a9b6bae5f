import { createLimiter, exact, lease, split, sync, tiered } from 'spillway';
import { createHttpLimiter } from 'spillway/http';
import { describe, expect, test } from 'vitest';
import { lookAt } from '../../packages/core/src/store/contract';
import { World } from '../strategies/world';

const quiet = { warn() {}, error() {} };
const MONTH = { limit: 1000, period: 'month' };
const FEBRUARY = Date.UTC(2030, 1, 1);

function fleetOf(options) {
  const world = new World();
  const warnings = [];
  const onThreshold = options.thresholds && ((event) => warnings.push(event));
  const fleet = [0, 1, 2].map(() => world.limiter({ ...MONTH, logger: quiet, onThreshold, ...options }));
  /** Each instance makes so many calls, 5 ms apart. */
  async function spend(calls) {
    const decisions = [];
    for (let i = 0; i < calls; i++, await world.run(5))
      for (const each of fleet) decisions.push(each.consume('k'));
    const made = await world.settle(Promise.all(decisions));
    await world.run(3000);
    return made;
  }
  return { world, fleet, warnings, spend, peek: () => world.settle(fleet[0].peek('k')) };
}

describe.each([exact, lease, sync, tiered].map((make) => make()))('under $name', (strategy) => {
  test('three instances that cross 80% together warn once, and not before', async () => {
    const { warnings, spend } = fleetOf({ strategy, thresholds: [0.8] });
    await spend(266);
    expect(warnings).toEqual([]);
    await spend(1);
    expect(warnings).toMatchObject([{ threshold: 0.8 }]);
    await spend(100);
    expect(warnings).toHaveLength(1);
  });

  test('a call that another limit refuses brings no warning', async () => {
    const limits = {
      month: { ...MONTH, limit: 10, thresholds: [0.8] },
      tokens: { limit: 5000, window: '1m', thresholds: [1] },
    };
    const world = new World();
    const warnings = [];
    const api = world.limiter({ strategy, limits, onThreshold: (event) => warnings.push(event) });
    await world.settle(api.consume('k', { cost: { tokens: 4900 } }));
    expect((await world.settle(api.consume('k', { cost: { month: 8, tokens: 4000 } }))).allowed).toBe(false);
    await world.run(3000);
    expect(warnings).toEqual([]);
  });

  test('a peek that follows the crossing loses no warning', async () => {
    const { world, fleet, warnings, spend, peek } = fleetOf({ strategy, soft: true, thresholds: [0.8] });
    await spend(1);
    await world.settle(fleet[0].consume('k', { cost: 900 }));
    await peek();
    await world.run(3000);
    expect(warnings).toHaveLength(1);
  });

  test('a soft limit admits all, and the store has all of the overage', async () => {
    const { spend, peek } = fleetOf({ strategy, soft: true });
    const decisions = await spend(500);
    expect(decisions.filter(({ allowed, resetsAt }) => !allowed || resetsAt !== FEBRUARY)).toEqual([]);
    // Some strategies hear of the others' counts a second late.
    expect(decisions.at(-1).used).toBeGreaterThan(800);
    expect(Math.max(...decisions.map(({ used }) => used))).toBeLessThanOrEqual(1500);
    expect(await peek()).toMatchObject({ used: 1500, remaining: 0, limit: 1000 });
  });
});

test.each([exact, lease, sync, tiered, split].map((make) => make()))(
  'under $name, each refusal has a reason',
  async (strategy) => {
    const { world, fleet, spend } = fleetOf({ strategy });
    const decisions = await spend(400);
    const kinds = new Set(
      decisions.map(({ allowed, reason, resetsAt, used }) => [allowed, reason, resetsAt, used > 0].join()),
    );
    expect([...kinds]).toEqual([`true,,${FEBRUARY},true`, `false,limit,${FEBRUARY},true`]);
    await world.settle(fleet[0].block('other', '1h'));
    await world.run(3000);
    expect(await world.settle(fleet[1].consume('other'))).toMatchObject({ reason: 'block', used: 0 });
  },
);

describe('in an outage', () => {
  test.each(['estimate', 'local', 'split', 'allow', 'deny'])(
    'under %s, a soft limit counts on, and warns once the store is back',
    async (onStoreFailure) => {
      const { world, warnings, spend, peek } = fleetOf({ onStoreFailure, soft: true, thresholds: [1] });
      await spend(1);
      world.isDown = true;
      expect((await spend(400)).every(({ allowed, degraded }) => allowed && degraded)).toBe(true);
      world.isDown = false;
      await world.run(5000);
      expect([warnings.length, (await peek()).used]).toEqual([1, 1203]);
    },
  );

  test('a warning whose claim fails comes when the store is back, with no further request', async () => {
    const { world, fleet, warnings, spend } = fleetOf({ thresholds: [0.8] });
    await spend(1);
    const crossing = fleet[0].consume('k', { cost: 900 });
    while (world.memory.apply(lookAt({ rule: fleet[0].limits[0].fixed, key: 'k' })).used < 900)
      await world.run(0.25);
    world.isDown = true;
    await world.settle(crossing);
    await world.run(3000);
    expect(warnings).toEqual([]);
    world.isDown = false;
    await world.run(5000);
    expect(warnings).toMatchObject([{ used: 903 }]);
  });

  test('a soft limit remembers what was used', async () => {
    const { world, fleet } = fleetOf({ soft: true });
    await world.settle(fleet[0].consume('k', { cost: 900 }));
    world.isDown = true;
    expect(await world.settle(fleet[0].consume('k'))).toMatchObject({
      degraded: true,
      used: 901,
      remaining: 99,
    });
  });

  test('the reason is the outage only for a key that may be within its limit', async () => {
    const { world, fleet, spend } = fleetOf({ limit: 900 });
    const denying = world.limiter({ ...MONTH, name: 'other', logger: quiet, onStoreFailure: 'deny' });
    await spend(1);
    await world.settle(fleet[0].consume('spent', { cost: 900 }));
    world.isDown = true;
    const asked = [fleet[0].consume('k', { cost: 600 }), fleet[0].consume('spent'), denying.consume('k')];
    expect((await world.settle(Promise.all(asked))).map(({ reason }) => reason)).toEqual([
      'outage',
      'limit',
      'outage',
    ]);
  });
});

test('a peek does not warn, a hook that fails changes nothing, and clear() forgets the warnings', async () => {
  const [logged, heard] = [[], []];
  const onThreshold = async ({ used }) => Promise.reject(new Error(`no mail ${heard.push(used)}`));
  const api = createLimiter({
    ...MONTH,
    thresholds: [0.5],
    onThreshold,
    logger: { ...quiet, warn: (line) => logged.push(line) },
  });
  await api.consume('k', { cost: 400 });
  await api.peek('k', { limit: 500 });
  expect((await api.consume('k', { cost: 100 })).allowed).toBe(true);
  await api.clear();
  await api.consume('k', { cost: 600 });
  expect([heard, logged]).toEqual([[500, 600], [expect.stringContaining('onThreshold failed: no mail 1')]]);
});

test('a soft limit has no headers, since clients stop when nothing remains', () => {
  const http = createHttpLimiter({
    limits: { month: { ...MONTH, soft: true }, second: { limit: 5000, window: '1s' } },
  });
  const headers = new Map();
  http
    .check({ headers: {}, socket: { remoteAddress: '192.0.2.1' } })
    .writeHeaders({ setHeader: headers.set.bind(headers) });
  expect([headers.get('RateLimit-Policy'), headers.get('X-RateLimit-Limit')]).toEqual([
    '"second";q=5000;w=1',
    '5000',
  ]);
});

const onThreshold = () => {};
test.each([
  [{ thresholds: [80], onThreshold }, 'each of thresholds must be a number from 0.001 to 1; received 80'],
  [{ thresholds: 0.8, onThreshold }, 'thresholds must be a list'],
  [{ thresholds: [0.8] }, 'thresholds needs onThreshold'],
  [{ onThreshold }, 'onThreshold needs a limit that has thresholds'],
  [{ soft: 'yes' }, 'soft must be one of true, false'],
  [{ soft: true, ban: { after: 1, for: '1h' } }, 'ban cannot stand beside soft'],
  [{ soft: true, strategy: split({ instances: 2 }) }, 'soft cannot work under split()'],
  [
    { thresholds: [1], onThreshold, strategy: split({ instances: 2 }) },
    'thresholds cannot work under split()',
  ],
  [
    { limit: undefined, period: undefined, concurrent: 1, thresholds: [1], onThreshold },
    'thresholds cannot stand beside concurrent',
  ],
])('refuses %j', (options, message) => {
  expect(() => createLimiter({ ...MONTH, ...options })).toThrow(message);
});
