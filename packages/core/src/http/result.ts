import { refund } from '../limiter/charges';
import { peek } from '../limiter/decide';
import type { Decision, LimiterDecision } from '../strategies/model';
import type { Maybe } from '../support/maybe';
import type { Client } from './client-address';
import { type HeaderFormat, type HeaderSink, mergeFormats, policyNames, writeLimitHeaders } from './headers';

/** The response to send in place of the handler's. It never shows the key. */
export interface Refusal {
  /** 429 over a limit, 403 for an address in `deny`, 503 when shed or refused for want of the store. */
  readonly status: 403 | 429 | 503;
  readonly contentType: string;
  readonly body: string;
}

/** All that an adapter needs to answer a request or pass it on. */
export interface HttpResult {
  /** Missing if the request was shed or denied. */
  readonly decision: Decision | undefined;
  /** The last argument for a callback that the adapter calls itself. */
  readonly client: Client;
  /** Whether the limit is on trial, so that its decision must not replace a live limiter's on the request. */
  readonly shadow: boolean;
  /** If set, the handler must not run. */
  readonly refusal: Refusal | undefined;
  /** Writes the headers for every limiter that has seen this request so far. */
  writeHeaders(response: HeaderSink): void;
  /**
   * If set, call it once when the handler is done, with whether it produced a status. On a host that may freeze,
   * the response must not end before the promise resolves, if there is one. Pass the response if `check` had none.
   */
  readonly onStatus: ((hasStatus: boolean, response?: unknown) => Promise<void> | undefined) | undefined;
  /** If set, call it once when the handler is done, and the whole response has gone out or the client has left. */
  readonly onEnd: (() => void) | undefined;
  /** Gives back all that the request took. Call it in place of those two if the handler will not run after all. */
  cancel(): void;
}

export const PROBLEM_JSON = 'application/problem+json';

const PROBLEM_TYPES = 'https://iana.org/assignments/http-problem-types#';
const PROBLEMS = {
  403: { type: 'about:blank', title: 'Forbidden' },
  429: { type: `${PROBLEM_TYPES}quota-exceeded`, title: 'Too Many Requests' },
  503: { type: `${PROBLEM_TYPES}temporary-reduced-capacity`, title: 'Service Unavailable' },
};
const NONE: readonly never[] = [];
const NO_CLIENT: Client = { address: 'unknown' };

export function refusal(status: Refusal['status'], violated?: readonly string[]): Refusal {
  const body = JSON.stringify({ ...PROBLEMS[status], status, 'violated-policies': violated });
  return { status, contentType: PROBLEM_JSON, body };
}

/** The results of one request form a list. Its fields are public, as another copy of Spillway may read them. */
export class Result implements HttpResult {
  declare readonly decision: LimiterDecision | undefined;
  declare client: Client;
  declare shadow: boolean;
  declare refusal: Refusal | undefined;
  declare onStatus: HttpResult['onStatus'];
  declare onEnd: HttpResult['onEnd'];
  /** The decisions that the headers show, and when the newest of them was made. */
  declare shown: readonly LimiterDecision[];
  declare shownAt: number;
  declare formats: readonly HeaderFormat[];
  declare isCancelled: boolean;
  declare owner: object | undefined;
  declare readonly earlier: Result | undefined;
  declare later: Result | undefined;

  /** It starts with the headers of the `earlier` result, and adds none. */
  constructor(decision: LimiterDecision | undefined, earlier?: Result, refused?: Refusal) {
    this.decision = decision;
    this.client = NO_CLIENT;
    this.shadow = false;
    this.refusal = refused;
    this.onStatus = undefined;
    this.onEnd = undefined;
    this.shown = earlier?.shown ?? NONE;
    this.shownAt = earlier?.shownAt ?? Date.now();
    this.formats = earlier?.formats ?? NONE;
    this.isCancelled = false;
    this.owner = undefined;
    this.earlier = earlier;
    this.later = undefined;
    if (earlier) earlier.later = this;
  }

  writeHeaders(response: HeaderSink): void {
    if (this.later) {
      this.later.writeHeaders(response);
      return;
    }
    if (this.shown.length > 0) writeLimitHeaders(response, this.shown, this.formats, this.shownAt);
    if (!this.refusal) return;
    // A shared cache would serve one client's refusal to the next.
    response.setHeader('Cache-Control', 'no-store');
    if (this.refusal.status === 503) response.setHeader('Retry-After', '1');
  }

  /** An adapter may go on to call `onStatus` and `onEnd`, which is harmless. */
  cancel(): void {
    this.isCancelled = true;
    if (this.decision) void refund(this.decision);
    void this.onStatus?.(false);
    this.onEnd?.();
  }

  /** Shows each refusal that a retry would meet in place of the admission under the same limit. */
  showNext(next: LimiterDecision): void {
    for (const part of next.parts) {
      if (part.allowed) continue;
      const index = this.shown.findIndex(({ request }) => request.rule === part.request.rule);
      this.shown = index < 0 ? [...this.shown, part] : this.shown.with(index, part);
    }
  }
}

/** The 503 for a decision of the `'deny'` policy, if it is one. */
export function outageResult(decision: LimiterDecision, earlier?: Result): Result | undefined {
  if (!decision.degraded) return undefined;
  for (const { reason, request } of decision.parts) {
    const { name, onStoreFailure } = request.limit.owner.settings;
    if (reason === 'outage' && onStoreFailure === 'deny')
      return new Result(decision, earlier, refusal(503, [name]));
  }
  return undefined;
}

/** Shows a decision beside those of the middlewares before it, so that the client sees the tightest. */
export function resultOf(
  decision: LimiterDecision,
  formats: readonly HeaderFormat[],
  earlier?: Result,
): Result {
  const result = new Result(decision, earlier);
  const own = formats.length === 0 && decision.allowed ? NONE : decision.parts;
  const shown = earlier ? earlier.shown.concat(own) : own;
  result.shown = shown;
  result.formats = earlier ? mergeFormats(earlier.formats, formats) : formats;
  if (earlier) result.shownAt = Date.now();
  if (decision.allowed) return result;
  const violated = policyNames(shown).filter((_, i) => !shown[i].allowed);
  result.refusal = refusal(429, violated);
  return result;
}

/** A refused request may have taken an earlier middleware's last permit, so a retry must wait for that too. */
export function withEarlierWaits(result: Result): Maybe<Result> {
  const peeks: Promise<void>[] = [];
  for (let other = result.earlier; other; other = other.earlier) {
    const { shadow, decision } = other;
    // The slots that this request holds will be free again when it is over.
    const parts = decision?.parts.filter(({ request }) => !request.rule.isConcurrent);
    if (shadow || !parts?.some(({ remaining, request }) => remaining < request.cost)) continue;
    peeks.push(peek(parts.map(({ request }) => request)).then((next) => result.showNext(next)));
  }
  return peeks.length === 0 ? result : Promise.all(peeks).then(() => result);
}
