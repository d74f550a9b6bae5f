import type { Rule } from '../store/contract';
import { EVERY_KEY } from '../store/notices';
import { takeAll, unlimited } from '../strategies/all-or-none';
import { answerEach, blocked, cancel, combine, type LimiterDecision } from '../strategies/decision';
import type { PermitRequest, Requests } from '../strategies/request';
import { asItIs, type Then } from '../strategies/strategy';
import { all, andThen, type Maybe } from '../support/maybe';
import { isAddressKey } from './keys';
import { limitOf, type Owner } from './limit';

const ownerOf = (request: PermitRequest): Owner => limitOf(request).owner;

/** The rule of a request, with the limit of the override that applies to it. */
export function overridden(request: PermitRequest): Rule {
  const { asked, key, subject } = request;
  const limit = limitOf(request);
  const { id, counter } = limit.owner;
  if (!counter.notices.has('override', id)) return asked;
  for (const candidate of [key, subject, EVERY_KEY]) {
    const limits = counter.notices.get('override', id, candidate)?.limits;
    if (limits && Object.hasOwn(limits, limit.name))
      return limit.withLimit(asked, limits[limit.name] ?? Infinity);
  }
  return asked;
}

/** The key of the caller's address. One whose address is lost is taken for any address that is blocked. */
function addressKeyOf({ caller }: PermitRequest, { id, counter, ipv6Subnet }: Owner): string | undefined {
  return caller?.isLost ? counter.notices.findKey('block', id, isAddressKey) : caller?.keyFor(ipv6Subnet);
}

/**
 * What is left of a block that the store would not see, since none of the requests is for a count that holds it:
 * one on the client's address, on a key that the limits map to others, or from before the limits changed.
 */
function unseenBlockMs(request: PermitRequest, requests: Requests): number {
  const owner = ownerOf(request);
  const { id, counter, limits } = owner;
  const { notices } = counter;
  if (!notices.has('block', id)) return 0;
  let blockedMs = 0;
  for (const key of [request.key, request.subject, addressKeyOf(request, owner)]) {
    const notice = key === undefined ? undefined : notices.get('block', id, key);
    if (!notice) continue;
    const { counts = [] } = notice;
    const isSeen = requests.some(
      (each) => each.key === key && each.rule.limit < Infinity && counts.includes(each.rule.id),
    );
    const isForOtherLimits =
      !counts.includes(request.rule.id) && limits.some((limit) => counts.includes(limit.id));
    if (!isSeen && !isForOtherLimits) blockedMs = Math.max(blockedMs, notices.timeLeftMs(notice));
  }
  return blockedMs;
}

/** Applies overrides to the requests, and gives the refusal if their caller is blocked. */
function screen(requests: Requests): LimiterDecision | undefined {
  for (const request of requests) request.rule = overridden(request);
  for (const request of requests) {
    const blockedMs = unseenBlockMs(request, requests);
    if (blockedMs === 0) continue;
    const own = requests.filter((each) => ownerOf(each) === ownerOf(request));
    return answerEach(own, (each) => blocked(each, blockedMs));
  }
  return undefined;
}

/** Readies each limiter for use, and tells whether any notice could bear on the requests. */
function enter(requests: Requests): boolean {
  let hasNotices = false;
  for (let i = 0; i < requests.length; i++) {
    const owner = ownerOf(requests[i]);
    owner.enter();
    hasNotices ||= !owner.counter.notices.isEmpty || requests[i].rule !== requests[i].asked;
  }
  return hasNotices;
}

/** An instance that has just started learns of overrides and blocks only with its first reply. */
function isOutdated(requests: Requests): boolean {
  for (let i = 0; i < requests.length; i++) {
    const request = requests[i];
    const { counter } = limitOf(request);
    if (!counter.link || counter.notices.isEmpty) continue;
    if (overridden(request).limit !== request.rule.limit || unseenBlockMs(request, requests) > 0) return true;
  }
  return false;
}

/** Makes a function that charges all of some requests or none, and passes the decision through `finish`. */
function deciding(finish: Then): (requests: Requests) => Maybe<LimiterDecision> {
  const start = (requests: Requests, hasNotices: boolean): Maybe<LimiterDecision> => {
    const refusal = hasNotices && screen(requests);
    return refusal ? finish(refusal, requests) : takeAll(requests, verify);
  };
  const verify: Then = (decision, requests) => {
    // The refund of an outdated decision needs the requests as they were.
    const copies = isOutdated(requests) && requests.map((request) => request.again());
    for (let i = 0; i < requests.length; i++) requests[i].caller = undefined;
    if (!copies) return finish(decision, requests);
    cancel(decision);
    return start(copies, true);
  };
  return (requests) => start(requests, enter(requests));
}

/** Each limiter hears of a decision if it went through, or if that limiter refused it. */
export function conclude(decision: LimiterDecision): Maybe<LimiterDecision> {
  const owner = ownerOf(decision.request);
  if (!decision.limits || decision.parts.every(({ request }) => ownerOf(request) === owner))
    return owner.conclude(decision);
  const { parts, allowed } = decision;
  const owners = new Set(
    parts.filter((part) => allowed || !part.allowed).map(({ request }) => ownerOf(request)),
  );
  const concluded = [...owners].map((each) =>
    each.conclude(combine(parts.filter((part) => ownerOf(part.request) === each))),
  );
  return andThen(all(concluded), () => combine(parts));
}

/**
 * The one way to a decision, for `consume`, a middleware and the gateway alike. The requests may belong to several
 * limiters. One with a count of zero only looks.
 */
export const decide = deciding(conclude);

/** `decide` for a caller that may try again, and so calls `conclude` itself. */
export const attempt = deciding(asItIs);

/** Looks at the best count that there is for each request, and charges nothing. */
export async function peek(requests: Requests): Promise<LimiterDecision> {
  const looks = requests.map((request) => request.again(0));
  const refusal = enter(looks) && screen(looks);
  if (refusal) return conclude(refusal);
  const parts = await Promise.all(looks.map((look) => unlimited(look) ?? limitOf(look).counter.peek(look)));
  const mustLookAgain = isOutdated(looks);
  for (const look of looks) look.caller = undefined;
  return mustLookAgain ? peek(requests) : conclude(parts.length === 1 ? parts[0] : combine(parts));
}
