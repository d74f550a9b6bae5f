import { lookAt, type Rule } from '../store/contract';
import { EVERY_KEY } from '../store/controls';
import { takeAll, unlimited } from '../strategies/all-or-none';
import { answerEach, blocked, cancel, combine, identity } from '../strategies/decision';
import type { LimiterDecision, OnDecided, Owner, PermitRequest, Requests } from '../strategies/model';
import { all, andThen, type Maybe } from '../support/maybe';
import { isAddressKey } from './keys';

const ownerOf = (request: PermitRequest): Owner => request.limit.owner;

/** The rule of a request, with the limit of the override that applies to it. */
export function overridden({ asked, key, subject, limit }: PermitRequest): Rule {
  const { id, counter } = limit.owner;
  if (counter.controls.sizeOf('override', id) === 0) return asked;
  for (const candidate of [key, subject, EVERY_KEY]) {
    const limits = counter.controls.get('override', id, candidate)?.limits;
    if (limits && Object.hasOwn(limits, limit.name))
      return limit.withLimit(asked, limits[limit.name] ?? Infinity);
  }
  return asked;
}

/** The keys whose block refuses a request. A caller whose address is lost is taken for any address that is blocked. */
function blockKeysOf({ key, subject, caller, limit }: PermitRequest): string[] {
  const { id, counter, ipv6Subnet } = limit.owner;
  const address = caller?.isLost
    ? counter.controls.inForce('block', id, isAddressKey).next().value?.key
    : caller?.keyFor(ipv6Subnet);
  return address === undefined ? [key, subject] : [key, subject, address];
}

/** Whether the store sees a block on this key as it takes the requests. */
function isCounted(key: string, requests: Requests, counts?: readonly string[]): boolean {
  return requests.some(
    (it) => it.key === key && it.rule.limit < Infinity && (counts?.includes(it.rule.id) ?? true),
  );
}

/**
 * What is left of a cached block that the store would not see: one on the client's address, on a key that the limits
 * map to others, or from before the limits changed.
 */
function uncountedBlockMs(request: PermitRequest, requests: Requests): number {
  const { id, counter, limits } = ownerOf(request);
  const { controls } = counter;
  if (controls.sizeOf('block', id) === 0) return 0;
  let blockedMs = 0;
  for (const key of blockKeysOf(request)) {
    const control = controls.get('block', id, key);
    if (!control) continue;
    const { counts = [] } = control;
    const isForOtherLimits =
      !counts.includes(request.rule.id) && limits.some((limit) => counts.includes(limit.id));
    if (!isCounted(key, requests, counts) && !isForOtherLimits)
      blockedMs = Math.max(blockedMs, controls.newest(control)?.forMs ?? 0);
  }
  return blockedMs;
}

/** The same from the store's usages, for when there are more blocks than the cache holds. */
function lookUpBlockMs(request: PermitRequest, requests: Requests): Maybe<number> {
  const { counter, anyRule: rule } = request.limit;
  if (!counter.controls.isIncomplete) return 0;
  const keys = [...new Set(blockKeysOf(request))].filter((key) => !isCounted(key, requests));
  const outcomes = all(keys.map((key) => counter.apply(lookAt({ rule, key }))));
  return andThen(outcomes, (each) => Math.max(0, ...each.map((outcome) => outcome?.blockedMs ?? 0)));
}

/** The refusal by the limiter that has a block for one of the requests. */
function refusalBy(request: PermitRequest, requests: Requests, blockedMs: number): LimiterDecision {
  const own = requests.filter((each) => ownerOf(each) === ownerOf(request));
  return answerEach(own, (each) => blocked(each, blockedMs));
}

/** Applies overrides to the requests, and gives the refusal if their caller is blocked. */
function applyControls(requests: Requests): Maybe<LimiterDecision | undefined> {
  let isComplete = true;
  for (const request of requests) {
    request.rule = overridden(request);
    isComplete &&= !request.limit.counter.controls.isIncomplete;
  }
  for (const request of requests) {
    const blockedMs = uncountedBlockMs(request, requests);
    if (blockedMs > 0) return refusalBy(request, requests, blockedMs);
  }
  if (isComplete) return undefined;
  const looked = all(requests.map((request) => lookUpBlockMs(request, requests)));
  return andThen(looked, (blocksMs) => {
    const index = blocksMs.findIndex((blockedMs) => blockedMs > 0);
    return index < 0 ? undefined : refusalBy(requests[index], requests, blocksMs[index]);
  });
}

/** Whether the store could ban a key that is within an override of which this instance has yet to hear. */
function mayBanWrongly({ rule, mayBan, limit }: PermitRequest): boolean {
  return rule.ban !== undefined && mayBan && limit.counter.remote?.client.feed.isStale === true;
}

/** Readies each limiter for use, and tells whether any control could bear on the requests. */
function enter(requests: Requests): boolean {
  let hasControls = false;
  for (let i = 0; i < requests.length; i++) {
    const owner = ownerOf(requests[i]);
    owner.enter();
    hasControls ||=
      !owner.counter.controls.isEmpty || requests[i].rule !== requests[i].asked || mayBanWrongly(requests[i]);
  }
  return hasControls;
}

/** An instance that has just started learns of overrides and blocks only with its first reply. */
function isOutdated(requests: Requests, wereApplied: boolean): boolean {
  for (let i = 0; i < requests.length; i++) {
    const request = requests[i];
    const { remote, controls } = request.limit.counter;
    if (!remote || controls.isEmpty) continue;
    if (overridden(request).limit !== request.rule.limit || uncountedBlockMs(request, requests) > 0)
      return true;
    if (!wereApplied && controls.isIncomplete) return true;
  }
  return false;
}

/** Makes a function that charges all of some requests or none, and passes the decision through `finish`. */
function decider(finish: OnDecided): (requests: Requests) => Maybe<LimiterDecision> {
  const verifier =
    (wereApplied: boolean): OnDecided =>
    (decision, requests) => {
      // The refund of an outdated decision needs the requests as they were.
      const copies = isOutdated(requests, wereApplied) && requests.map((request) => request.again());
      for (let i = 0; i < requests.length; i++) requests[i].caller = undefined;
      if (!copies) return finish(decision, requests);
      cancel(decision);
      return withControls(copies);
    };
  const [verifyPlain, verifyControlled] = [verifier(false), verifier(true)];
  const withControls = (requests: Requests): Maybe<LimiterDecision> =>
    andThen(applyControls(requests), (refusal) =>
      refusal ? finish(refusal, requests) : takeAll(requests, verifyControlled),
    );
  const withoutBanFirst = (requests: Requests): Maybe<LimiterDecision> =>
    andThen(attempt(requests.map((request) => request.again(request.count, false))), (decision) =>
      decision.allowed || decision.degraded ? finish(decision, requests) : withControls(requests),
    );
  return (requests) => {
    if (!enter(requests)) return takeAll(requests, verifyPlain);
    return requests.some(mayBanWrongly) ? withoutBanFirst(requests) : withControls(requests);
  };
}

/** Each limiter concludes a decision if it went through, or if that limiter refused it. */
export function conclude(decision: LimiterDecision): LimiterDecision {
  const owner = ownerOf(decision.request);
  if (!decision.limits || decision.parts.every(({ request }) => ownerOf(request) === owner))
    return owner.conclude(decision);
  const { parts, allowed } = decision;
  const owners = new Set(
    parts.filter((part) => allowed || !part.allowed).map(({ request }) => ownerOf(request)),
  );
  for (const each of owners) each.conclude(combine(parts.filter((part) => ownerOf(part.request) === each)));
  return combine(parts);
}

/**
 * The one way to a decision, for `consume`, a middleware and the gateway alike. The requests may belong to several
 * limiters. One with a count of zero only looks.
 */
export const decide = decider(conclude);

/** `decide` for a caller that may try again, and so calls `conclude` itself. */
export const attempt = decider(identity);

/** Concludes the refusal of a call that has given up waiting. Its attempts brought no ban, so this counts it toward one. */
export function concludeRefusal(refusal: LimiterDecision): Maybe<LimiterDecision> {
  const { parts } = refusal;
  if (refusal.degraded || !parts.some(({ request, isBlocked }) => request.rule.ban && !isBlocked))
    return conclude(refusal);
  const requests = parts.map(({ request }) => request);
  const looked = takeAll(
    requests.map((request) => request.again(0, true)),
    identity,
  );
  return andThen(looked, (look) =>
    conclude(
      answerEach(requests, (request, i) => {
        const { isBlocked, retryAfterMs, resetMs } = look.parts[i];
        return isBlocked ? blocked(request, retryAfterMs, resetMs) : parts[i];
      }),
    ),
  );
}

/** Looks at the best count that there is for each request, and charges nothing. */
export async function peek(requests: Requests): Promise<LimiterDecision> {
  const looks = requests.map((request) => request.again(0, false));
  const hasControls = enter(looks);
  const refusal = hasControls && (await applyControls(looks));
  if (refusal) return conclude(refusal);
  const parts = await Promise.all(looks.map((look) => unlimited(look) ?? look.limit.counter.peek(look)));
  const mustLookAgain = isOutdated(looks, hasControls);
  for (const look of looks) look.caller = undefined;
  return mustLookAgain ? peek(requests) : conclude(parts.length === 1 ? parts[0] : combine(parts));
}
