import { type Revivable, reviverOf } from './revive';
import type { Connection } from './scripts';
import { type Emitter, overSocket } from './socket';

/** An ioredis `Redis` or `Cluster`, version 5 or 6. */
export interface IoredisClient extends Emitter {
  readonly isCluster: boolean;
  readonly status: string;
  readonly options: { readonly enableOfflineQueue?: boolean | undefined };
  connect(): Promise<unknown>;
  call(command: string, args: string[]): Promise<unknown>;
  callBuffer(command: string, args: string[]): Promise<unknown>;
}

export function ioredisConnection(client: IoredisClient): Connection {
  const isConnecting = (): boolean => {
    // A lazy client. If it cannot connect, it says so in an error event.
    if (client.status === 'wait') client.connect().catch(() => {});
    if (client.status.startsWith('connect')) return true;
    // Its status lags a little behind its socket.
    if (client.status === 'ready' && client.stream?.writable !== false) return false;
    // Between attempts, a client that has no queue refuses a command at once, which spares the wait.
    return client.status !== 'end' && client.options.enableOfflineQueue !== false;
  };
  return {
    ...overSocket(client, isConnecting, (command, args, asBytes) =>
      client[asBytes ? 'callBuffer' : 'call'](command, args as string[]),
    ),
    isCluster: client.isCluster,
    revive: reviverOf(client as IoredisClient & Revivable),
    hasEnded: () => client.status === 'end',
  };
}
