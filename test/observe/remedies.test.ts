// The command that `key show` offers must be for the customer who was looked up, and harm no other.
import { Redis } from 'ioredis';
import { createHttpLimiter } from 'spillway/http';
import { redisStore } from 'spillway/redis';
import { expect, onTestFinished, test } from 'vitest';
import { until } from '../support/processes.js';
import { startRedis } from '../support/redis.js';
import { limiterOn, spillway, stopAfterwards } from './support.js';

const HOURLY = { limit: 1, window: '1h' };
const several = (limits) => ({ limit: undefined, window: undefined, limits });

async function setUp() {
  const { url } = stopAfterwards(await startRedis());
  const showWhen = (text, key) =>
    until(`show to say ${text}`, async () => {
      const { stdout } = await spillway(['key', 'show', key, '--redis', url]);
      return stdout.includes(text) && stdout;
    });
  return { url, showWhen };
}

test("a user's own refusal comes before that of a member of an organisation with the same id", async () => {
  const { url, showWhen } = await setUp();
  const api = limiterOn(
    url,
    several({ user: HOURLY, org: { ...HOURLY, limit: 99, key: (id) => (id === 7 ? 42 : 1) } }),
  );
  for (const id of [42, 42, 7, 7]) await api.consume(id);
  await showWhen('Last refused', '7');
  expect(await showWhen('Last refused', '42')).toContain('key override api 42 --limit 2');
});

test("an organisation's own refusal comes before a later one of a member", async () => {
  const { url, showWhen } = await setUp();
  const api = limiterOn(url, several({ user: HOURLY, org: { ...HOURLY, limit: 5, key: () => 'acme' } }));
  await api.consume('ann', { cost: { org: 9 } });
  for (const _ of [1, 2]) await api.consume('bob');
  await showWhen('Last refused', 'bob');
  expect(await showWhen('Last refused', 'acme')).toMatch(/by org on acme, .* The caller was ann\./);
});

test("an override for a shared count goes on the caller, where it hides nobody else's", async () => {
  const { url, showWhen } = await setUp();
  const api = limiterOn(url, several({ team: { ...HOURLY, key: () => 'red' } }));
  for (const _ of [1, 2]) await api.consume('ann');
  expect(await showWhen('Last refused', 'ann')).toContain('key override api ann --limit 2');
});

test('nothing is offered for a limiter in shadow mode', async () => {
  const { url, showWhen } = await setUp();
  await limiterOn(url, { ...HOURLY, shadow: true }).consume('ann');
  expect(await showWhen('shadow mode', 'ann')).not.toContain('To let it in');
});

test('nor for a customer who has moved to a larger plan', async () => {
  const { url, showWhen } = await setUp();
  const client = new Redis(url);
  let plan = 1;
  const http = createHttpLimiter({
    name: 'api',
    store: redisStore(client),
    key: () => 'ann',
    limit: () => plan,
    window: '1d',
  });
  onTestFinished(() => http.limiter.close().then(() => client.disconnect()));
  const send = () => http.check({ headers: {}, socket: { remoteAddress: '192.0.2.1' } });
  for (const _ of [1, 2]) await send();
  expect(await showWhen('To let it in', 'ann')).toContain('even after a change of plan');
  plan = 1000;
  await send();
  expect(await showWhen('seems to have been raised', 'ann')).not.toContain('To let it in');
});
