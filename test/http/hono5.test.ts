import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));

test('the adapter suite passes on Hono 5, under Node 24', { timeout: 240_000 }, () => {
  const { status, stdout, stderr } = spawnSync(
    path('../runtimes/node_modules/.bin/node'),
    [path('../node_modules/vitest/vitest.mjs'), 'run', 'http/adapters', '--reporter=verbose'],
    {
      cwd: path('..'),
      env: { ...process.env, SPILLWAY_TEST_FRAMEWORK: 'Hono 5', NO_COLOR: '1' },
      encoding: 'utf8',
      timeout: 230_000,
    },
  );
  expect(status, stderr).toBe(0);
  expect(stdout).toMatch(/✓ .* > Hono 5, Redis > /);
});
