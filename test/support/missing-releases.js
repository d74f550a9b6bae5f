// Says, after the last test, which comparisons this clone could not make.
import { lacksRelease, RELEASES } from './release.js';

export function teardown() {
  const missing = Object.keys(RELEASES).filter(lacksRelease);
  if (missing.length === 0) return;
  console.warn(
    `NOT COMPARED with ${missing.join(' or ')}: stored data, mixed fleets and their commands. This clone lacks ` +
      'their commits, so those tests were skipped. Run `git fetch --unshallow` to get them.',
  );
}
