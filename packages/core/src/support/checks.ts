import ms from 'ms';

/** Text with a unit: `'500ms'`, `'15m'`, `'1 hour'`. */
export type Duration = string;

export const MOST_PERMITS = 1e12;
const YEAR_MS = 366 * 86_400_000;

/** What other limiters call our options. */
const OUR_NAME_FOR: Record<string, string> = {
  max: 'limit',
  points: 'limit',
  windowMs: 'window',
  duration: 'window',
  keyGenerator: 'key',
  id: 'key',
  keyPrefix: 'name',
  identifier: 'name',
  namespace: 'name',
  storeClient: 'store',
  db: 'store',
  driver: 'store',
  handler: 'onRefused',
  message: 'onRefused',
  statusCode: 'onRefused',
  errorMessage: 'onRefused',
  standardHeaders: 'headers',
  legacyHeaders: 'headers',
  disableHeader: 'headers',
  skipSuccessfulRequests: 'countIf',
  skipFailedRequests: 'countIf',
  whitelist: 'skip',
  passOnStoreError: 'onStoreFailure',
  insuranceLimiter: 'onStoreFailure',
};

/** A wrong option or argument. `option` is its path, such as `limits.day.window`. */
export class OptionError extends TypeError {
  readonly option: string;

  constructor(option: string, problem: string) {
    super(`spillway: ${option} ${problem}`);
    this.option = option;
  }
}

/** An error quotes this many characters of a value. */
const LONGEST_SHOWN = 60;

/** Hides a URL's login, with or without its scheme, and a connection string's password. */
export function withoutPassword(text: string): string {
  return text.replace(/^([^:]*:(?:\/\/)?).+@/, '$1…@').replace(/(password\s*=).+/i, '$1…');
}

function show(value: unknown): string {
  if (typeof value === 'string') {
    const text = withoutPassword(value);
    return JSON.stringify(text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text);
  }
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  return Array.isArray(value) ? 'an array' : 'an object';
}

export function invalid(option: string, rule: string, value: unknown): OptionError {
  return new OptionError(option, `must be ${rule}; received ${show(value)}`);
}

/** Throws unless `options` is an object with only `known` names. `path` goes before a name in errors. */
export function checkOptions(owner: string, options: unknown, known: readonly string[], path = ''): void {
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    throw invalid(`the options of ${owner}`, 'an object', options);
  }
  for (const name in options) {
    if (known.includes(name)) continue;
    const ours = known.find((it) => it === OUR_NAME_FOR[name] || it.toLowerCase() === name.toLowerCase());
    const remedy = ours ? `use ${ours}` : `its options are ${known.join(', ') || 'none'}`;
    throw new OptionError(path + name, `is not an option of ${owner}; ${remedy}`);
  }
}

export function wholeNumber(option: string, value: unknown, least: number, most = MOST_PERMITS): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= least && value <= most) return value;
  throw invalid(option, `a whole number from ${least} to ${most}`, value);
}

export function numberBetween(option: string, value: unknown, least: number, most: number): number {
  if (typeof value === 'number' && value >= least && value <= most) return value;
  throw invalid(option, `a number from ${least} to ${most}`, value);
}

export function durationMs(option: string, value: unknown, leastMs = 1, mostMs = YEAR_MS): number {
  if (typeof value === 'string' && /\d\s*M\s*$/.test(value)) {
    throw invalid(option, "clear about minutes or months: write '1m' or '30d'", value);
  }
  const hasUnit = typeof value === 'string' && /[a-z]\s*$/i.test(value);
  const parsed: number | undefined = hasUnit ? ms(value.trim() as ms.StringValue) : undefined;
  if (parsed === undefined)
    throw invalid(option, "text with a unit, such as '500ms', '15m' or '1 hour'", value);
  if (parsed >= leastMs && parsed <= mostMs) return Math.round(parsed);
  throw invalid(option, `from ${ms(leastMs)} to ${ms(mostMs)}`, value);
}

export function oneOf<T>(option: string, value: unknown, choices: readonly T[]): T {
  if (choices.includes(value as T)) return value as T;
  throw invalid(option, `one of ${choices.map(show).join(', ')}`, value);
}

export function optionalFunction<T>(option: string, value: T): T {
  if (value === undefined || typeof value === 'function') return value;
  throw invalid(option, 'a function', value);
}
