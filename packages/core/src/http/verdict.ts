import type { Ruling } from '../limiter/decision';
import { type Header, type HeaderFormat, limitHeaders, policyNames } from './headers';

export interface Refusal {
  readonly status: 429 | 503;
  /** Of type `PROBLEM_JSON`. It never shows the key. */
  readonly body: string;
}

/** All that an adapter needs to answer a request or pass it on. */
export interface Verdict {
  /** Missing if the request was shed. */
  readonly decision: Ruling | undefined;
  /** For this middleware and those that ran before it. */
  readonly headers: readonly Header[];
  readonly refusal: Refusal | undefined;
  /** If set, to be called once when the request is over, with whether the client stayed for the response. */
  finish: ((completed: boolean) => Promise<void> | undefined) | undefined;
  /** What `headers` was made from, for a later middleware to add to. */
  readonly shown: readonly Ruling[];
  readonly formats: readonly HeaderFormat[];
}

export const PROBLEM_JSON = 'application/problem+json';

const PROBLEM_TYPES = 'https://iana.org/assignments/http-problem-types#';
const RETRY_SOON: Header = ['Retry-After', '1'];

function problem(status: Refusal['status'], violated: readonly string[]): Refusal {
  const [type, title] =
    status === 429
      ? ['quota-exceeded', 'Too Many Requests']
      : ['temporary-reduced-capacity', 'Service Unavailable'];
  return {
    status,
    body: JSON.stringify({ type: PROBLEM_TYPES + type, title, status, 'violated-policies': violated }),
  };
}

/** A 503, for a request that was shed or that the `'deny'` policy refused. It adds no counts. */
export function unavailable(policy: string, decision?: Ruling, earlier?: Verdict): Verdict {
  return {
    decision,
    headers: [...(earlier?.headers ?? []), RETRY_SOON],
    refusal: problem(503, [policy]),
    finish: undefined,
    shown: [],
    formats: [],
  };
}

/** Passes a request on and leaves its response as it would have been. */
export function silent(decision: Ruling, earlier: Verdict | undefined): Verdict {
  const { headers = [], shown = [], formats = [] } = earlier ?? {};
  return {
    decision: earlier?.decision ?? decision,
    headers,
    refusal: undefined,
    finish: undefined,
    shown,
    formats,
  };
}

/** Shows a decision beside those of the middlewares before it, so that the client sees the tightest. */
export function verdictOf(decision: Ruling, ownFormats: readonly HeaderFormat[], earlier?: Verdict): Verdict {
  const isHidden = ownFormats.length === 0;
  const own = isHidden && decision.allowed ? [] : decision.parts;
  const shown = earlier ? [...earlier.shown, ...own] : own;
  const formats = earlier ? mergeFormats(earlier.formats, ownFormats) : ownFormats;
  const headers = shown.length === 0 ? [] : limitHeaders(shown, formats);
  const refusal = decision.allowed
    ? undefined
    : problem(
        429,
        policyNames(shown).filter((_, i) => !shown[i].allowed),
      );
  return { decision, headers, refusal, finish: undefined, shown, formats };
}

/** Drafts write the same fields, so the first middleware's draft stands. */
function mergeFormats(
  earlier: readonly HeaderFormat[],
  own: readonly HeaderFormat[],
): readonly HeaderFormat[] {
  const hasDraft = earlier.some((format) => format !== 'legacy');
  return [
    ...earlier,
    ...own.filter((format) => (format === 'legacy' ? !earlier.includes(format) : !hasDraft)),
  ];
}
