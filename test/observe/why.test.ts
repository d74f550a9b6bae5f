// "Why does this customer get 429?", asked of examples/paid-api.js and of the login recipe of docs/guide/logins.md.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { codeBlocks, ROOT } from '../support/markdown.js';
import { freePort, start, startNode, until } from '../support/processes.js';
import { startRedis } from '../support/redis.js';
import { copy, copyAsShown, openDashboard, paste, startBrowser } from './browser.js';
import { spillway, stopAfterwards } from './support.js';

let browser;
beforeAll(async () => {
  browser = await startBrowser();
});
afterAll(() => browser.close());

/** A Redis of the test's own, with the page and `key show` on it. */
async function operator() {
  const redis = stopAfterwards(await startRedis());
  const dashboard = stopAfterwards(await openDashboard(browser, ['--redis', redis.url]));
  const show = async (...words) => (await spillway(['key', 'show', ...words, '--redis', redis.url])).stdout;
  const showWhen = (text, ...words) =>
    until(`show to say ${text}`, async () => {
      const shown = await show(...words);
      return shown.includes(text) && shown;
    });
  const firstLimit = () => dashboard.page.locator('#key-usage p:has(b)').first();
  return { ...dashboard, redis, env: { ...process.env, REDIS_URL: redis.url }, show, showWhen, firstLimit };
}

const post = (url, headers, body) =>
  fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify(body),
  });
const commandIn = (shown) => /^To let it in:\n +(.*)$/m.exec(shown)[1];

describe('the paid API', () => {
  async function paidApi() {
    const tools = await operator();
    const PORT = await freePort();
    stopAfterwards(
      start(process.execPath, [join(ROOT, 'examples/paid-api.js')], { env: { ...tools.env, PORT } }),
    );
    const url = `http://127.0.0.1:${PORT}/complete`;
    await until('the example to listen', () => fetch(url));
    const open = (key, prompt, maxTokens) => post(url, { 'x-api-key': key }, { prompt, maxTokens });
    /** It reserves `words + maxTokens`, and is charged for what it was sent. */
    const call = async (key, words, maxTokens) => {
      const response = await open(key, 'a '.repeat(words), maxTokens);
      await response.text();
      return response.status;
    };
    return { ...tools, open, call };
  }

  test("a call that costs more than is left of the organisation's month", async () => {
    const { call, page, lookUp, show, showWhen, firstLimit, complaints } = await paidApi();
    expect([await call('hobby-2', 899, 1), await call('hobby-1', 399, 1)]).toEqual([200, 200]);
    expect(await call('hobby-1', 299, 1)).toBe(429);
    const today = new Date();
    const renewal = new Date(Date.UTC(today.getUTCFullYear(), today.getUTCMonth() + 1))
      .toISOString()
      .slice(0, 10);
    const state = `until ${renewal} 00:00:00 UTC: 200 left, and the call costs 300`;

    const [title, verdict, first, second] = (await showWhen('Last refused', 'key-1')).split('\n');
    expect(title).toBe('key-1 on paid-api');
    expect(verdict).toMatch(/ago by monthly on org-hobby, over its limit of 1,500 at a cost of 300\.$/);
    expect(first).toMatch(/^! monthly on org-hobby, 1,500 per calendar month: refused for /);
    expect(first).toContain(state);
    expect(second).toMatch(/^ {2}requests, 20 per 1m, sliding-log: 19 left/);

    expect(await show('paid-api', 'key-1', '--part', 'requests')).not.toContain('would pass');

    await page.setViewportSize({ width: 390, height: 664 });
    await lookUp('key-1');
    expect(await firstLimit().innerText()).toContain(
      `${state}\nmonthly on org-hobby, 1,500 per calendar month`,
    );
    expect(await firstLimit().getAttribute('class')).toBe('refusing');
    expect(await page.locator('#key-usage .refusing').count()).toBe(1);
    const offered = await copy(page, 'command');
    const { y, height } = await page.locator('#key-result').boundingBox();
    expect([y > 0, y + height < 664], '"Copied" is on the screen').toEqual([true, true]);
    expect(offered).toMatch(
      /^npx spillway key override paid-api org-hobby --limit 3000 --for \d+h --part monthly /,
    );

    await paste(offered);
    await page.getByText('The same request would pass now.').last().waitFor();
    await until('the call to pass', async () => (await call('hobby-1', 299, 1)) === 200);
    expect(complaints).toEqual([]);
  });

  test('a call that two limits refuse needs two commands, and Override starts afresh on each key', async () => {
    const { call, page, lookUp, showWhen } = await paidApi();
    expect([await call('hobby-1', 1999, 1), await call('acme-1', 39_000, 1)]).toEqual([429, 200]);
    expect([await call('acme-1', 39_000, 1), await call('acme-1', 39_000, 1)]).toEqual([200, 429]);
    await showWhen('Last refused', 'key-3');
    const shown = await showWhen('Last refused', 'key-1');
    expect(shown.match(/^! .*costs 2,000, which is more than the limit$/gm)).toHaveLength(2);

    const [entry, limit] = [page.getByLabel('Entry of limits'), page.getByLabel('New limit')];
    const override = async (key) => {
      await lookUp(key);
      await page.getByLabel('Override', { exact: true }).click();
      return [await entry.inputValue(), await limit.inputValue()];
    };
    expect(await override('key-1')).toEqual(['tokens', '1000']);
    await entry.selectOption('monthly');
    expect(await copy(page, 'command')).toContain('paid-api org-hobby --limit 1500 --for 1h --part monthly');
    await limit.fill('7');
    await page.getByLabel('For', { exact: true }).fill('9d');
    expect(await override('key-3')).toEqual(['tokens', '90000']);
    expect(await copy(page, 'command')).toContain('paid-api key-3 --limit 90000 --for 1h --part tokens');

    await paste(commandIn(shown));
    await until('the call to pass', async () => (await call('hobby-1', 1999, 1)) === 200);
  });

  test('all slots are taken', async () => {
    const { env, open, call, page, lookUp, showWhen, firstLimit } = await paidApi();
    // The plan has too few tokens for two streams that outlast the test.
    await call('hobby-1', 1, 1);
    await showWhen('key-1 on paid-api', 'key-1');
    for (const part of ['tokens', 'monthly'])
      await paste(`npx spillway key override-all paid-api --part ${part} --limit unlimited --for 2h`, env);
    for (const _ of [1, 2]) {
      const stream = await until('a stream', async () => {
        const response = await open('hobby-2', 'a '.repeat(400), 4000);
        return response.ok && response;
      });
      // This also keeps the response alive: Node closes an unread one when it is collected.
      onTestFinished(() => stream.body.cancel());
    }
    expect(await call('hobby-1', 1, 1)).toBe(429);

    await showWhen('! streams on org-hobby, 2 at once: refused until a slot is released', 'key-1');
    await lookUp('key-1');
    expect(await firstLimit().innerText()).toMatch(
      /^refused until a slot is released: 2 slots in use\nstreams on org-hobby/,
    );
    await page.getByLabel('Override', { exact: true }).check();
    expect(await copy(page, 'command')).toContain('paid-api org-hobby --limit 2 --for 1h --part streams');
    await page.getByLabel('Let in').check();
    await paste(await copy(page, 'command'));
    await until('the call to pass', async () => (await call('hobby-1', 1, 1)) === 200);
    expect(await showWhen('4 at once', 'key-1')).toContain('2 slots in use');
  });
});

describe('the login recipe', () => {
  async function loginServer() {
    const tools = await operator();
    const folder = mkdtempSync(join(ROOT, 'test/node_modules/.login-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const recipe = pathToFileURL(join(folder, 'recipe.mjs'));
    writeFileSync(recipe, codeBlocks('docs/guide/logins.md')[0].code);
    const script = join(ROOT, 'test/http/support/login-server.js');
    const server = stopAfterwards(await startNode(script, [recipe.href], { env: tools.env }));
    const logIn = async (email, address, password) =>
      (await post(`http://127.0.0.1:${server.ready}/`, { 'x-forwarded-for': address }, { email, password }))
        .status;
    const getBanned = (email, address) => until('a ban', async () => (await logIn(email, address)) === 429);
    const getsIn = (email, address) =>
      until('a login', async () => (await logIn(email, address, 'right')) === 200);
    return { ...tools, logIn, getBanned, getsIn };
  }

  test("an e-mail finds its ban among hundreds of newer ones, and never acts on a longer name's", async () => {
    const { redis, page, lookUp, showWhen, firstLimit, logIn, getBanned, getsIn } = await loginServer();
    await getBanned('ann@example.com', '192.0.2.1');
    await getBanned('joann@example.com', '192.0.2.2');
    await Promise.all(
      Array.from({ length: 150 }, async (_, i) => {
        for (let tries = 0; tries < 6; tries++) await logIn(`user-${i}@example.com`, `203.0.113.${i}`);
      }),
    );
    await page.locator('#blocks-note', { hasText: /^100 of 1\d\d$/ }).waitFor();

    const shown = await showWhen('banned for', 'Ann@example.com ');
    expect(shown).toMatch(
      /^ann@ex….2\.1~\w{4} on login\n.*\n! pair, 5 per 15m, sliding-log: banned for .*, until .* UTC\n/,
    );
    expect(shown).toMatch(/Other keys that hold this text:\n {2}joann@….2\.2~\w{4} on login: banned for/);

    await lookUp('ann@example.com ');
    expect(await firstLimit().innerText()).toMatch(/^banned for .*, until .* UTC\npair, 5 per 15m/);
    expect(await page.locator('#lookup-matches tbody tr').count()).toBe(2);
    expect(await copy(page, 'command')).toBe(
      `npx spillway key unblock login 'ann@example.com 192.0.2.1' --redis ${redis.url}`,
    );
    expect(await copyAsShown(page)).toBe(commandIn(shown));
    await paste(commandIn(shown));
    await getsIn('ann@example.com', '192.0.2.1');
    expect(await logIn('joann@example.com', '192.0.2.2', 'right')).toBe(429);
  });

  test('bans from several addresses are each listed', async () => {
    const { page, lookUp, show, showWhen, getBanned, getsIn } = await loginServer();
    for (const address of ['192.0.2.1', '192.0.2.2']) await getBanned('ann@example.com', address);
    await showWhen('by a ban under pair', 'login', 'ann@example.com 192.0.2.2');
    expect((await show('login', 'ann@example.com')).match(/key unblock/g)).toHaveLength(2);
    await lookUp('ann@example.com', 'login');
    await page
      .locator('#lookup-matches tr', { hasText: /2\.1~.*pair: banned for/ })
      .getByRole('button')
      .click();
    await paste(await copy(page, 'command'));
    await getsIn('ann@example.com', '192.0.2.1');
  });

  test("a user behind an address that has spent its day is told so, by the user's e-mail", async () => {
    const { showWhen, logIn, getsIn } = await loginServer();
    for (let i = 0; i < 100; i++) await logIn(`user-${i}@example.com`, '192.0.2.1');
    expect(await logIn('ann@example.com', '192.0.2.1', 'right')).toBe(429);
    expect(await logIn('bob@example.com', '192.0.2.1', 'right')).toBe(429);
    await showWhen('Last refused', 'bob@example.com');
    const shown = await showWhen('by address on @192.0.2.1, over its limit of 100', 'ann@example.com');
    await paste(commandIn(shown));
    await getsIn('ann@example.com', '192.0.2.1');
  });
});
