// For adapters whose handlers take a `Request` and return a `Response`.
import type { Signal } from '../support/abort';
import { onWorkers } from '../support/host';
import { nodeAdapter } from './node';
import { afterNodeClose, nodeSignal } from './node-exchange';
import type { NodeRequest, NodeResponse } from './node-types';
import type { HttpResult } from './result';

/** What each runtime passes to a handler after the request. */
export interface Env {
  server?: Env;
  // Node, through @hono/node-server.
  incoming?: NodeRequest;
  outgoing?: NodeResponse;
  // Deno.
  remoteAddr?: { hostname?: string };
  completed?: Promise<void>;
  // Bun.
  port?: number;
  requestIP?(request: Request): { address: string } | null;
  // Lambda, behind API Gateway, a function URL or a load balancer, then Lambda@Edge.
  requestContext?: { identity?: { sourceIp?: string }; http?: { sourceIp?: string }; elb?: object };
  event?: { Records?: { cf?: { request?: { clientIp?: string } } }[] };
}

/** A Worker's `env` is its bindings, whose names mean nothing here. */
export function serverOf(env: unknown): Env {
  return (!onWorkers && ((env as Env | undefined)?.server ?? env)) || {};
}

function lambdaPeer(request: Request, { requestContext: context, event }: Env): string | undefined {
  if (context?.elb) return request.headers.get('x-forwarded-for')?.split(',').at(-1)?.trim();
  return context?.http?.sourceIp ?? context?.identity?.sourceIp ?? event?.Records?.[0]?.cf?.request?.clientIp;
}

/** The client's address, from a source that it cannot forge. `env` is the runtime's second argument. */
export function webPeer(request: Request, env: unknown): string | undefined {
  if (onWorkers) return request.headers.get('cf-connecting-ip') ?? undefined;
  const server = serverOf(env);
  if (server.incoming) return nodeAdapter.peer(server.incoming);
  return server.remoteAddr?.hostname ?? server.requestIP?.(request)?.address ?? lambdaPeer(request, server);
}

/** Whether a request that has no peer has lost it. `env` is the runtime's second argument. */
export function webHasLeft(env: unknown): boolean {
  const server = serverOf(env);
  if (server.incoming) return nodeAdapter.hasLeft(server.incoming);
  // Bun also forgets the address once a request is answered or replaced. On a Unix socket there was none to lose.
  return server.requestIP !== undefined && Boolean(server.port);
}

/** A signal that aborts if the client leaves. `env` is the runtime's second argument. */
export function webSignal(request: Request, env: unknown): Signal {
  const { incoming, outgoing, completed } = serverOf(env);
  // On Node a request's own signal misses a client that left before it was first read.
  if (incoming && outgoing) return nodeSignal(incoming, outgoing);
  if (incoming) {
    // A client may ask for an upgrade on any route, so its leaving does not show that a handler is done.
    const controller = new AbortController();
    afterNodeClose(incoming, undefined, () => controller.abort());
    return controller.signal;
  }
  // Deno's promise never settles if it is first read after the request is over.
  completed?.catch(() => {});
  // Deno aborts the signal of a request when it upgrades it, though the client stays.
  const isDenoUpgrade = 'Deno' in globalThis && request.headers.has('sec-websocket-key');
  return isDenoUpgrade ? new AbortController().signal : request.signal;
}

/** `instanceof` would not do, since @hono/node-server replaces the global class. */
export function isResponse(value: unknown): value is Response {
  return typeof (value as Response | undefined)?.headers?.get === 'function';
}

/** What Deno keeps on a response under symbols of its own, and has no other way to tell. */
export function internalsOf(response: Response): unknown[] {
  return Object.getOwnPropertySymbols(response).map((key) => Reflect.get(response, key));
}

function denoStateOf(response: Response): { bodyDecoded: boolean } | undefined {
  return internalsOf(response).find((it) => 'bodyDecoded' in Object(it)) as
    | { bodyDecoded: boolean }
    | undefined;
}

/** A response like this one, with headers that can be changed. */
export function copyOf(response: Response, body: Response['body']): Response {
  // Only this form keeps a Worker's `encodeBody`, which cannot be read.
  if (onWorkers) return new Response(body, response);
  // @hono/node-server would share the headers of a response, immutable or not.
  const { status, statusText, headers } = response;
  const copy = new Response(body, { status, statusText, headers: new Headers(headers) });
  // Deno sends no Content-Encoding for a body that `fetch` has decoded, and must know that of the copy too.
  if (denoStateOf(response)?.bodyDecoded) Object.assign(denoStateOf(copy) ?? {}, { bodyDecoded: true });
  return copy;
}

/** The response with the result's headers. A redirect or a fetched Response is immutable, and so is copied. */
export function withHeaders(response: Response, result: HttpResult): Response {
  const write = (target: Response): Response => {
    result.writeHeaders({ setHeader: (name, value) => target.headers.set(name, value) });
    return target;
  };
  try {
    return write(response);
  } catch {
    // `Response.error()` and a response whose body is used up cannot be copied. They are the runtime's to refuse.
    const isSound = response.status !== 0 && !response.bodyUsed;
    return isSound ? write(copyOf(response, response.body)) : response;
  }
}
