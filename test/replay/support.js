import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished } from 'vitest';

export const CLI = fileURLToPath(new URL('../../dist/cli.mjs', import.meta.url));
export const START = Date.UTC(2026, 2, 14, 12);

/** A folder that lasts for one test. A file's content is text, bytes, or a list of lines. */
export function folderWith(files) {
  const folder = mkdtempSync(join(tmpdir(), 'spillway-replay-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files))
    writeFileSync(join(folder, name), Array.isArray(content) ? `${content.join('\n')}\n` : content);
  return folder;
}

/** Runs `spillway replay` beside these files. `args` is split at its spaces. */
export function run(files, args, { input, nodeArgs = [] } = {}) {
  const options = { cwd: folderWith(files), input, encoding: 'utf8', timeout: 50_000, maxBuffer: 1e8 };
  return spawnSync(
    process.execPath,
    [...nodeArgs, CLI, 'replay', ...args.split(' ').filter(Boolean)],
    options,
  );
}

export function report(files, args, options) {
  const { status, stdout, stderr } = run(files, `${args} --json`, options);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return JSON.parse(stdout);
}

/** Each client's peak, by its name. */
export function peaksIn({ peaks }) {
  return Object.fromEntries(peaks[0].top.map(({ client, peak }) => [client, peak]));
}

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
