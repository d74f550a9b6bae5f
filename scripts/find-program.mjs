import { spawnSync } from 'node:child_process';

// Debian puts some servers where only the PATH of root looks, and PostgreSQL's programs on no PATH.
const PATH = '$PATH:/usr/sbin:$(ls -dr /usr/lib/postgresql/*/bin 2>/dev/null | tr "\\n" :)';

/** The program's path, if it is installed. */
export function findProgram(program) {
  const { stdout } = spawnSync('sh', ['-c', `PATH="${PATH}" command -v ${program}`], { encoding: 'utf8' });
  return stdout?.trim() || undefined;
}
