import express from 'express';
import { createLimiter, type Decision } from 'spillway';
import { type RateLimitOptions, rateLimit } from 'spillway/express';

const app = express();
const options: RateLimitOptions = { limit: 100, window: '1m', headers: ['draft-12', 'legacy'] };
app.use(rateLimit(options));
app.use('/api', rateLimit({ limiter: createLimiter({ limit: 5, window: '1s' }), key: (req) => req.ip }));

const logins = rateLimit({
  limit: async (req) => (req.get('x-plan') ? 50 : 5),
  window: (_req, res) => res.locals.window,
  key: (req) => req.get('x-api-key'),
  skip: (req) => req.method === 'OPTIONS',
  countIf: (_req, res) => res.statusCode === 401,
  onRefused: (_req, res, _next, decision) => res.json({ wait: decision.retryAfterMs }),
});
app.post('/users/:id', logins, async (req, res) => {
  const decision: Decision | undefined = req.rateLimit;
  if (decision) await logins.limiter.refund(decision);
  await logins.limiter.block({ address: '203.0.113.7' }, '1h');
  res.json(req.params.id);
});

express.Router().use(
  rateLimit({
    limits: {
      user: { limit: 10, window: '1s', key: (req) => req.get('x-user') },
      site: { limit: 1000, window: '1s', key: () => 'all' },
    },
  }),
);

// @ts-expect-error A window has a unit.
rateLimit({ limit: 1, window: 60 });
// @ts-expect-error The window is required.
rateLimit({ limit: 1 });
// @ts-expect-error Another limiter's option.
rateLimit({ limit: 1, window: '1s', max: 1 });
// @ts-expect-error One limit or several, not both.
rateLimit({ limit: 1, window: '1s', limits: { day: { limit: 1, window: '1d' } } });
// @ts-expect-error A shared limiter brings its own limit.
rateLimit({ limiter: logins.limiter, limit: 1 });
// @ts-expect-error The request is typed.
rateLimit({ limit: 1, window: '1s', key: (req) => req.nothing });
// @ts-expect-error Trusting every proxy is not on offer.
rateLimit({ limit: 1, window: '1s', trustProxy: true });

declare global {
  namespace Express {
    interface Request {
      account: { id: string; quota: number };
    }
  }
}

const api = rateLimit({
  key: (req) => req.account.id,
  limits: {
    requests: { limit: 10, window: '1s' },
    tokens: { limit: 90_000, window: '1m', cost: (req) => req.body.size },
    monthly: { limit: (req) => req.account.quota, period: 'month', timeZone: 'Asia/Seoul', resetsOn: 15 },
    streams: { concurrent: 3 },
  },
  cost: () => ({ monthly: 5 }),
  maxWait: '1s',
});
app.post('/', api, async (req) => {
  await api.limiter.settle(req.rateLimit, { tokens: 1, monthly: 1 });
  await api.limiter.override('acct-7', { limit: { monthly: 9e6 }, for: '30d' });
  const { limits } = await api.peek(req);
  limits.tokens.remaining satisfies number;
  // @ts-expect-error The names in limits are known.
  limits.typo;
  // @ts-expect-error So are those of a cost.
  await api.limiter.settle(req.rateLimit, { typo: 1 });
  // @ts-expect-error They pass through a shared limiter.
  rateLimit({ limiter: api.limiter, onDecision: ({ key }) => key }).decisionOf(req)?.limits.typo;
});
// @ts-expect-error A cost for no limit.
rateLimit({ limits: { day: { limit: 1, window: '1d' } }, cost: () => ({ typo: 1 }) });

rateLimit({
  limits: {
    pair: {
      limit: 5,
      window: '15m',
      key: (req, _res, { address }) => `${req.body.email} ${address}`,
      resetIf: (_req, res) => res.statusCode === 200,
      ban: { for: ['1m', '15m', '1d'], forgive: true },
    },
    address: { limit: 100, window: '1d' },
  },
  countIf: (_req, res) => res.statusCode >= 400,
  allow: ['10.0.0.0/8'],
  onDecision: ({ name, key, decision }) => decision.allowed || console.warn({ name, key }),
});

// A callback that only logs is no type error, and an option may be undefined.
rateLimit({ limit: 1, window: '1s', onRefused: () => console.log('refused'), trustProxy: undefined });

rateLimit({ shed: true, priority: (req) => (req.path === '/health' ? Infinity : undefined) });
// @ts-expect-error A window needs its limit.
rateLimit({ shed: true, window: '1m' });
rateLimit({
  limits: { monthly: { limit: (req) => req.path.length, period: 'month' } },
  onDecision({ decision }) {
    // @ts-expect-error No entry has this name.
    decision.limits.typo;
    return decision.limits.monthly.used;
  },
});
