// Builds the root package: every package under one name, with core shared between the entries.
import { defineConfig } from 'tsdown';

export const library = {
  format: ['esm', 'cjs'],
  platform: 'neutral',
  fixedExtension: true,
  dts: true,
  checks: { legacyCjs: false },
  logLevel: 'warn',
};

export const command = { platform: 'node', dts: false, logLevel: 'warn' };

const subpaths = ['redis', 'express', 'koa', 'hono'].map((name) => [name, `packages/${name}/src/index.ts`]);

export default defineConfig([
  { ...library, entry: { index: 'packages/core/src/index.ts', ...Object.fromEntries(subpaths) } },
  { ...command, entry: { cli: 'packages/cli/src/cli.ts' } },
]);
