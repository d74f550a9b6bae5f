// A client on a bare socket, for what `http.request` will not do.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';

const LIMIT_HEADER = /^(x-)?ratelimit/;

/** The ways in which a client can go. After a half-close it still reads. */
export const LEAVING = {
  close: (socket) => socket.destroy(),
  reset: (socket) => socket.resetAndDestroy(),
  'half-close': (socket) => socket.end(),
};

/** `length` may promise more than `body` holds. */
export function requestText({ method = 'GET', path = '/', headers = {}, body = '', length = body.length }) {
  const all = { Host: 'localhost', ...(length > 0 && { 'Content-Length': length }), ...headers };
  const lines = Object.entries(all).map(([name, value]) => `${name}: ${value}\r\n`);
  return `${method} ${path} HTTP/1.1\r\n${lines.join('')}\r\n${body}`;
}

/** A connection. `received` is what has come so far, and `all` resolves with the whole when it closes. */
export async function open(port) {
  const socket = connect({ port, host: '127.0.0.1', noDelay: true }).setEncoding('latin1');
  socket.received = '';
  socket.on('data', (text) => (socket.received += text)).on('error', () => {});
  await once(socket, 'connect');
  return Object.assign(socket, {
    all: new Promise((resolve) => socket.once('close', () => resolve(socket.received))),
  });
}

/** Newer versions of Node send the writes of one turn as one chunk. */
const CHUNK_SIZE = /(?:\r\n|(?<=\n\n))[1-9a-f][0-9a-f]*\r\n/g;

/**
 * The bytes of some responses, without what may differ: the date, the limit's headers, the order of headers, and
 * where one chunk ends and the next begins.
 */
export function comparable(text) {
  const sorted = text.replace(/(HTTP\/1\.1 [^\r]*)\r\n(.*?)\r\n\r\n/gs, (_, status, head) => {
    const lines = head.split('\r\n').map((line) => line.replace(/^[^:]+/, (name) => name.toLowerCase()));
    const kept = lines.filter((line) => !LIMIT_HEADER.test(line) && !line.startsWith('date:'));
    return `\n${[status, ...kept.sort()].join('\n')}\n\n`;
  });
  return sorted.replace(CHUNK_SIZE, '');
}

/** A server whose `sockets` are the connections that it has had. */
export async function listen(listener) {
  const server = createServer(await listener).listen(0, '127.0.0.1');
  const sockets = [];
  await once(
    server.on('connection', (socket) => sockets.push(socket)),
    'listening',
  );
  return { port: server.address().port, sockets, stop: () => void server.close().closeAllConnections() };
}

export const turn = () => new Promise(setImmediate);

/** Like `until`, but asks at each turn of the event loop. */
export async function soon(what, check) {
  const deadline = Date.now() + 10_000;
  while (!(await check())) {
    if (Date.now() > deadline) throw new Error(`timed out waiting for ${what}`);
    await turn();
  }
}
