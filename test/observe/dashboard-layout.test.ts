// The page at a real fleet's size: thirty limiters, nine of them with a dominant key.
import { Redis } from 'ioredis';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { until } from '../support/processes.js';
import { startRedis } from '../support/redis.js';
import { openDashboard, startBrowser } from './browser.js';
import { FRESH, publish } from './support.js';

const LONG = 'checkout-service-payment-authorizations-per-account';
const SHADOW = 'login-attempts-per-account-1';

let redis;
let browser;
let dashboard;
let page;

beforeAll(async () => {
  [redis, browser] = await Promise.all([startRedis(), startBrowser()]);
  const client = new Redis(redis.url);
  const put = (summary) =>
    publish(client, 'spillway', { ageMs: FRESH, hostname: 'web-1', pid: 41, ...summary });
  for (let i = 1; i <= 28; i++)
    await put({
      limiter: `tenant-${i}`,
      keys: i < 10 ? { all: [900] } : {},
      recent: { refused: i === 17 ? 900 : 0 },
    });
  await put({
    limiter: LONG,
    keys: { 'customer-2977@example.com': [9000, 8000], 'customer-1041@example.com': [8000] },
  });
  await put({
    limiter: SHADOW,
    shadow: true,
    keys: { '@2001:db8:aaaa:bb00::/56': [7000, 14] },
    recent: { refused: 0, wouldRefuse: 14 },
  });
  await put({ limiter: LONG, instance: 'a', hostname: 'web-2', pid: 42, ageMs: 60_000 });
  await put({ limiter: LONG, instance: 'b', hostname: 'web-3', pid: 43, closed: true });
  await put({ limiter: LONG, instance: 'c', hostname: undefined, pid: undefined, isDown: true });
  client.disconnect();
  dashboard = await openDashboard(browser, ['--redis', redis.url]);
  page = dashboard.page;
});
beforeEach(async () => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.reload();
  await dashboard.status('Needs a look');
});
afterAll(async () => {
  await dashboard.stop();
  await Promise.all([browser.close(), redis.stop()]);
});

const names = () => page.locator('#limiters bdi').allInnerTexts();
const box = (selector) => page.locator(selector).first().boundingBox();

test.each([360, 390, 768, 1280])(
  'at %i px nothing spills sideways, and each key has one line',
  async (width) => {
    await page.setViewportSize({ width, height: 740 });
    const spills = () =>
      page
        .locator('html, section, .rows')
        .evaluateAll((all) =>
          all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.textContent),
        );
    await expect.poll(spills, { timeout: 10_000 }).toEqual([]);
    const lines = await page
      .locator('section code')
      .evaluateAll((all) => all.map((key) => key.getClientRects().length));
    expect(new Set(lines)).toEqual(new Set([1]));
    expect(await page.locator('#limiters th', { hasText: 'Refused/s' }).isVisible()).toBe(true);
    expect((await box('#limiters td.name')).width).toBeGreaterThan(110);
    expect((await box('#decisions canvas')).width).toBeGreaterThan(250);
  },
);

test('on a phone a key is a target of 44 px', async () => {
  await page.setViewportSize({ width: 390, height: 664 });
  const heights = await page.locator('button.key').evaluateAll((all) => all.map((key) => key.offsetHeight));
  expect(heights.length).toBeGreaterThan(10);
  expect(Math.min(...heights)).toBeGreaterThanOrEqual(44);
});

test('the figures and the first limiters are on the first screen, with the advice folded to its most urgent line', async () => {
  expect((await box('#figures')).y).toBeLessThan((await box('#advice')).y);
  expect((await box('#advice')).height).toBeLessThan(50);
  expect((await box('#limiters tbody tr:nth-child(5)')).y).toBeLessThan(690);
  expect(await page.innerText('#advice')).toMatch(/^Advice: 11\s+custom….* "spillway key block"\.$/);
  await page.click('#advice summary');
  expect(await page.locator('#advice li:visible').count()).toBe(11);
});

test('limiters keep their headings as they scroll, and can be sorted and filtered', async () => {
  expect((await names()).slice(2, 12)).toEqual(Array.from({ length: 10 }, (_, i) => `tenant-${i + 1}`));
  await page.locator('#limiters tbody tr').last().scrollIntoViewIfNeeded();
  expect((await box('#limiters th')).y).toBeCloseTo((await box('#limiters')).y, 0);

  await page.getByRole('button', { name: 'Refused/s' }).press('Enter');
  expect((await names())[0]).toBe('tenant-17');
  await page.keyboard.press('Enter');
  expect((await names()).at(-1)).toBe('tenant-17');

  await page.fill('#filter', 'LOGIN');
  expect(await names()).toEqual([SHADOW]);
  expect(await page.locator('#hot-keys code').allInnerTexts()).toEqual(['@2001:db8:aaaa:bb00::/56']);
  await page.fill('#filter', 'nothing');
  expect(await page.innerText('#limiters')).toBe('No name matches the filter.');
});

test('keys that start and end alike are told apart, and their figures say what period they cover', async () => {
  expect(new Set(await page.locator('#hot-keys code', { hasText: 'custom' }).allInnerTexts()).size).toBe(2);
  expect(await page.innerText('#hot-keys-note')).toContain('about the last minute');
});

test('a shadow limiter and its keys are marked "would refuse"', async () => {
  const row = (table, hasText) => page.locator(`${table} tr`, { hasText }).innerText();
  expect(await row('#limiters', SHADOW)).toContain('would refuse 7');
  expect(await row('#refused-keys', SHADOW)).toContain('would refuse 14');
  expect(await row('#refused-keys', LONG)).not.toContain('would');
});

test('an instance is named by its host and process', async () => {
  expect(await page.innerText('#instances')).toMatch(
    /c\s+degraded.*web-2\s+pid 42\s+silent.*web-3\s+pid 43\s+closed/s,
  );
  expect(await page.innerText('#notices')).toContain('(web-2 pid 42)');
});

test("the keyboard reaches a chart's values", async () => {
  const history = await until('three points', async () => {
    const data = await dashboard.data();
    return data.history.length >= 3 && data.history;
  });
  await page.reload();
  await dashboard.status('Needs a look');
  await page.getByRole('button', { name: 'p99, ms' }).focus();
  await page.keyboard.press('Tab');
  const time = (i) => new Date(history[i].at).toLocaleTimeString('en-GB');
  for (const [key, point] of [
    ['Home', 0],
    ['ArrowRight', 1],
    ['ArrowRight', 2],
    ['ArrowLeft', 1],
  ]) {
    await page.keyboard.press(key);
    expect(await page.getAttribute(':focus', 'aria-valuetext')).toBe(
      `${time(point)}: Allowed 3,100, Refused 470, Would refuse 7, Shed –`,
    );
    await page.locator('#decisions .u-legend', { hasText: time(point) }).waitFor();
  }
});

/** Runs in the page. The WCAG contrast of each element's text with the nearest background behind it. */
function contrasts(elements) {
  const canvas = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  const luminance = (colour) => {
    canvas.fillStyle = colour;
    canvas.fillRect(0, 0, 1, 1);
    const linear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
    const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data].map((byte) => linear(byte / 255));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  const background = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour === 'rgba(0, 0, 0, 0)' ? background(element.parentElement) : colour;
  };
  return elements.map((element) => {
    const [text, behind] = [luminance(getComputedStyle(element).color), luminance(background(element))];
    return { text: element.textContent, ratio: Math.max(text / behind, behind / text) };
  });
}

test.each(['light', 'dark'])('in %s mode all text has a contrast of 4.5 to 1', async (colorScheme) => {
  await page.emulateMedia({ colorScheme });
  const measured = await page
    .locator('.badge, .notice, .aside, .toned, small, b, th, td, button, #store')
    .evaluateAll(contrasts);
  expect(measured.map(({ text }) => text)).toEqual(
    expect.arrayContaining(['busy', 'degraded', 'silent', 'closed']),
  );
  expect(measured.filter(({ ratio }) => ratio < 4.5)).toEqual([]);
  expect(dashboard.complaints).toEqual([]);
});
