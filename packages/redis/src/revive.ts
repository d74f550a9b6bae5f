import { ANNOUNCE, DECIDE } from './scripts.generated';

/** The parts of an ioredis `Redis` or `Cluster` that tell whether it is stuck, and free it. */
export interface Revivable {
  readonly status: string;
  readonly options: { readonly sentinels?: unknown };
  readonly commandQueue?: { toArray(): { command: { args: unknown[] } }[] };
  readonly stream?: { destroy(): unknown };
  nodes?(): Revivable[];
  refreshSlotsCache?(): void;
}

/** A connection is stuck if one command heads its queue at two looks this far apart. */
const LOOK_EVERY_MS = 700;
const REFRESH_SLOTS_EVERY_MS = 200;

/** Returns a function that is true at most once in `periodMs`. */
function throttle(periodMs: number): () => boolean {
  let last = -Infinity;
  return () => {
    if (performance.now() - last < periodMs) return false;
    last = performance.now();
    return true;
  };
}

const isOurs = (script: unknown): boolean =>
  [DECIDE, ANNOUNCE].some(({ sha1, source }) => script === sha1 || script === source);

/**
 * ioredis reconnects only when its socket closes. Left alone, it stays with a connection that swallows
 * everything, a frozen primary that has been replaced, or a primary that has become a replica.
 */
export function reviverOf(client: Revivable): (cause: unknown) => void {
  const seen = new WeakSet<object>();
  const mayLook = throttle(LOOK_EVERY_MS);
  const mayRefresh = throttle(REFRESH_SLOTS_EVERY_MS);

  function reconnectIfStuck({ status, options, commandQueue, stream }: Revivable, isReplica: boolean): void {
    const waiting = commandQueue?.toArray() ?? [];
    // The client sends its unanswered commands again, and only ours are known to be safe to repeat.
    // In a handshake none has been sent, and Sentinel may name another primary by now.
    const mayDrop =
      status === 'ready'
        ? waiting.every(({ command }) => isOurs(command.args[0]))
        : status === 'connect' && options.sentinels;
    if (mayDrop && (isReplica || seen.has(waiting[0]))) stream?.destroy();
    if (waiting[0]) seen.add(waiting[0]);
  }

  return (cause) => {
    if (mayLook()) {
      const isReplica = !client.nodes && String(cause).includes('READONLY');
      for (const node of client.nodes?.() ?? [client]) reconnectIfStuck(node, isReplica);
    }
    if (client.status === 'ready' && mayRefresh()) client.refreshSlotsCache?.();
  };
}
