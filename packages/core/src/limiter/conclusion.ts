import type { Recorder } from '../stats/recorder';
import { combine } from '../strategies/decision';
import type { Decision, LimiterDecision } from '../strategies/model';
import type { Host } from '../support/host';
import { messageOf } from '../support/logger';
import { fromUser } from '../support/maybe';
import { keepSlot } from './charges';
import { shownKey } from './keys';
import type { Settings } from './options';

export type DecisionHook = NonNullable<Settings['onDecision']>;

interface Context {
  readonly settings: Settings;
  readonly recorder: Recorder;
  readonly isClosed: boolean;
  readonly warn: (topic: string, message: string) => void;
}

/** All that follows a limiter's decision: it keeps slots, applies shadow mode, and reports. */
export class Conclusion {
  readonly #context: Context;
  readonly #settings: Settings;
  readonly #host: Host;
  readonly #hasSlots: boolean;

  constructor(context: Context, host: Host) {
    const { limits } = context.settings;
    this.#context = context;
    this.#settings = context.settings;
    this.#host = host;
    this.#hasSlots = limits.some(({ holdMs }) => holdMs);
  }

  /** Returns the decision to give out. A peek has no consequences, and is not reported. */
  conclude(made: LimiterDecision): LimiterDecision {
    const decision = this.#settings.hasParts && !made.limits ? combine([made]) : made;
    if (decision.request.count === 0 && decision.parts.every(({ request }) => request.count === 0))
      return this.#inShadow(decision);
    if (decision.allowed && this.#hasSlots) this.#keepSlots(decision);
    this.#inShadow(decision);
    if (this.#settings.stats) this.#context.recorder.recordDecision(decision.request.key, decision);
    return decision;
  }

  /** The hook gets a copy, and what it throws is only logged, so that it can change nothing. */
  callOnDecision(onDecision: DecisionHook, decision: LimiterDecision): void {
    const warn = (error: unknown): void =>
      this.#context.warn('onDecision', `onDecision failed: ${messageOf(error)}`);
    const copy: Decision = { ...decision };
    if (decision.limits)
      copy.limits = Object.fromEntries(decision.parts.map((part) => [part.request.rule.name, { ...part }]));
    const event = { name: this.#settings.name, key: shownKey(decision.request.key), decision: copy };
    try {
      const result = fromUser(onDecision(event));
      if (result instanceof Promise) result.catch(warn);
    } catch (error) {
      warn(error);
    }
  }

  #keepSlots({ parts }: LimiterDecision): void {
    const { recorder } = this.#context;
    for (const part of parts) {
      const { rule, cost } = part.request;
      if (!rule.isConcurrent || part.charged === 0) continue;
      const stopRenewing = keepSlot(part, this.#host, () => !this.#context.isClosed);
      recorder.recordSlots(rule.name, cost);
      part.onRelease(() => {
        stopRenewing();
        recorder.recordSlots(rule.name, -cost);
      });
    }
  }

  #inShadow(decision: LimiterDecision): LimiterDecision {
    if (decision.allowed || !this.#settings.shadow) return decision;
    decision.allowed = true;
    decision.retryAfterMs = 0;
    decision.wouldRefuse = true;
    return decision;
  }
}
