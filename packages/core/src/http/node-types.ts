// The parts of Node's HTTP objects that are used. They are structural, so that this entry needs no Node types.

export interface NodeSocket {
  readonly remoteAddress?: string | undefined;
  readonly localPort?: number | undefined;
  readonly destroyed: boolean;
  /** The server that accepted it. A library that makes up a request has none. */
  readonly server?: unknown;
  once(event: 'close', listener: () => void): unknown;
  off(event: 'close', listener: () => void): unknown;
}

/** Node's `IncomingMessage`. */
export interface NodeRequest {
  readonly socket: NodeSocket;
  readonly headers: Record<string, string | string[] | undefined>;
}

/** Node's `ServerResponse`. */
export interface NodeResponse {
  readonly socket: unknown;
  readonly statusCode: number;
  readonly headersSent: boolean;
  readonly writableEnded: boolean;
  getHeader(name: string): unknown;
  writeHead(status: number): unknown;
  write(...args: never[]): boolean;
  end(...args: never[]): unknown;
  destroy(error: Error): unknown;
  once(event: 'close' | 'finish' | 'pipe', listener: (...args: never[]) => void): unknown;
}

/** Node clears `socket` when something stops reading the body, and leaves the same socket in `client`. */
export function socketOf(request: NodeRequest): NodeSocket | undefined {
  return request.socket ?? (request as { client?: NodeSocket }).client;
}
