import type { AlgorithmName } from '../algorithms/names';
import { LONGEST_TIMEOUT_MS } from '../remote/client';
import type { Meter } from '../stats/meter';
import type { Store } from '../store/contract';
import { MemoryStore } from '../store/memory';
import { exact } from '../strategies/exact';
import type { Decision, DecisionOf } from '../strategies/model';
import { FAILURE_POLICIES, type FailurePolicy } from '../strategies/outage';
import type { Strategy } from '../strategies/shared';
import type { Period, ResetsOn } from '../support/calendar';
import {
  checkOptions,
  type Duration,
  durationMs,
  invalid,
  OptionError,
  oneOf,
  optionalFunction,
} from '../support/checks';
import type { Host } from '../support/host';
import { type Logger, ownLogger } from '../support/logger';
import type { BanOptions } from './bans';
import { type Key, readIpv6Subnet } from './keys';
import { LIMIT_OPTIONS, Limit, type LimitInput } from './limit';
import type { ThresholdEvent } from './thresholds';

/** A value or, in a middleware, a callback that gets `Args` and gives the value. */
export type Variable<Value, Args> = [Args] extends [never]
  ? Value
  : Args extends unknown[]
    ? Value | ((...args: Args) => Value | PromiseLike<Value>)
    : never;

interface ThresholdOptions {
  /** The parts of the limit at which `onThreshold` is called, such as `[0.8, 1]`. */
  thresholds?: readonly number[] | undefined;
}

interface WindowLimit<Args> extends ThresholdOptions {
  /** Permits per window, from 0 (refuse all) to 10^12, or `Infinity` for no limit. */
  limit: Variable<number, Args>;
  /** Text with a unit: `'500ms'`, `'15m'`, `'1 hour'`. */
  window: Variable<Duration, Args>;
  /** Default `'sliding-log'`. */
  algorithm?: AlgorithmName | undefined;
  /** A token bucket's capacity. Default `limit`. */
  burst?: number | undefined;
}

interface PeriodLimit<Args> extends ThresholdOptions {
  /** Permits per period, from 0 (refuse all) to 10^12, or `Infinity` for no limit. */
  limit: Variable<number, Args>;
  /** A calendar period. */
  period: Variable<Period, Args>;
  /** An IANA name. Default UTC. */
  timeZone?: Variable<string | undefined, Args>;
  /** A day of the month or a weekday's name. Default the 1st, or Monday. */
  resetsOn?: Variable<ResetsOn | undefined, Args>;
}

interface ConcurrencyLimit<Args> {
  /** The most at once, across all instances. */
  concurrent: Variable<number, Args>;
  /** The slots of a dead process are free within this time. Default `'10s'`. */
  hold?: Duration | undefined;
}

type Only<Options> = Options & {
  [Name in Exclude<(typeof LIMIT_OPTIONS)[number], keyof Options | 'ban' | 'soft'>]?: undefined;
};

/** One limit: so many in a window, in a calendar period, or at once. */
export type LimitOptions<Args = never> = (
  | Only<WindowLimit<Args>>
  | Only<PeriodLimit<Args>>
  | Only<ConcurrencyLimit<Args>>
) & {
  /** Blocks a key that keeps being refused. */
  ban?: BanOptions | undefined;
  /** Counts past the limit, and refuses nothing. */
  soft?: boolean | undefined;
};

export type NoLimit = { [Option in (typeof LIMIT_OPTIONS)[number]]?: undefined };

/** Either one limit, or several that are charged all or none. */
export type OneOrSeveral<One, Each, Name extends string> =
  (One & { limits?: undefined }) | ({ limits: Record<Name, Each> } & NoLimit);

/** What `onDecision` hears. The key may be a secret, such as an API key. */
export interface DecisionEvent {
  name: string;
  /** With several limits, the tightest one's. An address starts with `@`, and the digest of a long key with `#`. */
  key: string;
  decision: Decision;
}

/** `Name` is the names in `limits`. */
export interface CommonOptions<Name extends string = string> {
  /** Names the count and the policy in headers. Required with a shared store. */
  name?: string | undefined;
  /** Default: a memory store of the limiter's own. */
  store?: Store | undefined;
  /** How a shared store is used. Default `exact()`. */
  strategy?: Strategy | undefined;
  /** What decides while the store does not. Default `'estimate'`. */
  onStoreFailure?: FailurePolicy | undefined;
  /** The longest that a request waits on a silent store. Default `'1s'`. */
  timeout?: Duration | undefined;
  /** The prefix length by which IPv6 clients are counted. Default 56. */
  ipv6Subnet?: number | undefined;
  /** Count and report, but refuse nothing. */
  shadow?: boolean | undefined;
  /** Hears every decision, and changes nothing. */
  onDecision?:
    | ((event: Omit<DecisionEvent, 'decision'> & { decision: DecisionOf<Name> }) => unknown)
    | undefined;
  /** Called on one instance, once for a key, one of its limit's `thresholds`, and a period or window. */
  onThreshold?: ((event: ThresholdEvent<Name>) => unknown) | undefined;
  /** Whether to keep statistics and publish them to a shared store. Default true. */
  stats?: boolean | undefined;
  /** An OpenTelemetry meter, to report the statistics through. */
  meter?: Meter | undefined;
  /** Default `console`. */
  logger?: Logger | undefined;
}

/** An entry of a limiter's `limits`. */
export type LimitEntry = LimitOptions & {
  /** Maps the caller's key to this limit's own. */
  key?: ((key: Key) => Key) | undefined;
  /** This limit's own cost for each call. */
  cost?: number | undefined;
};

export type LimiterOptions<Name extends string = string> = CommonOptions<NoInfer<Name>> &
  OneOrSeveral<LimitOptions, LimitEntry, Name>;

/** A limiter's options, unchecked. */
export type LimiterInput = CommonOptions & LimitInput & { limits?: unknown };

/** A limiter's options, checked. */
export interface Settings {
  /** Names its counts in the store. */
  readonly id: string;
  readonly name: string;
  readonly limits: readonly Limit[];
  /** Whether the limits were given as `limits`, even if there is only one. */
  readonly hasParts: boolean;
  /** Whether its limits may continue those of another limiter of its name. */
  readonly findsAliases: boolean;
  /** Whether the limits belong to a middleware, whose functions take a request. */
  readonly perRequest: boolean;
  /** The middleware has no `key`, so a key that reads as an address is one. */
  readonly byAddress: boolean;
  readonly ipv6Subnet: number;
  readonly store: Store;
  readonly strategy: Strategy;
  readonly onStoreFailure: FailurePolicy;
  readonly timeoutMs: number;
  /** Where one request cannot wake another, each call waits alone. */
  readonly sharesQueue: boolean;
  readonly shadow: boolean;
  readonly stats: boolean;
  readonly onDecision: CommonOptions['onDecision'];
  readonly onThreshold: CommonOptions['onThreshold'];
  readonly meter: Meter | undefined;
  readonly logger: Logger;
}

export const LIMITER_OPTIONS: readonly string[] = [
  ...LIMIT_OPTIONS,
  ...['limits', 'name', 'store', 'strategy', 'onStoreFailure', 'timeout', 'ipv6Subnet'],
  ...['shadow', 'onDecision', 'onThreshold', 'stats', 'meter', 'logger'],
];
const MOST_LIMITS = 16;

let unnamedLimiters = 0;

function checkName(option: string, name: unknown): string {
  if (name === '__proto__') throw invalid(option, 'a name that an object can have as a property', name);
  if (typeof name === 'string' && /^[^\p{C}\p{Zl}\p{Zp}]{1,64}$/u.test(name)) return name;
  throw invalid(option, '1 to 64 printable characters', name);
}

function hasMethods(value: unknown, ...methods: string[]): boolean {
  return methods.every((method) => typeof (value as Record<string, unknown> | null)?.[method] === 'function');
}

function readLimits(
  options: LimiterInput,
  id: string,
  name: string,
  perRequest: boolean,
  strategy: Strategy,
): Limit[] {
  const { limits } = options;
  if (limits === undefined) {
    const input = Object.fromEntries(LIMIT_OPTIONS.map((option) => [option, options[option]]));
    return [new Limit({ id, name }, '', input, perRequest, strategy)];
  }
  const stray = LIMIT_OPTIONS.find((option) => options[option] !== undefined);
  if (stray) throw new OptionError(stray, 'cannot stand beside limits; move it into each entry');
  const entries = typeof limits === 'object' && !Array.isArray(limits) ? Object.entries(limits ?? {}) : [];
  if (entries.length === 0 || entries.length > MOST_LIMITS)
    throw invalid('limits', `an object of 1 to ${MOST_LIMITS} named limits`, limits);
  return entries.map(([entry, input]) => {
    const path = `limits.${checkName('a name in limits', entry)}`;
    checkOptions(
      path,
      input,
      [...LIMIT_OPTIONS, 'key', 'cost', ...(perRequest ? ['resetIf'] : [])],
      `${path}.`,
    );
    return new Limit({ id, name }, entry, input, perRequest, strategy);
  });
}

/** Refuses what the strategy, or the host, cannot do as it promises. */
function checkFit({ strategy, store, onStoreFailure, limits }: Settings, host: Host): void {
  const named = `${strategy.name}()`;
  if ((strategy.name !== 'exact' || onStoreFailure === 'split') && (host.isolated || host.frozen)) {
    const [option, value] = strategy.name === 'exact' ? ['onStoreFailure', "'split'"] : ['strategy', named];
    const instances = host.isolated ? 'isolates come and go uncounted' : 'processes are frozen and uncounted';
    throw new OptionError(
      option,
      `${value} cannot work on this runtime: ${instances}, and run no timer between requests`,
    );
  }
  if (strategy.name === 'exact' || (!store.shared && strategy.name !== 'split')) return;
  for (const { path, holdMs, ban, isSoft, thresholds } of limits) {
    if ((isSoft || thresholds) && strategy.name === 'split')
      throw new OptionError(
        path + (isSoft ? 'soft' : 'thresholds'),
        'cannot work under split(), where no instance knows the whole count',
      );
    if (holdMs)
      throw new OptionError(
        `${path}concurrent`,
        `needs exact(): under ${named} the store does not see each slot taken and freed`,
      );
    if (ban && (strategy.name === 'sync' || strategy.name === 'split'))
      throw new OptionError(
        `${path}ban`,
        `cannot work under ${named}, which may refuse a client that is within its limit`,
      );
  }
  if (!strategy.shareOf && !store.shared)
    throw new OptionError(
      'strategy',
      'split() needs either instances, or a shared store to count them through',
    );
}

/** Checks a limiter's options. A middleware passes how it reads keys, and its limits may then hold functions. */
export function readSettings(
  options: LimiterInput,
  host: Host,
  middleware?: { byAddress: boolean },
): Settings {
  const { store = new MemoryStore(host.wallTime), strategy = exact() } = options;
  const { logger = console, meter } = options;
  if (!hasMethods(store, store?.shared ? 'run' : 'applyBatch'))
    throw invalid(
      'store',
      'a store, such as memoryStore(), redisStore(client) or postgresStore(pool)',
      store,
    );
  if (!hasMethods(strategy, 'start'))
    throw invalid('strategy', 'the result of a call such as lease()', strategy);
  if (!hasMethods(logger, 'warn', 'error')) throw invalid('logger', 'an object with warn and error', logger);
  if (meter !== undefined && !hasMethods(meter, 'createObservableCounter', 'createObservableGauge'))
    throw invalid('meter', 'an OpenTelemetry meter', meter);
  if (meter && options.stats === false)
    throw new OptionError('meter', 'has nothing to report with stats: false');
  if (store.shared && options.name === undefined)
    throw new OptionError(
      'name',
      'is required with a shared store, so that no two limiters share a count by accident',
    );
  const name = checkName('name', options.name ?? 'default');
  const id = options.name === undefined ? `#${++unnamedLimiters}` : encodeURIComponent(name);
  // A memory store has no round trip to save, so it just counts.
  const inUse = store.shared || strategy.shareOf ? strategy : exact();
  const limits = readLimits(options, id, name, middleware !== undefined, inUse);
  const settings: Settings = {
    id,
    name,
    limits,
    hasParts: options.limits !== undefined,
    findsAliases: options.name !== undefined && options.store !== undefined,
    perRequest: middleware !== undefined,
    byAddress: middleware?.byAddress ?? false,
    ipv6Subnet: readIpv6Subnet(options.ipv6Subnet),
    store,
    strategy,
    onStoreFailure: oneOf('onStoreFailure', options.onStoreFailure ?? 'estimate', FAILURE_POLICIES),
    timeoutMs: durationMs('timeout', options.timeout ?? '1s', 1, LONGEST_TIMEOUT_MS),
    sharesQueue: !host.isolated,
    shadow: oneOf('shadow', options.shadow ?? false, [true, false]),
    stats: oneOf('stats', options.stats ?? true, [true, false]),
    onDecision: optionalFunction('onDecision', options.onDecision),
    onThreshold: optionalFunction('onThreshold', options.onThreshold),
    meter,
    logger: ownLogger(logger),
  };
  const warned = limits.find(({ thresholds }) => thresholds);
  if (warned && !settings.onThreshold) throw new OptionError(`${warned.path}thresholds`, 'needs onThreshold');
  if (settings.onThreshold && !warned)
    throw new OptionError('onThreshold', 'needs a limit that has thresholds');
  checkFit(settings, host);
  return settings;
}
