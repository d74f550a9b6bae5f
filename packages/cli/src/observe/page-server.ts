// The dashboard's HTTP server: read-only, and for this machine alone.

import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname } from 'node:path';
import { OptionError } from '@spillway/core/internal';
import { CommandError, EXIT } from '../exit';

/** By path, what to answer as JSON, or a promise of it. Undefined is a 404. */
export type Routes = Record<`/${string}`, (query: URLSearchParams) => unknown>;

type Reply = [status: number, type: string, body: string | Buffer];

/** Any other name could be a web page's own, pointed at this address to read the keys. Any port, for tunnels. */
const LOOPBACK_HOST = /^(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?$/i;
const NOT_FOUND: Reply = [404, 'text/plain', 'Not found.\n'];

const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.svg': 'image/svg+xml',
  '.css': 'text/css',
  '.js': 'text/javascript',
};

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

/** The build copies the page's folder and uPlot's files to beside this module. */
function readFiles(): Map<string, Reply> {
  const folder = new URL('page/', import.meta.url);
  const file = (path: URL): Reply => [200, TYPES[extname(`${path}`)], readFileSync(path)];
  return new Map([
    ...readdirSync(folder)
      .filter((name) => extname(name) in TYPES)
      .map((name) => [`/${name}`, file(new URL(name, folder))] as const),
    ['/', file(new URL('index.html', folder))],
    ['/uplot.css', file(new URL('../uplot/uPlot.min.css', folder))],
    ['/uplot.js', file(new URL('../uplot/uPlot.esm.js', folder))],
  ]);
}

/** Serves the page's files and `routes` until the process ends. Resolves with the page's URL. */
export async function servePage(port: number, routes: Routes): Promise<string> {
  const files = readFiles();
  const answer = async ({ headers, method, url = '' }: IncomingMessage): Promise<Reply> => {
    if (!LOOPBACK_HOST.test(headers.host ?? ''))
      return [403, 'text/plain', 'Open the dashboard as localhost or 127.0.0.1.\n'];
    if (method !== 'GET' && method !== 'HEAD') return [405, 'text/plain', 'The dashboard is read-only.\n'];
    const [path, query] = url.split('?') as [keyof Routes, string?];
    if (!Object.hasOwn(routes, path)) return files.get(path) ?? NOT_FOUND;
    try {
      const value = await routes[path](new URLSearchParams(query));
      return value === undefined ? NOT_FOUND : [200, 'application/json', JSON.stringify(value)];
    } catch (error) {
      if (error instanceof CommandError) return [503, 'text/plain', `${error.message}\n`];
      if (error instanceof OptionError) return [400, 'text/plain', `${error.message}\n`];
      throw error;
    }
  };
  const server = createServer(async (request, response) => {
    const [status, type, body] = await answer(request);
    response.writeHead(status, { ...HEADERS, 'content-type': `${type}; charset=utf-8` }).end(body);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening').catch(({ code }) => {
    throw new CommandError(
      EXIT.unreachable,
      `spillway: cannot listen on port ${port} (${code}); choose another with --port`,
    );
  });
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}
