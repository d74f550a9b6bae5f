import { defineConfig } from 'vitest/config';

// Files run one at a time: several start real servers, and must not starve each other of CPU.
export default defineConfig({
  test: { fileParallelism: false, testTimeout: 60_000, hookTimeout: 60_000 },
});
