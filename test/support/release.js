import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { ROOT } from './markdown.js';

/** Every later version must share a Redis with each of these. */
export const RELEASES = {
  '0.1.0': 'c988899f16c6cfa63d95d4001129583f170e969e',
  '0.2.0': '358d1a39a4d2b3ff4881f3fe2b3c8fa4be279442',
};

/** A shallow clone, or a copy with no history, lacks the releases' commits. */
export function lacksRelease(version) {
  return spawnSync('git', ['cat-file', '-e', `${RELEASES[version]}^{commit}`], { cwd: ROOT }).status !== 0;
}

/** The folder gets its name only once it is whole, so a build that was cut short is never used. */
function build(commit, folder) {
  const draft = mkdtempSync(`${folder}-`);
  const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, stdio: 'pipe' });
  try {
    run(ROOT, 'git', 'archive', '--output', join(draft, 'source.tar'), commit);
    run(draft, 'tar', '-xf', 'source.tar');
    run(draft, process.execPath, 'scripts/setup.mjs', 'examples');
    renameSync(draft, folder);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

/**
 * A release's `spillway` and `spillway/redis` in one object, and the `folder` that holds it. The first call on a
 * machine builds it from git's history. It gives nothing if `lacksRelease`: skip the tests that need it then.
 */
export function loadRelease(version) {
  if (lacksRelease(version)) return undefined;
  const commit = RELEASES[version];
  const folder = join(tmpdir(), `spillway-release-${userInfo().uid}-${commit.slice(0, 7)}`);
  if (!existsSync(join(folder, 'dist/index.cjs'))) {
    rmSync(folder, { recursive: true, force: true });
    build(commit, folder);
  }
  const require = createRequire(join(folder, 'package.json'));
  return { ...require('spillway'), ...require('spillway/redis'), folder };
}
