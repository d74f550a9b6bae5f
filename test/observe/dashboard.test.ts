import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { Redis } from 'ioredis';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { start, until } from '../support/processes.js';
import { startRedis } from '../support/redis.js';
import { CLI, FRESH, publish, spillway } from './support.js';

const MARKUP = '<img src=x>';
const SECRET = 'key_0123456789abcdefghijklmnopqrstuv';
const OFFLINE = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
];

let redis;
let client;
let server;
let url;
let browser;
let page;
const complaints = [];
const origins = new Set();

beforeAll(async () => {
  redis = await startRedis(['--requirepass', 'hunter2']);
  const redisUrl = redis.url.replace('//', '//:hunter2@');
  client = new Redis(redisUrl).on('error', () => {});
  server = start(process.execPath, [CLI, 'dashboard', '--redis', redisUrl, '--port', '0'], { stdio: 'pipe' });
  url = new URL(/http:\S+/.exec(`${await once(server.stdout, 'data')}`)[0]);
  const executablePath = execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  browser = await chromium.launch({ executablePath, args: OFFLINE });
  page = await browser.newPage();
  page.on('console', (message) => complaints.push(message.text()));
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('request', (sent) => origins.add(new URL(sent.url()).origin));
  await page.goto(url.href);
});
afterAll(async () => {
  client.disconnect();
  await Promise.all([browser?.close(), server.stop(), redis.stop()]);
});

const status = (text) => page.locator('#status', { hasText: text }).waitFor();

function ask(path, options = {}) {
  return new Promise((resolve, reject) => {
    request(url, { path, ...options }, (response) => resolve(response.resume()))
      .on('error', reject)
      .end();
  });
}

test('empty', async () => {
  await status('No traffic');
  expect(await page.innerText('#notices')).toContain('No limiter has published');
  expect(await page.locator('canvas').count()).toBe(4);
});

test('busy: figures, charts and spans, with keys as plain text and secrets kept on the server', async () => {
  const keys = {
    [MARKUP]: [9000, 100],
    [SECRET]: [500],
    '\x1b[31m\u202e': [400],
    '@2001:db8:aaaa:bb00::/56': [300],
  };
  const outages = [{ from: Date.now() - 30_000, to: Date.now() - 10_000 }];
  await publish(client, 'spillway', { ageMs: FRESH, keys, outages, limiter: '<b>api</b>' });
  await status('Live');
  expect(await page.locator('#figures b').allInnerTexts()).toEqual(['100', '10', '0', '25', '4', '1']);
  expect(await page.locator('#hot-keys code').allInnerTexts()).toEqual([
    MARKUP,
    'key_0123…stuv',
    '\\u{1b}[31m\\u{202e}',
    '@2001:db8:aaaa:bb00::/56',
  ]);
  expect(await page.innerText('#notices')).toContain(`${MARKUP} is 88.2% of the traffic of <b>api</b>`);
  expect(await page.locator('main img, .tables b').count()).toBe(0);
  expect(await page.innerText('#outages')).toContain('20 s');
  await page.locator('#decisions .u-legend', { hasText: /Allowed\s*100/ }).waitFor();

  const paintedPart = await page.locator('#latency canvas').evaluate((canvas) => {
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((alpha, i) => i % 4 === 3 && alpha > 0).length / (data.length / 4);
  });
  expect(paintedPart, 'the outage is shaded').toBeGreaterThan(0.1);
  expect(await (await fetch(new URL('data', url))).text()).not.toMatch(/456789abcdefg|hunter2/);
});

test("at a phone's width nothing spills sideways", async () => {
  await page.setViewportSize({ width: 360, height: 740 });
  const spill = () =>
    page
      .locator('html, .tables div')
      .evaluateAll((all) => all.some((each) => each.scrollWidth > each.clientWidth));
  await expect.poll(spill, { timeout: 10_000 }).toBe(false);
  expect((await page.locator('#decisions canvas').boundingBox()).width).toBeGreaterThan(280);
});

test('with Redis down it says so, shows no old figures, and recovers', async () => {
  await redis.kill();
  await status('Redis is down');
  expect(await page.innerText('#notices')).toContain(`Cannot use Redis at ${redis.url}`);
  expect(await page.locator('#figures b').allInnerTexts()).toEqual(Array(6).fill('–'));
  await redis.restart();
  await status('No traffic');
});

test('the page loaded nothing from outside, and broke no rule of its policy', async () => {
  expect([...origins]).toEqual([url.origin]);
  expect(complaints).toEqual([]);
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
  expect(await statusOf('/../cli.mjs')).toBe(404);
});

test('a port in use is named', async () => {
  const result = await spillway(['dashboard', '--redis', redis.url, '--port', url.port]);
  expect(result).toMatchObject({ code: 3, stderr: expect.stringContaining('EADDRINUSE') });
});

test('the page notices when the command has ended', async () => {
  await server.stop();
  await until('the notice', async () => (await page.innerText('#status')) === 'Disconnected');
  expect(await page.innerText('#notices')).toContain('not answering');
});
