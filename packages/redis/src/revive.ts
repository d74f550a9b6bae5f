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

const isOurs = (script: unknown): boolean =>
  [DECIDE, ANNOUNCE].some(({ sha1, source }) => script === sha1 || script === source);

/**
 * ioredis reconnects only when its socket closes. Left alone, it stays with a connection that swallows
 * everything, a frozen primary that has been replaced, or a primary that has become a replica.
 */
export function reviverOf(client: Revivable): (cause: unknown) => void {
  const seen = new WeakSet<object>();
  let lookedAt = -Infinity;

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
    if (performance.now() - lookedAt < LOOK_EVERY_MS) return;
    lookedAt = performance.now();
    if (!client.nodes) return reconnectIfStuck(client, String(cause).includes('READONLY'));
    for (const node of client.nodes()) reconnectIfStuck(node, false);
    if (client.status === 'ready') client.refreshSlotsCache?.();
  };
}
