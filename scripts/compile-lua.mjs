// Compiles packages/redis/script, and the algorithms that it imports, into the Lua that Redis runs.
import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { inlineLua } from './inline-lua.mjs';
import { readScript, transpile } from './lua/transpile.mjs';

/** Files in packages/redis/script that have a function `main`. Each is exported under its name in capitals. */
const ENTRIES = ['decide', 'take', 'announce', 'exchange', 'swap', 'try'];

const constants = transpile(ENTRIES.map(readScript)).map((module, i) => {
  // The indentation would be over a third of what a first call sends.
  const source = inlineLua(module).replace(/^ +/gm, '');
  const sha1 = createHash('sha1').update(source).digest('hex');
  return `export const ${ENTRIES[i].toUpperCase().replaceAll('-', '_')} = ${JSON.stringify({ source, sha1 })};\n`;
});

writeFileSync(
  new URL('../packages/redis/src/scripts.generated.ts', import.meta.url),
  `// Written by scripts/compile-lua.mjs.\n${constants.join('')}`,
);
