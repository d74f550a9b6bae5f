import { ALGORITHM_NAMES, type AlgorithmName } from '../algorithms/names';
import type { Rule } from '../algorithms/types';
import { durationMs, invalid, OptionError, oneOf, optionalFunction, wholeNumber } from '../support/checks';
import { Recent } from '../support/recent';

/** A limit's options, unchecked. Where the owner allows it, a function stands for a value given later. */
export interface LimitInput {
  limit?: unknown;
  window?: unknown;
  algorithm?: unknown;
  burst?: unknown;
  key?: unknown;
}

const RULES_KEPT = 2000;
/** Stands in for a window that depends on the request, where an operation does not need the true one. */
const ANY_WINDOW = '1h';

/** One configured limit. It makes rules, and makes each once, so that rules compare by identity. */
export class Limit {
  readonly id: string;
  readonly name: string;
  readonly algorithm: AlgorithmName;
  readonly burst: number | undefined;
  readonly input: LimitInput;
  /** The rule, unless it depends on the request. */
  readonly fixed: Rule | undefined;
  readonly #path: string;
  readonly #rules = new Recent<Rule>(RULES_KEPT);
  #check: ((rule: Rule) => void) | undefined;

  constructor(id: string, name: string, path: string, input: LimitInput, perRequest: boolean) {
    this.id = id;
    this.name = name;
    this.input = { ...input };
    this.#path = path;
    this.algorithm = oneOf(`${path}algorithm`, input.algorithm ?? 'sliding-log', ALGORITHM_NAMES);
    this.burst = input.burst === undefined ? undefined : wholeNumber(`${path}burst`, input.burst, 1);
    if (this.burst !== undefined && this.algorithm !== 'token-bucket') {
      throw new OptionError(`${path}burst`, "needs algorithm: 'token-bucket'");
    }
    optionalFunction(`${path}key`, input.key);
    const varies = (value: unknown): boolean => perRequest && typeof value === 'function';
    const rule = this.#make(
      varies(input.limit) ? 0 : input.limit,
      varies(input.window) ? ANY_WINDOW : input.window,
    );
    this.fixed = varies(input.limit) || varies(input.window) ? undefined : rule;
  }

  /** Puts every rule of this limit, now and later, to a check that may throw. */
  restrict(check: (rule: Rule) => void): void {
    this.#check = check;
    if (this.fixed) check(this.fixed);
  }

  rule(limit: unknown = this.input.limit, window: unknown = this.input.window): Rule {
    if (this.fixed && limit === this.input.limit && window === this.input.window) return this.fixed;
    if (typeof limit === 'function' || typeof window === 'function') {
      const option = this.#path + (typeof limit === 'function' ? 'limit' : 'window');
      throw invalid(option, 'passed to this call, since it depends on the request', undefined);
    }
    const memo = typeof limit === 'number' && typeof window === 'string' ? `${limit} ${window}` : '';
    const known = this.#rules.get(memo);
    if (known) return known;
    const rule = this.#make(limit, window);
    this.#check?.(rule);
    return this.#rules.set(memo, rule);
  }

  /** A rule that will do for a block or a reset, which need only the right count. */
  anyRule(): Rule {
    return (
      this.fixed ?? this.#make(0, typeof this.input.window === 'string' ? this.input.window : ANY_WINDOW)
    );
  }

  #make(limitValue: unknown, window: unknown): Rule {
    const limit = wholeNumber(`${this.#path}limit`, limitValue, 0);
    return {
      id: this.id,
      name: this.name,
      algorithm: ALGORITHM_NAMES.indexOf(this.algorithm),
      limit,
      capacity: limit === 0 ? 0 : (this.burst ?? limit),
      windowMs: durationMs(`${this.#path}window`, window),
    };
  }
}
