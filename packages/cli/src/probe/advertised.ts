import { getRateLimits } from 'ratelimit-header-parser';

/** What is known of a window's length. The two are equal where it was stated. */
interface WindowRange {
  readonly leastMs: number;
  readonly mostMs: number;
}

/** What one response's headers say about the smallest of its limits. */
export interface Advertised {
  readonly limit?: number;
  readonly windowMs?: number;
  readonly hasRemaining: boolean;
  /** The time until the reset, allowing for rounding and for the server's clock being off. */
  readonly untilReset?: WindowRange;
  readonly retryAfter?: { readonly text: string; readonly ms: number | undefined };
}

type Headers = Readonly<Record<string, string | string[] | undefined>>;

/** A server may round both the present and the wait up to a whole second. */
const ROUNDING_MS = 2000;
const YEAR_MS = 366 * 86_400_000;

/** The drafts allow a policy's name without quotes, which the parser would drop. */
function quoteNames(field: unknown): string {
  return String(field ?? '').replace(/(^|, *)([a-z*][\w.:/*-]*)(?=;)/gi, '$1"$2"');
}

function retryAfterMs(text: string, serverNow: number): number | undefined {
  if (/^\d+(\.\d+)?$/.test(text)) return Number(text) * 1000;
  const date = text.endsWith('GMT') ? Date.parse(text) : Number.NaN;
  return Number.isNaN(date) ? undefined : Math.max(0, date - serverNow);
}

function untilReset(reset: Date | undefined, serverNow: number): WindowRange | undefined {
  const leastMs = Number(reset) - Math.max(Date.now(), serverNow) - ROUNDING_MS;
  const mostMs = Number(reset) - Math.min(Date.now(), serverNow) + ROUNDING_MS / 2;
  return leastMs > 0 && leastMs < YEAR_MS ? { leastMs, mostMs } : undefined;
}

/** Reads every IETF draft's fields and the `X-RateLimit-*` family. Names must be in lower case. */
export function readAdvertised(headers: Headers): Advertised {
  const all = getRateLimits({
    ...(headers as Record<string, string>),
    ratelimit: quoteNames(headers.ratelimit),
    'ratelimit-policy': quoteNames(headers['ratelimit-policy']),
  });
  const counts = all.filter(({ limit, unit = 'requests' }) => unit === 'requests' && Number(limit) >= 0);
  const limit = counts.length > 0 ? Math.min(...counts.map((it) => Number(it.limit))) : undefined;
  // The older drafts state one limit in two fields.
  const entries = counts.filter((it) => it.limit === limit);
  const seconds = entries.find((it) => it.window)?.window;
  const serverNow = Date.parse(String(headers.date)) || Date.now();
  const text = headers['retry-after']?.toString();
  return {
    limit,
    windowMs: seconds && seconds * 1000,
    hasRemaining: all.some((it) => Number.isFinite(it.remaining)),
    untilReset: untilReset(entries.find((it) => it.reset)?.reset, serverNow),
    retryAfter: text === undefined ? undefined : { text, ms: retryAfterMs(text, serverNow) },
  };
}
