import { onWorkers } from '@spillway/core/internal';
import type { Context } from 'hono';

interface BunServer {
  requestIP?(request: Request): { address: string } | null;
}

/** What each runtime's server passes as `c.env`. */
interface ServerEnv extends BunServer {
  incoming?: { socket?: { remoteAddress?: string } };
  outgoing?: { closed?: boolean };
  remoteAddr?: { hostname?: string };
  server?: BunServer & ServerEnv;
}

/** The client's address, from a source that a client cannot forge on this runtime. */
export function peerAddress(c: Context): string | undefined {
  if (onWorkers) return c.req.header('cf-connecting-ip');
  const env: ServerEnv | undefined = c.env?.server ?? c.env;
  const node = env?.incoming?.socket?.remoteAddress;
  return node ?? env?.remoteAddr?.hostname ?? env?.requestIP?.(c.req.raw)?.address;
}

export function hasClientLeft(c: Context): boolean {
  return (c.env as ServerEnv | undefined)?.outgoing?.closed ?? c.req.raw.signal.aborted;
}

/** Keeps a Worker alive until `work` is done. Other runtimes need no asking. */
export function inBackground(c: Context, work: Promise<unknown> | undefined): void {
  try {
    if (work) c.executionCtx.waitUntil(work);
  } catch {
    // Hono throws where there is no execution context.
  }
}
