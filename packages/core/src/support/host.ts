/** Time and scheduling, which the simulator replaces. */
export interface Host {
  /** Requests share no timers, sockets or promises here, so nothing may be batched or left running. */
  readonly isolated: boolean;
  /** The process is frozen between requests, so its timers cannot be relied on. */
  readonly frozen: boolean;
  /** The process is a worker of Node's `cluster`, or one of several that PM2 runs. */
  readonly hasSiblings?: boolean;
  /** Milliseconds on a clock that never jumps. */
  now(): number;
  /** How long the event loop has waited for work in all, or 0 on a runtime that does not tell. */
  idleMs(): number;
  /** Whole milliseconds since 1970. */
  wallTime(): number;
  /** Returns a function that cancels. A `background` timer does not keep the process alive. */
  after(delayMs: number, run: () => void, background?: boolean): () => void;
  /** Runs once this turn of the event loop has read its I/O. */
  endOfTurn(run: () => void): void;
  newId(): string;
  /** Gives one of Node's modules, where there are any. An import would break the bundles of other runtimes. */
  readonly builtin?: NodeJS.Process['getBuiltinModule'] | undefined;
}

const LONGEST_TIMER_MS = 2 ** 31 - 1;

export const onWorkers: boolean =
  (globalThis as { navigator?: { userAgent?: string } }).navigator?.userAgent === 'Cloudflare-Workers';

const isolated = onWorkers || 'EdgeRuntime' in globalThis;

/** Captured at load, since a callback that is given to a test's fake timers may never run. */
const defer = isolated ? undefined : (globalThis.setImmediate ?? setTimeout);

/** Set by AWS Lambda (and so by Netlify), by Vercel, and by Google's Cloud Run functions. */
const FROZEN_HOST_VARIABLES = ['AWS_LAMBDA_FUNCTION_NAME', 'VERCEL_REGION', 'FUNCTION_TARGET'];

const { Deno } = globalThis as {
  Deno?: { permissions?: { querySync?(permission: object): { state: string } } };
};

/** Deno would ask for a permission that it does not have. */
function environment(variable: string): string | undefined {
  if (Deno && Deno.permissions?.querySync?.({ name: 'env', variable }).state !== 'granted') return undefined;
  return globalThis.process?.env?.[variable];
}

/** Where Next.js and Vercel keep the present request's context, for handlers that get none as an argument. */
const REQUEST_CONTEXTS = [Symbol.for('@next/request-context'), Symbol.for('@vercel/request-context')];
type RequestContexts = Record<
  symbol,
  { get(): { waitUntil?(work: Promise<unknown>): void } | undefined } | undefined
>;

/** Keeps the present request's process awake for `work`, on a platform that offers this to any code. */
export function waitUntil(work: Promise<unknown>): void {
  for (const key of REQUEST_CONTEXTS) (globalThis as RequestContexts)[key]?.get()?.waitUntil?.(work);
}

export const systemHost: Host = {
  isolated,
  get frozen() {
    return (
      FROZEN_HOST_VARIABLES.some(environment) &&
      environment('AWS_LAMBDA_INITIALIZATION_TYPE') !== 'lambda-managed-instances'
    );
  },
  get hasSiblings() {
    if (Number(environment('NODE_APP_INSTANCE')) > 0) return true;
    const cluster = globalThis.process?.send && this.builtin?.('node:cluster');
    return (cluster as { isWorker?: boolean } | undefined)?.isWorker === true;
  },
  now: () => performance.now(),
  idleMs: () => performance.nodeTiming?.idleTime ?? 0,
  wallTime: () => Date.now(),
  after(delayMs, run, background) {
    const timer = setTimeout(run, Math.min(Math.ceil(delayMs), LONGEST_TIMER_MS));
    if (background) timer.unref?.();
    return () => clearTimeout(timer);
  },
  endOfTurn: (run) => (defer ? defer(run) : run()),
  newId: () => crypto.randomUUID().slice(-12),
  builtin: isolated ? undefined : globalThis.process?.getBuiltinModule,
};
