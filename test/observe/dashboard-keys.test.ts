// From a key on the page to the act. Copied commands are run by a real shell.
import { Redis } from 'ioredis';
import { createLimiter } from 'spillway';
import { redisStore } from 'spillway/redis';
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from 'vitest';
import { until } from '../support/processes.js';
import { startRedis } from '../support/redis.js';
import { copyAsShown, copy as copyFrom, openDashboard, paste, startBrowser } from './browser.js';
import { quiet, stopAfterwards, topWhen } from './support.js';

const SECRET = 'key_0123456789abcdefghijklmnopqrstuv';
const NAME = "it's $api";
/** Each key, after the text that finds it on the page. */
const KEYS = [
  ['key_0123', SECRET],
  ['$(echo', `$(echo) '"\`x\`;*`],
  ['--for', '--for'],
  ['\\u{a}', 'a\nb\x1b '],
  ['\\@ann', '@ann'],
  ['abcd…wxyz', 'abcd…wxyz'],
  ['@2001', { address: '2001:db8::1' }],
  ['#', 'x'.repeat(200)],
];

let redis;
let redisUrl;
let client;
let limiter;
let plans;
let browser;
let dashboard;
let page;

beforeAll(async () => {
  const users = ['--user', 'ops', 'on', '>hunter2', '~*', '+@all'];
  [redis, browser] = await Promise.all([startRedis(users), startBrowser()]);
  redisUrl = `${redis.url.replace('//', '//ops:hunter2@')}/3`;
  client = new Redis(redisUrl);
  const common = { store: redisStore(client, { prefix: 'shop' }), timeout: '5s', logger: quiet };
  const rule = { limit: 5, window: '1h' };
  limiter = createLimiter({ name: NAME, ...rule, ...common });
  plans = createLimiter({ name: 'plans', limits: { burst: rule, daily: rule }, ...common });
  for (let i = 0; i < 4; i++)
    await Promise.all([...KEYS.map(([, key]) => limiter.consume(key)), plans.consume('acct-7')]);
  const args = ['--redis', redisUrl, '--prefix', 'shop'];
  await topWhen('every key', args, ({ totals }) => totals.allowed === 4 * (KEYS.length + 1));
  dashboard = await openDashboard(browser, args);
  page = dashboard.page;
});
afterEach(() => page.keyboard.press('Escape'));
afterAll(async () => {
  await Promise.all([dashboard.stop(), limiter.close({ maxWait: '0s' }), plans.close({ maxWait: '0s' })]);
  client.disconnect();
  await Promise.all([browser.close(), redis.stop()]);
});

const choose = (hasText, on = page) => on.locator('#hot-keys button', { hasText }).press('Enter');

const copy = (what, on = page) => copyFrom(on, what);
const run = (command, REDIS_URL = redisUrl) => paste(command, { REDIS_URL });

test('a key reaches the page in full only when it is asked for, and leaves with the dialog', async () => {
  await choose('key_0123');
  expect(await page.content()).not.toContain(SECRET);
  expect(JSON.stringify(await dashboard.data())).not.toMatch(/456789abcdefg|hunter2/);
  expect(dashboard.requests.filter(({ pathname }) => pathname === '/key')).toEqual([]);

  expect(await copy('key')).toBe(SECRET);
  expect(await page.content()).not.toContain(SECRET);
  await page.getByRole('button', { name: 'Reveal' }).click();
  await page.locator('#key-text', { hasText: SECRET }).waitFor();

  await page.keyboard.press('Escape');
  await expect.poll(() => page.content()).not.toContain(SECRET);
  expect(await page.innerText(':focus')).toContain('key_0123');
});

test.each(KEYS)('the copied command blocks the key shown as %s', async (label, key) => {
  await choose(label);
  const command = await copy('command');
  expect(command).not.toContain('hunter2');
  expect((await limiter.peek(key)).allowed, 'the page itself changes nothing').toBe(true);
  await run(command);
  expect((await limiter.peek(key)).allowed).toBe(false);
});

test.each(KEYS)('the command as it is shown lets in the key shown as %s', async (label, key) => {
  await limiter.block(key, '1h');
  await choose(label);
  await paste(await copyAsShown(page), { REDIS_URL: redisUrl });
  expect((await limiter.peek(key)).allowed).toBe(true);
});

test.each(['❤️', '@ann', 'a\nb\x1b '])('Copy key gives %j itself', async (key) => {
  await plans.block(key, '1h');
  await dashboard.lookUp(
    key.replace(/\p{Cc}/gu, (it) => `\\u{${it.charCodeAt(0).toString(16)}}`),
    'plans',
  );
  expect(await copy('key')).toBe(key);
  await plans.unblock(key);
});

test('a long key that is on no list shows no command until it is revealed', async () => {
  const key = `${SECRET}-unlisted`;
  await dashboard.lookUp(key, 'plans');
  await page.locator('#command-text', { hasText: 'Reveal the key' }).waitFor();
  await page.getByRole('button', { name: 'Reveal' }).click();
  await run(await copyAsShown(page));
  expect((await plans.peek(key)).allowed).toBe(false);
  await plans.unblock(key);
});

test('an open dialog follows the key, and never turns to blocking it', async () => {
  await plans.block('eve', '1h');
  await dashboard.lookUp('eve');
  await page.locator('#key-usage', { hasText: 'blocked for' }).waitFor();
  await plans.unblock('eve');
  await page.getByText('Nothing is known to refuse this key.').waitFor();
  expect(await page.innerText('#key-usage')).not.toContain('blocked');
  expect(await page.getByRole('button', { name: 'Copy command' }).isDisabled()).toBe(true);
});

test('a reset can be of one entry of limits', async () => {
  await choose('acct-7');
  await page.getByLabel('Reset', { exact: true }).check();
  await page.getByLabel('Entry of limits').selectOption('daily');
  await run(await copy('command'));
  expect((await plans.peek('acct-7')).limits).toMatchObject({
    burst: { remaining: 1 },
    daily: { remaining: 5 },
  });
});

test('an override names its entry, its limit and its time, and is not copied with a wrong one', async () => {
  await choose('acct-7');
  await page.getByLabel('Override', { exact: true }).check();
  await page.getByLabel('Entry of limits').selectOption('daily');
  await page.getByLabel('New limit').fill('900');
  await page.getByLabel('For', { exact: true }).fill('soon');
  await page.getByRole('button', { name: 'Copy command' }).click();
  expect(await page.locator('input:invalid:focus').inputValue()).toBe('soon');
  await page.getByLabel('For', { exact: true }).fill('30d');
  const command = await copy('command');
  expect(command).toBe(
    'npx spillway key override plans acct-7 --limit 900 --for 30d --part daily --prefix shop',
  );
  await run(command);
  await until('the override', async () => (await plans.peek('acct-7')).limits.daily.limit === 900);
  expect(await page.innerText('#command-note')).toContain('set REDIS_URL');
  expect(dashboard.complaints).toEqual([]);
});

test('an override is listed, and the command that its row offers removes it', async () => {
  await plans.override('acct-8', { limit: { burst: Infinity }, for: '3d' });
  const row = page.locator('#overrides tr', { hasText: 'acct-8' });
  expect(await row.innerText()).toMatch(/plans\s+burst\s+unlimited\s+3 d/);
  await row.getByRole('button').click();
  await page.locator('#key-usage', { hasText: 'overridden to unlimited' }).waitFor();
  await page.getByLabel('Remove override').check();
  await run(await copy('command'));
  await row.waitFor({ state: 'detached' });
  await until('the removal', async () => (await plans.peek('acct-8')).limits.burst.limit === 5);
});

test('a block is listed in short, and the command that its row offers lifts it', async () => {
  const key = `${SECRET}-2`;
  await plans.block(key, '3h');
  const row = page.locator('#blocks tr', { hasText: 'uv-2' });
  expect(await row.innerText()).toMatch(/plans\s+block\s+3 h/);
  await row.getByRole('button').click();
  await page.locator('#key-usage', { hasText: 'blocked for' }).waitFor();
  expect((await page.content()) + JSON.stringify(await dashboard.data())).not.toContain(SECRET);
  await run(await copy('command'));
  await row.waitFor({ state: 'detached' });
  expect((await plans.peek(key)).allowed).toBe(true);
});

test('a ban and the slots in use are shown', async () => {
  const limits = { rate: { limit: 1, window: '1h', ban: { for: '3h' } }, open: { concurrent: 5 } };
  const store = redisStore(client, { prefix: 'shop' });
  const streams = createLimiter({ name: 'streams', limits, store, timeout: '5s' });
  onTestFinished(() => streams.close());
  for (const key of ['kim', 'lee', 'lee']) await streams.consume(key);
  await page.locator('#slots tr', { hasText: /streamsopen21$/ }).waitFor();
  await page.locator('#blocks tr', { hasText: 'leestreams/rateban3 h' }).getByRole('button').click();
  await page.locator('#key-usage', { hasText: /banned for.*1 slot in use/ }).waitFor();
});

test('a key that is on no list can be looked up, and a wrong limiter is named', async () => {
  const key = 'a?b&c=<i>';
  await plans.charge(key, { daily: 2 });
  await page.getByLabel('The key to look up').fill(key);
  await page.getByLabel("The limiter's name", { exact: true }).fill('plan');
  await page.keyboard.press('Enter');
  await page.getByText(`The limiter "plan" is not published. The limiters are: ${NAME}, plans`).waitFor();
  await page.getByLabel("The limiter's name", { exact: true }).fill('plans');
  await page.keyboard.press('Enter');
  await page.locator('#key-usage', { hasText: /5 left, nothing used.*burst.*3 left.*daily/ }).waitFor();
  expect(await copy('key')).toBe(key);
});

test('a URL without a login goes into the command, with its database', async () => {
  const open = stopAfterwards(
    await openDashboard(browser, ['--redis', `${redis.url}/3`, '--prefix', 'shop']),
  );
  await choose('key_0123', open.page);
  await open.page.getByLabel('Unblock', { exact: true }).check();
  expect(await run(await copy('command', open.page), '')).toContain('is not blocked');
});

test('when the command has ended, old figures are marked, and a copy fails in words', async () => {
  await choose('key_0123');
  await page.locator('#key-usage', { hasText: '1 left' }).waitFor();
  expect(await page.innerText('#decisions .u-legend')).toContain('now');
  await dashboard.server.stop();
  await page.locator('#key-stale', { hasText: /figures are old, from \d\d:.*not answering/ }).waitFor();
  for (const legend of await page.locator('.u-legend').allInnerTexts())
    expect(legend).toMatch(/^as of \d\d:/);
  await page.getByRole('button', { name: 'Copy key' }).click();
  await page.getByText('no longer has this key').waitFor();
});
