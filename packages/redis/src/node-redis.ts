// The `redis` package has several kinds of client, and each takes a command in its own way.

import { invalid } from '@spillway/core/internal';
import { slotOf } from './cluster';
import type { Connection } from './scripts';
import { type Emitter, overSocket, type SendToClient } from './socket';

/** From `createClient()`, `createCluster()`, `createSentinel()` or `createClientPool()`. */
export interface NodeRedisClient extends Emitter {
  readonly isOpen: boolean;
  readonly isReady?: boolean;
  sendCommand(...args: never[]): Promise<unknown>;
}

interface Sender {
  sendCommand(...args: unknown[]): Promise<unknown>;
}

/** With version 4's `legacyMode`, a client takes callbacks, and keeps its promises under `v4`. */
interface MaybeLegacy {
  readonly options?: { legacyMode?: boolean };
  readonly v4?: Sender;
}

interface ClusterNode {
  readonly client?: { readonly isReady?: boolean };
  /** Set during its first connection. */
  readonly connectPromise?: unknown;
}

function isReconnecting(cluster: object, key: string): boolean {
  const node = (cluster as { slots?: ({ master: ClusterNode } | undefined)[] }).slots?.[slotOf(key)]?.master;
  return node?.client?.isReady === false && !node.connectPromise;
}

/** Replies come as numbers and text, whatever types the application has asked its client for. */
const PLAIN_TYPES = { typeMapping: {} };
/** Version 4 goes by the first of these, and later ones by the second. 36 is `$`, which starts a reply of text. */
const typesFor = (asBytes: boolean): object =>
  asBytes ? { returnBuffers: true, typeMapping: { 36: Buffer } } : PLAIN_TYPES;
const IS_READ_ONLY = false;
const FIRST_KEY = 2;

export function nodeRedisConnection(client: NodeRedisClient & MaybeLegacy): Connection {
  if (typeof client?.isOpen !== 'boolean' || typeof client.on !== 'function') {
    const makers = 'createClient(), createCluster(), createSentinel() or createClientPool()';
    throw invalid('client', `the result of the redis package's ${makers}`, client);
  }
  const sender = (client.options?.legacyMode ? client.v4 : client) as Sender;
  const isConnecting = (): boolean => client.isOpen && client.isReady === false;

  if ('masters' in client) {
    const send: SendToClient = (command, args, asBytes) =>
      // The node's client would queue the command, and its `close` would then never end.
      isReconnecting(client, args[FIRST_KEY] as string)
        ? Promise.reject(new Error('a node of the Cluster is not connected'))
        : sender.sendCommand(args[FIRST_KEY], IS_READ_ONLY, [command, ...args], typesFor(asBytes));
    return { ...overSocket(client, isConnecting, send, 'connect'), isCluster: true };
  }
  if ('getMasterNode' in client) {
    // This client holds commands itself until it has found the primary.
    return overSocket(
      client,
      () => false,
      (command, args, asBytes) => sender.sendCommand(IS_READ_ONLY, [command, ...args], typesFor(asBytes)),
    );
  }
  // A command that is still unwritten when the connection fails would stay queued, and `close` would never end.
  return overSocket(client, isConnecting, (command, args, asBytes, newSignal) =>
    sender.sendCommand([command, ...args], { ...typesFor(asBytes), abortSignal: newSignal() }),
  );
}
