import { checkOptions } from '../support/checks';
import type { Strategy } from './shared';

/** Every decision is the store's. The decisions of one event-loop turn share a round trip. */
export function exact(options: Record<string, never> = {}): Strategy {
  checkOptions('exact', options, []);
  return { name: 'exact', start: () => undefined };
}
