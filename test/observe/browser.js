import { execFile, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { chromium } from 'playwright-core';
import { start } from '../support/processes.js';
import { CLI } from './support.js';

const OFFLINE = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
];

export function startBrowser() {
  const executablePath = execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  return chromium.launch({ executablePath, args: OFFLINE });
}

/** Starts `spillway dashboard`, and opens its page. `complaints` collects the page's errors and console messages. */
export async function openDashboard(browser, args, env = {}, cli = CLI) {
  const options = { stdio: 'pipe', env: { ...process.env, ...env } };
  const server = start(process.execPath, [cli, 'dashboard', '--port', '0', ...args], options);
  const url = new URL(/http:\S+/.exec(`${await once(server.stdout, 'data')}`)[0]);
  const page = await browser.newPage({ permissions: ['clipboard-read', 'clipboard-write'] });
  const [complaints, requests] = [[], []];
  page.on('console', (message) => complaints.push(message.text()));
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('request', (sent) => requests.push(new URL(sent.url())));
  await page.goto(url.href);
  return {
    server,
    url,
    page,
    complaints,
    requests,
    status: (text) => page.locator('#status', { hasText: text }).waitFor(),
    data: async () => (await fetch(new URL('data', url))).json(),
    lookUp: async (key, limiter = '') => {
      await page.keyboard.press('Escape');
      await page.getByLabel("The limiter's name", { exact: true }).fill(limiter);
      await page.getByLabel('The key to look up').fill(key);
      await page.keyboard.press('Enter');
    },
    stop: () => Promise.all([page.close(), server.stop()]),
  };
}

/** Presses "Copy key" or "Copy command", and gives what is then on the clipboard. */
export async function copy(page, what) {
  await page.getByRole('button', { name: `Copy ${what}` }).click();
  await page.getByText(`Copied the ${what}.`).waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

/** Copies the command as a reader who selects its text does. */
export async function copyAsShown(page) {
  await page.locator('#command-text', { hasText: 'spillway' }).selectText();
  await page.keyboard.press('ControlOrMeta+c');
  return page.evaluate(() => navigator.clipboard.readText());
}

/** Runs a command in a shell whose npx goes straight to this build. dashboard-installed.test.ts has the real one. */
export async function paste(command, env = {}) {
  const script = `npx() { shift; "${process.execPath}" "${CLI}" "$@"; }; ${command}`;
  return (await promisify(execFile)('sh', ['-c', script], { env: { ...process.env, ...env } })).stdout;
}
