import type { IncomingMessage, ServerResponse } from 'node:http';
import {
  andThen,
  decide,
  type HeaderFormat,
  type Maybe,
  nodeSignal,
  outageResult,
  Result,
  refusal,
  resultOf,
} from '@spillway/core/internal';
import { BadRequest, type Rule } from './rule';

/** The rule whose `maxWait` is the shortest, if any has one. */
function withShortestWait(rules: readonly Rule[]): Rule {
  return rules.reduce((a, b) => (b.maxWaitMs < a.maxWaitMs ? b : a));
}

/** Charges all the rules that a request matched, or none. Throws `BadRequest` before anything is charged. */
export function enforce(
  rules: readonly Rule[],
  request: IncomingMessage,
  response: ServerResponse,
  formats: readonly HeaderFormat[],
): Maybe<Result> {
  const requests =
    rules.length === 1 ? rules[0].requestsOf(request) : rules.flatMap((rule) => rule.requestsOf(request));
  const { maxWaitMs, limiter } = withShortestWait(rules);
  const answer =
    maxWaitMs < Infinity
      ? limiter.hold(requests, maxWaitMs, { signal: nodeSignal(request, response), priority: 0 })
      : decide(requests);
  // There is no decision if the proxy has hung up, and then nobody reads the refusal.
  return andThen(answer, (decision) =>
    decision ? (outageResult(decision) ?? resultOf(decision, formats)) : bareRefusal(429),
  );
}

export function bareRefusal(status: 403 | 429): Result {
  return new Result(undefined, undefined, refusal(status));
}

/** Counts an admitted request under a shadow rule, which neither delays nor changes the response. */
export function countInShadow(rule: Rule, request: IncomingMessage): void {
  try {
    void decide(rule.requestsOf(request));
  } catch (error) {
    if (!(error instanceof BadRequest)) throw error;
  }
}
