import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));

test.each(['tsconfig.json', 'tsconfig.hono5.json'])(
  'the built types fit the code that users write: %s',
  (config) => {
    const args = [path('../../node_modules/typescript/bin/tsc'), '-p', path(`types/${config}`)];
    const { status, stdout } = spawnSync(process.execPath, args, { encoding: 'utf8' });
    expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
  },
);
