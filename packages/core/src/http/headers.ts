import type { Rule } from '../store/contract';
import { tightest } from '../strategies/decision';
import type { LimiterDecision } from '../strategies/model';
import { invalid, OptionError, oneOf } from '../support/checks';

const HEADER_FORMATS = ['draft-12', 'draft-8', 'draft-7', 'draft-6', 'legacy'] as const;
export type HeaderFormat = (typeof HEADER_FORMATS)[number];

/** Node's `ServerResponse` is one. */
export interface HeaderSink {
  setHeader(name: string, value: string): unknown;
}

type Writer = (
  response: HeaderSink,
  decisions: readonly LimiterDecision[],
  one: LimiterDecision,
  now: number,
) => void;

export function readFormats(option: unknown): readonly HeaderFormat[] {
  if (option === undefined) return ['draft-8', 'legacy'];
  if (option === false) return [];
  if (option === true) throw invalid('headers', 'a format, a list of formats or false', option);
  const formats = [...new Set([option].flat())].map((format) => oneOf('headers', format, HEADER_FORMATS));
  const drafts = formats.filter((format) => format !== 'legacy');
  if (drafts.length <= 1) return formats;
  throw new OptionError(
    'headers',
    `cannot hold both ${drafts[0]} and ${drafts[1]}: they write the same fields`,
  );
}

/** Drafts write the same fields, so the first middleware's draft stands. */
export function mergeFormats(
  earlier: readonly HeaderFormat[],
  own: readonly HeaderFormat[],
): readonly HeaderFormat[] {
  const hasDraft = earlier.some((format) => format !== 'legacy');
  return earlier.concat(
    own.filter((format) => (format === 'legacy' ? !earlier.includes(format) : !hasDraft)),
  );
}

/** Until a retry, or until the reset if allowed. A cost that can never pass gets the window. */
function millisecondsOf({ allowed, resetMs, retryAfterMs, request }: LimiterDecision, now: number): number {
  if (allowed) return resetMs;
  if (retryAfterMs < Infinity) return retryAfterMs;
  const { calendar, windowMs } = request.rule;
  return calendar ? calendar.periodAt(now)[1] - now : windowMs;
}

function secondsOf(decision: LimiterDecision, now: number): number {
  return Math.ceil(millisecondsOf(decision, now) / 1000);
}

/** In seconds. A calendar period has the length of the one that holds `now`. */
function windowOf({ calendar, windowMs }: Rule, now: number): number {
  const period = calendar?.periodAt(now);
  return Math.ceil((period ? period[1] - period[0] : windowMs) / 1000);
}

/** A header holds only ASCII, so other characters are percent-encoded. */
function inAscii(name: string): string {
  return name.replace(/[^ -~]+/g, encodeURIComponent);
}

/** A name for each decision. Those in one field must differ, whatever their case. */
export function policyNames(decisions: readonly LimiterDecision[]): string[] {
  if (decisions.length === 1) return [decisions[0].request.rule.name];
  const taken = new Set<string>();
  return decisions.map(({ request }) => {
    let name = request.rule.name;
    for (let n = 2; taken.has(inAscii(name).toLowerCase()); n++) name = `${request.rule.name}-${n}`;
    taken.add(inAscii(name).toLowerCase());
    return name;
  });
}

/** How a rule starts its item in RateLimit, and its whole item in RateLimit-Policy. */
interface Label {
  readonly name: string;
  readonly window: number;
  readonly quoted: string;
  readonly policy: string;
}

const labels = /* @__PURE__ */ new WeakMap<Rule, Label>();

function labelOf(rule: Rule, name: string, window: number): Label {
  const known = labels.get(rule);
  if (known?.name === name && known.window === window) return known;
  // JSON quotes printable ASCII as structured fields do.
  const quoted = JSON.stringify(inAscii(name));
  const extent = rule.isConcurrent ? 'qu="concurrent-requests"' : `w=${window}`;
  const label = { name, window, quoted, policy: `${quoted};q=${rule.limit};${extent}` };
  labels.set(rule, label);
  return label;
}

/** `remaining` and `time` start those two parameters. */
function namedLists(
  response: HeaderSink,
  decisions: readonly LimiterDecision[],
  now: number,
  remaining: string,
  time: string,
): void {
  const names = policyNames(decisions);
  let policies = '';
  let states = '';
  for (let i = 0; i < decisions.length; i++) {
    const decision = decisions[i];
    const { rule } = decision.request;
    const { quoted, policy } = labelOf(rule, names[i], windowOf(rule, now));
    const comma = i === 0 ? '' : ', ';
    policies += comma + policy;
    states += comma + quoted + remaining + decision.remaining;
    if (!(rule.isConcurrent && decision.allowed)) states += time + secondsOf(decision, now);
  }
  response.setHeader('RateLimit-Policy', policies);
  response.setHeader('RateLimit', states);
}

/**
 * Drafts 6 and 7 have no policy without a window. They also forbid two with one quota, so the stricter stands:
 * the one with the longer window.
 */
function plainPolicy(response: HeaderSink, decisions: readonly LimiterDecision[], now: number): void {
  const windows = new Map<number, number>();
  for (const { limit, request } of decisions)
    if (!request.rule.isConcurrent)
      windows.set(limit, Math.max(windows.get(limit) ?? 0, windowOf(request.rule, now)));
  const policies = Array.from(windows, ([limit, window]) => `${limit};w=${window}`);
  if (policies.length > 0) response.setHeader('RateLimit-Policy', policies.join(', '));
}

/** The formats that cannot list every policy show the tightest, `one`. */
const WRITERS: Record<HeaderFormat, Writer> = {
  'draft-12': (response, decisions, _one, now) => namedLists(response, decisions, now, ';a=', ';w='),
  'draft-8': (response, decisions, _one, now) => namedLists(response, decisions, now, ';r=', ';t='),
  'draft-7'(response, decisions, one, now) {
    plainPolicy(response, decisions, now);
    response.setHeader(
      'RateLimit',
      `limit=${one.limit}, remaining=${one.remaining}, reset=${secondsOf(one, now)}`,
    );
  },
  'draft-6'(response, decisions, one, now) {
    plainPolicy(response, decisions, now);
    response.setHeader('RateLimit-Limit', `${one.limit}`);
    response.setHeader('RateLimit-Remaining', `${one.remaining}`);
    response.setHeader('RateLimit-Reset', `${secondsOf(one, now)}`);
  },
  legacy(response, _decisions, one, now) {
    response.setHeader('X-RateLimit-Limit', `${one.limit}`);
    response.setHeader('X-RateLimit-Remaining', `${one.remaining}`);
    response.setHeader('X-RateLimit-Reset', `${Math.ceil((now + millisecondsOf(one, now)) / 1000)}`);
  },
};

/** Clients stop when nothing remains, so a soft limit has no headers. */
const isLimited = ({ limit, request }: LimiterDecision): boolean =>
  limit < Infinity && request.rule.softCapacity === undefined;

/** Clients pace themselves by what remains until a reset, so a slot limit stands for the rest only if it refused. */
function representative(decisions: readonly LimiterDecision[]): LimiterDecision {
  const one = tightest(decisions);
  if (!one.allowed || !one.request.rule.isConcurrent) return one;
  const rates = decisions.filter(({ request }) => !request.rule.isConcurrent);
  return rates.length > 0 ? tightest(rates) : one;
}

/** The limit headers for one decision under each policy, with Retry-After if any refused. */
export function writeLimitHeaders(
  response: HeaderSink,
  decisions: readonly LimiterDecision[],
  formats: readonly HeaderFormat[],
  now: number,
): void {
  const limited = decisions.every(isLimited) ? decisions : decisions.filter(isLimited);
  if (limited.length > 0) {
    const one = representative(limited);
    for (const format of formats) WRITERS[format](response, limited, one, now);
  }
  // A key can be blocked under no limit at all.
  const longest = tightest(decisions);
  if (!longest.allowed) response.setHeader('Retry-After', `${secondsOf(longest, now)}`);
}
