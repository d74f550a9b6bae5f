import { fileURLToPath } from 'node:url';
import { configDefaults, defineConfig } from 'vitest/config';

/** Quick tests that start no server: all of limiter/, and any file that has `.unit` in its name. */
const UNIT = ['limiter/**/*.test.ts', '**/*.unit.test.ts'];
/** Tests that need nothing but redis-server, and are quick. */
const REDIS = [
  '{abuse,controls,quotas}/*.test.ts',
  'stores/{changes,conformance,format,properties}.test.ts',
  'deploys/{edits,side-by-side}.test.ts',
  'faults/{policies,strategies}.test.ts',
  'http/adapters/!(differential).test.ts',
  'http/{lambda,login,responses}.test.ts',
];

const source = (path) => fileURLToPath(new URL(`../packages/${path}`, import.meta.url));
/** The simulator runs the source in every tier. */
const INTERNALS = { find: /^@spillway\/(\w+)\/internal$/, replacement: source('$1/src/internal.ts') };
const SOURCES = [
  { find: /^(spillway|@spillway\/core)$/, replacement: source('core/src/index.ts') },
  { find: /^(spillway|@spillway\/core)\/http$/, replacement: source('core/src/http/index.ts') },
  INTERNALS,
  { find: /^@?spillway\/(\w+)$/, replacement: source('$1/src/index.ts') },
];

/** Such a tier runs one file at a time: they start real servers, and must not starve each other of CPU. */
const withServers = (name, groupOrder, include, exclude) => ({
  name,
  include,
  exclude: [...configDefaults.exclude, ...UNIT, ...exclude],
  alias: [INTERNALS],
  fileParallelism: false,
  sequence: { groupOrder },
});

// The unit tier runs the source, and the others run the built package.
const TIERS = [
  {
    name: 'unit',
    include: UNIT,
    alias: SOURCES,
    // The code of a doc is written to a hidden folder in node_modules, and must get the source too.
    server: { deps: { inline: [/node_modules\/\.\w+-/] } },
    setupFiles: ['support/no-servers.js'],
    maxWorkers: 2,
  },
  withServers('redis', 1, REDIS, []),
  withServers('system', 2, ['**/*.test.ts'], REDIS),
];

export default defineConfig({
  test: {
    testTimeout: 60_000,
    hookTimeout: 60_000,
    globalSetup: 'support/missing-releases.js',
    projects: TIERS.map((test) => ({ extends: true, test })),
  },
});
