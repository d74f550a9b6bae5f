// The parts of Node's HTTP objects that are used. They are structural, so that this entry needs no Node types.

export interface NodeSocket {
  readonly remoteAddress?: string | undefined;
  readonly localPort?: number | undefined;
  readonly destroyed: boolean;
  /** The server that accepted it. A library that makes up a request has none. */
  readonly server?: unknown;
  // A test's mock of a socket has neither.
  once?(event: 'close', listener: () => void): unknown;
  off?(event: 'close', listener: () => void): unknown;
}

interface NodeReadable {
  readonly readableLength?: number;
}

/** Node's `IncomingMessage`. */
export interface NodeRequest extends NodeReadable {
  readonly socket: NodeSocket;
  /** Whether the server has handed the connection over, as for a WebSocket. */
  readonly upgrade?: boolean;
  readonly complete?: boolean;
  /** Only in HTTP/2. */
  readonly stream?: NodeSocket &
    NodeReadable & {
      readonly endAfterHeaders: boolean;
      readonly state: { readonly remoteClose?: number | undefined };
    };
  readonly headers: Record<string, string | string[] | undefined>;
}

/** Node's `ServerResponse`. */
export interface NodeResponse {
  readonly socket: unknown;
  /** Only in HTTP/2. */
  readonly stream?: unknown;
  readonly statusCode: number;
  readonly headersSent: boolean;
  readonly writableEnded: boolean;
  getHeader(name: string): unknown;
  write(...args: never[]): boolean;
  end(...args: never[]): unknown;
  once(event: 'close' | 'finish' | 'pipe', listener: (...args: never[]) => void): unknown;
}

const LOST: NodeSocket = { destroyed: true };

/** Node clears `socket` when something stops reading the body, and leaves the same socket in `client`. */
export function socketOf(request: NodeRequest): NodeSocket | undefined {
  return request.socket === null ? ((request as { client?: NodeSocket }).client ?? LOST) : request.socket;
}
