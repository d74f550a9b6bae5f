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
