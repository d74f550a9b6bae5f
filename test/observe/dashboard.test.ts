import { request } from 'node:http';
import { Redis } from 'ioredis';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { freePort } from '../support/processes.js';
import { startRedis } from '../support/redis.js';
import { openDashboard, startBrowser } from './browser.js';
import { FRESH, publish, spillway, stopAfterwards } from './support.js';

const MARKUP = '<img src=x>';
const SECRET = 'key_0123456789abcdefghijklmnopqrstuv';

let redis;
let client;
let dashboard;
let url;
let browser;
let page;

beforeAll(async () => {
  redis = await startRedis(['--requirepass', 'hunter2']);
  const redisUrl = redis.url.replace('//', '//:hunter2@');
  client = new Redis(redisUrl).on('error', () => {});
  browser = await startBrowser();
  dashboard = await openDashboard(browser, ['--redis', redisUrl]);
  ({ url, page } = dashboard);
});
afterAll(async () => {
  client.disconnect();
  await dashboard.stop();
  await Promise.all([browser.close(), redis.stop()]);
});

function ask(path, options = {}) {
  return new Promise((resolve, reject) => {
    request(url, { path, ...options }, (response) => resolve(response.resume()))
      .on('error', reject)
      .end();
  });
}

test('an empty Redis: it says what a limiter needs', async () => {
  await dashboard.status('No limiters');
  expect(await page.innerText('#notices')).toMatch(/No limiter has published.*a Redis store/);
  expect(await page.locator('canvas').count()).toBe(4);
});

test('busy: figures, charts and spans, with keys as plain text and secrets kept on the server', async () => {
  const keys = {
    [MARKUP]: [9000, 100],
    [SECRET]: [500],
    '\x1b[31m\u202e': [400],
    '@2001:db8:aaaa:bb00::/56': [300],
  };
  const now = Date.now();
  const outages = [{ from: now - 30_000, to: now - 10_000 }];
  await publish(client, 'spillway', { ageMs: FRESH, keys, outages, limiter: '<b>api</b>' });
  await dashboard.status('Live');
  expect(await page.locator('#figures b').allInnerTexts()).toEqual(['100', '10', '0', '25', '4', '1']);
  expect(await page.locator('#hot-keys code').allInnerTexts()).toEqual([
    MARKUP,
    'key_0123…stuv~1d1d',
    '\\u{1b}[31m\\u{202e}',
    '@2001:db8:aaaa:bb00::/56',
  ]);
  expect(await page.innerText('#advice')).toContain(`${MARKUP} is 88.2% of the traffic of <b>api</b>`);
  expect(await page.locator('main img, section b').count()).toBe(0);
  expect(await page.innerText('#outages')).toContain('20 s');
  await page.locator('#decisions .u-legend', { hasText: /Allowed\s*100/ }).waitFor();

  const paintedPart = await page.locator('#latency canvas').evaluate((canvas) => {
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((alpha, i) => i % 4 === 3 && alpha > 0).length / (data.length / 4);
  });
  expect(paintedPart, 'the outage is shaded').toBeGreaterThan(0.1);
  expect(await (await fetch(new URL('data', url))).text()).not.toMatch(/456789abcdefg|hunter2/);
});

const selected = () => page.evaluate(() => getSelection().toString());

test('a mistyped --name and a wrong password each name their cause', async () => {
  const login = (password) => ['--redis', redis.url.replace('//', `//:${password}@`)];
  const mistyped = stopAfterwards(await openDashboard(browser, [...login('hunter2'), '--name', 'apo']));
  await mistyped.status('No limiters');
  expect(await mistyped.page.innerText('#notices')).toContain(
    '"apo", as --name asks. There are: <b>api</b>.',
  );
  const refused = stopAfterwards(await openDashboard(browser, login('hunter3')));
  await refused.status('Login refused');
  expect(await refused.page.innerText('#notices')).toContain('check the user and the password');
  expect(await refused.page.innerText('body')).not.toMatch(/is down|hunter/);
});

test('a wrong port is not taken for an outage', async () => {
  const wrong = stopAfterwards(
    await openDashboard(browser, ['--redis', `redis://127.0.0.1:${await freePort()}`]),
  );
  await wrong.status('Cannot reach Redis');
  expect(await wrong.page.innerText('#notices')).toContain('Check the host and the port in the URL');
  expect(await wrong.page.innerText('body')).not.toMatch(/is down|failure policy/);
});

test('a selected figure goes on updating, and stays selected', async () => {
  const figure = page.locator('#figures b').first();
  await figure.selectText();
  const keys = { [MARKUP]: [9000], [SECRET]: [500] };
  await publish(client, 'spillway', {
    ageMs: FRESH,
    keys,
    limiter: '<b>api</b>',
    recent: { allowed: 24_690 },
  });
  await figure.filter({ hasText: '12,345' }).waitFor();
  expect(await selected()).toBe('12,345');
});

test('a key keeps the selection and the focus as its row moves', async () => {
  const key = page.locator('#hot-keys button', { hasText: 'key_0123' });
  await key.focus();
  await key.locator('code').selectText();
  const keys = { [MARKUP]: [500], [SECRET]: [9000] };
  await publish(client, 'spillway', { ageMs: FRESH, keys, limiter: '<b>api</b>' });
  await page.locator('#hot-keys tbody tr:first-child', { hasText: 'key_0123' }).waitFor();
  expect(await selected()).toBe('key_0123…stuv~1d1d');
  expect(await page.innerText(':focus')).toBe('key_0123…stuv~1d1d');
});

test('when a focused key leaves the list, the focus stays in it, also from behind the dialog', async () => {
  const show = async (...names) => {
    const keys = Object.fromEntries(names.map((name, i) => [name, [9000 - 100 * i]]));
    await publish(client, 'spillway', { ageMs: FRESH, keys, limiter: '<b>api</b>' });
    await expect.poll(() => page.locator('#hot-keys code').count(), { timeout: 10_000 }).toBe(names.length);
  };
  const limits = [{ name: 'api', algorithm: 'sliding-log', limit: 5, window: '1h', hasOwnKey: false }];
  const description = {
    version: 1,
    name: '<b>api</b>',
    strategy: 'exact',
    ipv6Subnet: 56,
    byAddress: false,
    hasParts: true,
    limits,
  };
  await client.set('spillway:#{fleet}:limiter:<b>api</b>', JSON.stringify(description));
  await show(SECRET, 'ann', 'bob', 'cy');
  await page.locator('#hot-keys button', { hasText: 'ann' }).focus();
  await show(SECRET, 'bob', 'cy');
  expect(await page.innerText('#hot-keys :focus')).toBe('bob');
  await page.keyboard.press('Enter');
  await show(SECRET, 'cy');
  await page.keyboard.press('Escape');
  expect(await page.innerText('#hot-keys :focus')).toBe('cy');
  await page.locator('#hot-keys code', { hasText: 'key_0123' }).selectText();
});

test('with Redis down it says so and shows no old figures, and the selection survives', async () => {
  await redis.kill();
  await dashboard.status('Redis is down');
  expect(await page.innerText('#notices')).toContain(`Cannot use Redis at ${redis.url}`);
  expect(new Set(await page.locator('#figures b, td.number, td.live').allInnerTexts())).toEqual(new Set('–'));
  expect(await selected()).toBe('key_0123…stuv~1d1d');
});

test('a selected notice gives way to the next: with Redis back and empty, it waits for its instances', async () => {
  await page.locator('#notices p').selectText();
  await redis.restart();
  await dashboard.status('Waiting for instances');
  expect(await page.innerText('#notices')).toContain('Waiting for 1 instance to publish again');
  expect(await page.locator('#figures b').allInnerTexts()).toEqual(Array(6).fill('–'));
  expect(await page.innerText('#decisions .u-legend')).toMatch(/Allowed\s*–/);
});

test('it does not wait for ever, and names the instance that stopped meanwhile', async () => {
  await dashboard.status('No limiters');
  expect(await page.innerText('#notices')).toContain(
    '1 instance did not publish again after the store was away (one)',
  );
});

test('the page loaded nothing from outside, and broke no rule of its policy', async () => {
  expect([...new Set(dashboard.requests.map(({ origin }) => origin))]).toEqual([url.origin]);
  expect(dashboard.complaints).toEqual([]);
  const policy = (await ask('/')).headers['content-security-policy'];
  expect(policy).toContain("default-src 'none'");
  expect(policy).not.toMatch(/unsafe|\*/);
});

test('it is on loopback, read-only, and refuses a foreign Host', async () => {
  expect(url.hostname).toBe('127.0.0.1');
  const statusOf = async (...args) => (await ask(...args)).statusCode;
  for (const host of ['example.com', `localhost.example.com:${url.port}`, '127.0.0.1.example.com'])
    expect(await statusOf('/data', { headers: { host } })).toBe(403);
  expect(await statusOf('/data', { headers: { host: 'localhost:9000' } })).toBe(200);
  expect(await statusOf('/data', { method: 'POST' })).toBe(405);
  for (const path of ['/../cli.mjs', '/key?id=unknown', '/limiter?name=unknown'])
    expect(await statusOf(path)).toBe(404);
});

test('a port in use is named', async () => {
  const result = await spillway(['dashboard', '--redis', redis.url, '--port', url.port]);
  expect(result).toMatchObject({ code: 3, stderr: expect.stringContaining('EADDRINUSE') });
});

test('the page notices when the command has ended', async () => {
  await dashboard.server.stop();
  await dashboard.status('Disconnected');
  expect(await page.innerText('#notices')).toContain('not answering');
});
