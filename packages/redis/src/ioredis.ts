import { type Revivable, reviverOf } from './revive';
import type { Connection } from './scripts';
import { type Emitter, overSocket, type SendToClient } from './socket';

/** An ioredis `Redis` or `Cluster`, version 5 or 6. */
export interface IoredisClient extends Emitter {
  readonly isCluster: boolean;
  readonly status: string;
  readonly options: { readonly enableOfflineQueue?: boolean | undefined };
  connect(): Promise<unknown>;
  call(command: string, args: string[]): Promise<unknown>;
}

/** Every client has these, though its types leave them out. */
type ByteCommands = Record<'evalBuffer' | 'evalshaBuffer', (args: (string | Buffer)[]) => Promise<unknown>>;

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
  // With auto-pipelining, version 5 loses the name of a command that is given to `callBuffer`.
  const send: SendToClient = (command, args, asBytes) =>
    asBytes
      ? (client as unknown as ByteCommands)[`${command}Buffer`](args)
      : client.call(command, args as string[]);
  return {
    ...overSocket(client, isConnecting, send),
    isCluster: client.isCluster,
    revive: reviverOf(client as IoredisClient & Revivable),
    hasEnded: () => client.status === 'end',
  };
}
