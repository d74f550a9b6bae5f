// Tells when the WebSocket of a 101 response closes, on Deno and Workers.
import { internalsOf } from './web';

interface Socket {
  readonly readyState: number;
  binaryType: string;
  accept(options: { allowHalfOpen: boolean }): void;
  send(data: unknown): void;
  close(code?: number, reason?: string): void;
  addEventListener(type: string, listener: (event: SocketEvent) => void): void;
}

interface SocketEvent {
  readonly data?: unknown;
  readonly code?: number;
  readonly reason?: string;
}

declare const WebSocketPair: new () => { 0: Socket; 1: Socket };

/** The codes that tell of a close without a code and of a lost connection. Neither may be sent. */
const NO_CODE = 1005;
const LOST = 1006;
const GOING_AWAY = 1001;

/** A socket that has closed throws at `send` and `close`, and its own `close` event tells the other. */
function ifOpen(use: () => void): void {
  try {
    use();
  } catch {}
}

function forward(from: Socket, to: Socket, onClose: () => void): void {
  const close = ({ code = LOST, reason }: SocketEvent): void => {
    ifOpen(() => (code === NO_CODE ? to.close() : to.close(code === LOST ? GOING_AWAY : code, reason)));
    onClose();
  };
  from.binaryType = 'arraybuffer';
  from.addEventListener('message', ({ data }) => ifOpen(() => to.send(data)));
  from.addEventListener('close', close);
  from.addEventListener('error', close);
  from.accept({ allowHalfOpen: true });
}

/** A Worker hears nothing of a socket that it has handed over, so the messages are relayed through a second pair. */
function relay(response: Response, inner: Socket, onClose: () => void): Response {
  const { 0: webSocket, 1: outer } = new WebSocketPair();
  forward(inner, outer, onClose);
  forward(outer, inner, onClose);
  return new Response(null, { status: 101, headers: response.headers, webSocket } as ResponseInit);
}

/** Returns the response to send, or nothing if it has no socket that can be watched. */
export function untilSocketCloses(response: Response, onEnd: () => void): Response | undefined {
  let isOpen = true;
  const end = (): void => {
    if (isOpen) onEnd();
    isOpen = false;
  };
  const { webSocket } = response as { webSocket?: Socket };
  if (webSocket) return relay(response, webSocket, end);
  const socket = internalsOf(response).find((it) => 'Deno' in globalThis && it instanceof WebSocket) as
    | Socket
    | undefined;
  socket?.addEventListener('close', end);
  socket?.addEventListener('error', end);
  return socket && response;
}
