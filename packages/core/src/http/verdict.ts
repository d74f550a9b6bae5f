import type { Settings } from '../limiter/options';
import type { Ruling } from '../strategies/decision';
import { type HeaderFormat, type HeaderSink, mergeFormats, policyNames, writeLimitHeaders } from './headers';

interface Refusal {
  readonly status: 429 | 503;
  /** Of type `PROBLEM_JSON`. It never shows the key. */
  readonly body: string;
}

export const PROBLEM_JSON = 'application/problem+json';

const PROBLEM_TYPES = 'https://iana.org/assignments/http-problem-types#';
const NONE: readonly never[] = [];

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

/** All that an adapter needs to answer a request or pass it on. It speaks for the middlewares before it too. */
export class Verdict {
  /** Missing if the request was shed. */
  declare readonly decision: Ruling | undefined;
  /** The rulings that the headers show. */
  declare readonly shown: readonly Ruling[];
  declare readonly formats: readonly HeaderFormat[];
  declare readonly refusal: Refusal | undefined;
  /** When the newest of `shown` was decided. */
  declare readonly shownAt: number;
  /** If set, to be called once when the request is over, with whether the client stayed for the response. */
  declare finish: ((completed: boolean) => Promise<void> | undefined) | undefined;

  constructor(
    decision: Ruling | undefined,
    shown = NONE as readonly Ruling[],
    formats = NONE as readonly HeaderFormat[],
    refusal?: Refusal,
    shownAt = Date.now(),
  ) {
    this.decision = decision;
    this.shown = shown;
    this.formats = formats;
    this.refusal = refusal;
    this.shownAt = shownAt;
    this.finish = undefined;
  }

  writeHeaders(response: HeaderSink): void {
    if (this.shown.length > 0) writeLimitHeaders(response, this.shown, this.formats, this.shownAt);
    if (this.refusal?.status === 503) response.setHeader('Retry-After', '1');
  }
}

/** A 503, for a request that was shed or that the `'deny'` policy refused. It adds no counts. */
export function unavailable(policy: string, decision?: Ruling, earlier?: Verdict): Verdict {
  return new Verdict(decision, earlier?.shown, earlier?.formats, problem(503, [policy]), earlier?.shownAt);
}

/** The 503 for a ruling of the `'deny'` policy, if it is one. */
export function denial(settings: Settings, ruling: Ruling, earlier?: Verdict): Verdict | undefined {
  const isDenied = ruling.degraded && settings.onStoreFailure === 'deny';
  return isDenied ? unavailable(settings.name, ruling, earlier) : undefined;
}

/** Passes a request on and leaves its response as it would have been. */
export function silent(decision: Ruling, earlier: Verdict | undefined): Verdict {
  return new Verdict(
    earlier?.decision ?? decision,
    earlier?.shown,
    earlier?.formats,
    undefined,
    earlier?.shownAt,
  );
}

/** Shows a decision beside those of the middlewares before it, so that the client sees the tightest. */
export function verdictOf(decision: Ruling, ownFormats: readonly HeaderFormat[], earlier?: Verdict): Verdict {
  const own = ownFormats.length === 0 && decision.allowed ? NONE : decision.parts;
  const shown = earlier ? earlier.shown.concat(own) : own;
  const formats = earlier ? mergeFormats(earlier.formats, ownFormats) : ownFormats;
  return new Verdict(decision, shown, formats, decision.allowed ? undefined : overLimit(shown));
}

function overLimit(shown: readonly Ruling[]): Refusal {
  const violated = policyNames(shown).filter((_, i) => !shown[i].allowed);
  return problem(429, violated);
}
