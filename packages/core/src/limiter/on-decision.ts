import type { Decision, LimiterDecision } from '../strategies/model';
import { messageOf } from '../support/logger';
import { fromUser } from '../support/maybe';
import { shownKey } from './keys';
import type { DecisionEvent, Settings } from './options';

/** The hook gets a copy, and what it throws is only logged, so that it can change nothing. */
export function callOnDecision(
  { settings, warn }: { settings: Settings; warn(topic: string, message: string): void },
  onDecision: (event: DecisionEvent) => unknown,
  decision: LimiterDecision,
): LimiterDecision {
  const log = (error: unknown): void => warn('onDecision', `onDecision failed: ${messageOf(error)}`);
  const copy: Decision = { ...decision };
  if (decision.limits)
    copy.limits = Object.fromEntries(decision.parts.map((part) => [part.request.rule.name, { ...part }]));
  try {
    const result = fromUser(
      onDecision({ name: settings.name, key: shownKey(decision.request.key), decision: copy }),
    );
    if (result instanceof Promise) result.catch(log);
  } catch (error) {
    log(error);
  }
  return decision;
}
