// Tells when a request on Node's HTTP server is over. Nothing here changes what the client gets.
import { type Signal, shareListener } from '../support/abort';
import { beforeCall } from '../support/intercept';
import { ANSWERED, INTERRUPTED } from './endings';
import { type NodeRequest, type NodeResponse, type NodeSocket, socketOf } from './node-types';

/** A TCP connection that was reset has no peer, even before Node has noticed and destroyed its socket. */
export function isGone(socket: NodeSocket | undefined): boolean {
  return Boolean(socket && (socket.destroyed || (socket.remoteAddress === undefined && socket.localPort)));
}

function onSocketClose(socket: NodeSocket, call: () => void): () => void {
  return shareListener(
    socket,
    call,
    (listener) => socket.once?.('close', listener),
    (listener) => socket.off?.('close', listener),
  );
}

/** One request and its response. The socket is read here, once. */
class Exchange extends EventTarget implements Signal {
  aborted = false;
  reason: unknown;
  /** Resolves when the response has gone out, or the connection has closed. */
  readonly closed: Promise<void>;
  /** Missing for an upgrade, also where a library has made up a response for one. */
  readonly #response: NodeResponse | undefined;
  #ended: Promise<void> | undefined;
  /** Only if it has a body. */
  readonly upload: NodeRequest | undefined;

  constructor(request: NodeRequest, response: NodeResponse | undefined) {
    super();
    const socket = socketOf(request);
    let onClosed: () => void;
    let stopListening: (() => void) | undefined;
    this.#response = request.upgrade ? undefined : response;
    const { headers, stream } = request;
    if (stream ? !stream.endAfterHeaders : headers['content-length'] || headers['transfer-encoding'])
      this.upload = request;
    this.closed = new Promise((resolve) => {
      onClosed = resolve;
    });
    const close = (): void => {
      if (this.aborted) return;
      stopListening?.();
      onClosed();
      this.aborted = true;
      if (!isGone(socket)) this.reason = ANSWERED;
      else if (this.#response?.headersSent ?? true) this.reason = INTERRUPTED;
      this.dispatchEvent(new Event('abort'));
    };
    if (isGone(socket) || response?.writableEnded) {
      close();
      return;
    }
    response?.once('finish', close);
    response?.once('close', close);
    // A response hears nothing of its connection while it is queued behind another, or answers HEAD in HTTP/2.
    // An HTTP/2 request's socket is a proxy, which keeps a property on the connection and a listener on the stream.
    const connection = stream ?? socket;
    if (connection && (!this.#response?.socket || this.#response.stream))
      stopListening = onSocketClose(connection, close);
  }

  /** Resolves when the exchange has closed and the handler has answered, or has given up on the response. */
  get ended(): Promise<void> {
    const response = this.#response;
    if (!response) return this.closed;
    this.#ended ??= new Promise<void>((answer) => {
      beforeCall(response, ['destroy'], answer);
      response.once('pipe', (source: NodeSocket) => source.once?.('close', answer));
      void this.closed.then(() => {
        // A response whose client has left has no event for an answer.
        if (response.headersSent) answer();
        else beforeCall(response, ['writeHead', 'write', 'end'], answer);
      });
    }).then(() => this.closed);
    return this.#ended;
  }
}

/** A WeakMap in its place would make every request outlive a garbage collection. */
const EXCHANGE = /* @__PURE__ */ Symbol('spillway.exchange');

function exchangeOf(request: NodeRequest, response: NodeResponse | undefined): Exchange {
  const holder = (response ?? request) as { [EXCHANGE]?: Exchange };
  holder[EXCHANGE] ??= new Exchange(request, response);
  return holder[EXCHANGE];
}

/**
 * Aborts when nobody waits for an answer any more: the client has left, or the response is over. It is not an
 * AbortSignal, since making one for each request costs more than deciding it.
 */
export function nodeSignal(request: NodeRequest, response?: NodeResponse): Signal {
  return exchangeOf(request, response);
}

/** Whether a request's body has yet to come in full. Only a signal from `nodeSignal` can tell. */
export function isUploading(signal: Signal): boolean {
  const { upload } = signal as Partial<Exchange>;
  return upload?.stream ? upload.stream.state.remoteClose === 0 : upload?.complete === false;
}

/** Whether the app has yet to read what has come of a request's body. */
export function isUnread(signal: Signal): boolean {
  const { upload } = signal as Partial<Exchange>;
  // An HTTP/2 request keeps its data in its stream until it is first read.
  return [upload, upload?.stream].some((body) => body?.readableLength);
}

/** Calls `onClose` once, when the response has gone out or its client has left. The handler may still be at work. */
export function afterNodeClose(
  request: NodeRequest,
  response: NodeResponse | undefined,
  onClose: () => void,
): void {
  void exchangeOf(request, response).closed.then(onClose);
}

/**
 * `afterNodeClose` for a framework that cannot tell when a handler is done. If the client leaves before the response
 * has begun, it also waits for the handler to answer.
 */
export function afterNodeEnd(
  request: NodeRequest,
  response: NodeResponse | undefined,
  onEnd: () => void,
): void {
  void exchangeOf(request, response).ended.then(onEnd);
}
