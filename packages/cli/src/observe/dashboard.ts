import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type IncomingMessage } from 'node:http';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { CommandError, EXIT } from '../exit';
import { isActive, type Span } from './fleet';
import { REFRESH_MS, type Snapshot, type ViewOptions, WHY_EMPTY, watch } from './snapshot';
import type { Source } from './source';

interface DashboardOptions extends ViewOptions {
  port: number;
}

/** One moment on the charts. It has only its time if Redis could not be read. */
interface Point {
  at: number;
  [series: string]: number | undefined;
}

type Reply = [status: number, type: string, body: string | Buffer];

const HISTORY_MS = 600_000;
/** Any other name could be a web page's own, pointed at this address to read the keys. Any port, for tunnels. */
const LOOPBACK_HOST = /^(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?$/i;

const HEADERS = {
  'content-security-policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
  'cross-origin-resource-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
  'cache-control': 'no-store',
  allow: 'GET, HEAD',
};

/** The build copies the page's folder to beside this module. */
function readFiles(): Map<string, Reply> {
  const own = (name: string): Buffer => readFileSync(new URL(`page/${name}`, import.meta.url));
  const uplot = (name: string): Buffer =>
    readFileSync(createRequire(import.meta.url).resolve(`uplot/dist/${name}`));
  return new Map([
    ['/', [200, 'text/html', own('index.html')]],
    ['/icon.svg', [200, 'image/svg+xml', own('icon.svg')]],
    ['/page.css', [200, 'text/css', own('page.css')]],
    ['/page.js', [200, 'text/javascript', own('page.js')]],
    ['/charts.js', [200, 'text/javascript', own('charts.js')]],
    ['/uplot.css', [200, 'text/css', uplot('uPlot.min.css')]],
    ['/uplot.js', [200, 'text/javascript', uplot('uPlot.esm.js')]],
  ]);
}

function pointOf({ perSecond, latencyMs, instances }: Snapshot): Omit<Point, 'at'> {
  return {
    ...perSecond,
    ...latencyMs,
    active: instances.filter(({ state }) => isActive(state)).length,
    silent: instances.filter(({ state }) => state === 'silent').length,
  };
}

/** Serves until the process is ended, whatever happens to Redis. */
export async function dashboard(source: Source, options: DashboardOptions): Promise<void> {
  const files = readFiles();
  const history: Point[] = [];
  const state = {
    redis: source.label,
    refreshMs: REFRESH_MS,
    whyEmpty: WHY_EMPTY,
    history,
    outages: [] as Span[],
  };
  let latest: { snapshot?: Snapshot; error?: string } = {};

  const answer = ({ headers, method, url = '' }: IncomingMessage): Reply => {
    if (!LOOPBACK_HOST.test(headers.host ?? ''))
      return [403, 'text/plain', 'Open the dashboard as localhost or 127.0.0.1.\n'];
    if (method !== 'GET' && method !== 'HEAD') return [405, 'text/plain', 'The dashboard is read-only.\n'];
    const [path] = url.split('?');
    if (path === '/data') return [200, 'application/json', JSON.stringify({ ...state, ...latest })];
    return files.get(path) ?? [404, 'text/plain', 'Not found.\n'];
  };
  const server = createServer((request, response) => {
    const [status, type, body] = answer(request);
    response.writeHead(status, { ...HEADERS, 'content-type': `${type}; charset=utf-8` }).end(body);
  });
  await once(server.listen(options.port, '127.0.0.1'), 'listening').catch(({ code }) => {
    throw new CommandError(
      EXIT.unreachable,
      `spillway: cannot listen on port ${options.port} (${code}); choose another with --port`,
    );
  });
  console.log(`Dashboard for ${source.label} at http://127.0.0.1:${(server.address() as AddressInfo).port}/`);

  for await (const result of watch(source, options)) {
    const at = Date.now();
    const failed = result instanceof CommandError;
    if (failed && latest.error === undefined) console.error(result.message);
    latest = failed ? { error: result.message } : { snapshot: result };
    if (!failed) state.outages = result.outages;
    history.push(failed ? { at } : { ...pointOf(result), at });
    while (history[0].at < at - HISTORY_MS) history.shift();
  }
}
