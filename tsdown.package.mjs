// Builds the package in the current folder on its own.
import { existsSync } from 'node:fs';
import { defineConfig } from 'tsdown';
import { command, library } from './tsdown.config.mjs';

const cwd = process.cwd();
const entry = ['src/index.ts', 'src/internal.ts'].filter((path) => existsSync(path));

export default defineConfig(
  entry.length > 0 ? library({ cwd, entry }) : { ...command, cwd, entry: 'src/cli.ts' },
);
