import type { Store } from '@spillway/core';
import { checkOptions, invalid, wholeNumber } from '@spillway/core/internal';
import { connectStore } from '@spillway/store';

export { RateLimitObject } from './object';

/** What the store needs of a `DurableObjectNamespace`. */
export interface Namespace<Id = unknown> {
  idFromName(name: string): Id;
  get(id: Id): {
    fetch(
      url: string,
      init: { method: string; body: string },
    ): Promise<{ ok: boolean; text(): Promise<string> }>;
  };
}

export interface DurableObjectStoreOptions {
  /** Starts every object's name. Default `'spillway'`. */
  prefix?: string | undefined;
  /** How many objects the keys are spread over. Changing it starts every count afresh. Default 64. */
  objects?: number | undefined;
}

/** Each call is billed, and a decision reads the controls when it needs to. */
const HEARTBEAT = '2m';

/**
 * Counts in Durable Objects of the class `RateLimitObject`.
 *
 * @example
 * rateLimit({ name: 'api', limit: 100, window: '1m', store: (c) => durableObjectStore(c.env.LIMITS) });
 */
export function durableObjectStore<Id>(
  namespace: Namespace<Id>,
  options: DurableObjectStoreOptions = {},
): Store {
  if (typeof namespace?.idFromName !== 'function')
    throw invalid('namespace', 'the binding of a Durable Object, such as env.LIMITS', namespace);
  checkOptions('durableObjectStore', options, ['prefix', 'objects']);

  async function send(name: string, body: string): Promise<string> {
    // A stub belongs to one request, and may be broken after an error, so each call makes its own.
    const stub = namespace.get(namespace.idFromName(name));
    const response = await stub.fetch('https://object.invalid/', { method: 'POST', body });
    const text = await response.text();
    if (!response.ok) throw new Error(`the Durable Object failed: ${text}`);
    return text;
  }

  const shards = wholeNumber('objects', options.objects ?? 64, 1, 4096);
  return connectStore(send, { prefix: options.prefix, heartbeat: HEARTBEAT, shards });
}
