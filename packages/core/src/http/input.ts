// Checks a middleware's options.

import { LIMITER, RateLimiter } from '../limiter/limiter';
import { checkUncancelled, LIMITER_OPTIONS, type LimiterInput, readSettings } from '../limiter/options';
import { checkOptions, invalid, OptionError, optionalFunction, wholeNumber } from '../support/checks';
import { systemHost } from '../support/host';
import type { Callback } from './request-reader';

/** The options, unchecked. */
export type Input = LimiterInput & {
  limiter?: RateLimiter;
  skip?: Callback;
  countIf?: Callback;
  resetIf?: Callback;
} & Record<string, unknown>;

const CALLBACKS = ['skip', 'countIf', 'resetIf', 'onDecision'];
const REQUEST_OPTIONS = [
  ...['limiter', 'key', 'cost', 'allow', 'deny', 'maxWait'],
  ...['trustProxy', 'proxyHeader', 'ipv6Subnet', 'headers', 'shed'],
];

/** `callbacks` are the options that the adapter reads itself. */
export function checkInput(options: Input, callbacks: readonly string[] = []): void {
  const known = new Set([...LIMITER_OPTIONS, ...REQUEST_OPTIONS, ...CALLBACKS, ...callbacks]);
  checkOptions('rateLimit', options, [...known]);
  for (const name of [...CALLBACKS, ...callbacks]) optionalFunction(name, options[name]);
}

export function limiterFor(options: Input): RateLimiter {
  const { limiter } = options;
  if (limiter === undefined) {
    const entries = Object.values(options.limits ?? [{}]) as ({ key?: unknown } | undefined)[];
    const byAddress = !options.key && entries.some((entry) => !entry?.key);
    return new RateLimiter(readSettings(options, systemHost, { byAddress }), systemHost);
  }
  if (!limiter?.[LIMITER]) throw invalid('limiter', 'the result of createLimiter()', limiter);
  const stray = LIMITER_OPTIONS.find(
    (option) => option !== 'ipv6Subnet' && option !== 'onDecision' && options[option] !== undefined,
  );
  if (stray) throw new OptionError(stray, 'cannot stand beside limiter; give it to createLimiter');
  return limiter;
}

export function readMaxInFlight(shed: unknown): number {
  if (shed === undefined) return Infinity;
  checkOptions('shed', shed, ['maxInFlight'], 'shed.');
  checkUncancelled('shed', systemHost);
  return wholeNumber('shed.maxInFlight', (shed as Input).maxInFlight, 1);
}
