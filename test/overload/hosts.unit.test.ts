import { rateLimit } from 'spillway/hono';
import { expect, onTestFinished, test, vi } from 'vitest';

test.each(['AWS_LAMBDA_FUNCTION_NAME', 'VERCEL_REGION', 'FUNCTION_TARGET'])(
  'shed: true is refused under %s',
  (name) => {
    vi.stubEnv(name, 'api');
    onTestFinished(() => vi.unstubAllEnvs());
    expect(() => rateLimit({ shed: true })).toThrow(
      /shed cannot work on this runtime: .*freezes the process/,
    );
    expect(() => rateLimit({ shed: { maxInFlight: 10 } })).not.toThrow();
  },
);
