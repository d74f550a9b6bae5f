import {
  type CommonOptions,
  createLimiter,
  type Decision,
  type DecisionOf,
  type Limiter,
  RateLimitError,
} from 'spillway';

const api = createLimiter({
  limits: {
    tokens: { limit: 1000, window: '1m', cost: 10, key: (key) => `org:${key}` },
    monthly: { limit: Infinity, period: 'month', timeZone: 'Asia/Seoul', resetsOn: 15 },
    streams: { concurrent: 3, hold: '5s', ban: { for: ['1m', '1h'] } },
  },
});
const decision = await api.consume('k', { cost: { tokens: 5 }, limit: { monthly: 9 } });

export const remaining: number = decision.limits.tokens.remaining;
export const result: number = await api.run('k', async ({ limits }) => limits.streams.remaining);
export const named: DecisionOf<'tokens' | 'monthly' | 'streams'> = decision;
export const plain: Decision = decision;
export const anyLimiter: Limiter = api;
export const widen = (limiter: Limiter<'a'>): Limiter => limiter;
export const waitOf = (error: unknown) => error instanceof RateLimitError && error.decision.retryAfterMs;

declare const used: number | undefined;
await api.settle(decision, { tokens: used });
await api.release(decision);
await api.override('k', { limit: { monthly: 9e6 }, for: '30d' });
await api.overrideAll(null);

// @ts-expect-error No entry has this name.
decision.limits.typo;
// @ts-expect-error No entry has this name.
(await api.peek('k')).limits.typo;
// @ts-expect-error No entry has this name.
await api.consume('k', { cost: { typo: 1 } });
// @ts-expect-error No entry has this name.
await api.wait('k', { cost: { tokens: 1, typo: 1 } });
// @ts-expect-error No entry has this name.
await api.settle(decision, { typo: 1 });
// @ts-expect-error No entry has this name.
await api.charge('k', { typo: 1 });
// @ts-expect-error No entry has this name.
await api.override('k', { limit: { typo: 1 } });
// @ts-expect-error Without `limits`, a decision may have none.
(await createLimiter({ limit: 1, window: '1s' }).consume('k')).limits.default;

await api.refund(decision, { tokens: 5 });
// @ts-expect-error No entry has this name.
await api.refund(decision, { typo: 5 });

createLimiter({
  limits: { monthly: { limit: 9, period: 'month', soft: true, thresholds: [0.8] } },
  onDecision({ decision }) {
    // @ts-expect-error No entry has this name.
    decision.limits.typo;
    return decision.limits.monthly.used;
  },
  onThreshold: ({ entry }): 'monthly' => entry,
});

declare const common: CommonOptions;
createLimiter({ ...common, limits: { a: { limit: 1, window: '1s' } } });
