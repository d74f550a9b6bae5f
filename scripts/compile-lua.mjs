// Compiles packages/redis/script, and the algorithms that it imports, into the Lua that Redis runs.
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import tstl from 'typescript-to-lua';
import { inlineLua } from './inline-lua.mjs';

const redisPackage = fileURLToPath(new URL('../packages/redis', import.meta.url));

/** A file and all that it imports, as one module. Redis has a queue of its own. */
function flatten(imported, seen = new Set()) {
  const path = basename(imported) === 'queue.ts' ? `${redisPackage}/script/queue.ts` : imported;
  if (seen.has(path)) return '';
  seen.add(path);
  const file = ts.createSourceFile(path, readFileSync(path, 'utf8'), ts.ScriptTarget.Latest, true);
  const parts = file.statements.map((statement) =>
    ts.isImportDeclaration(statement)
      ? flatten(resolve(dirname(path), `${statement.moduleSpecifier.text}.ts`), seen)
      : statement.getText().replace(/^export /, ''),
  );
  return parts.join('\n');
}

function compile(entry) {
  const files = {
    'redis.d.ts': readFileSync(`${redisPackage}/script/redis.d.ts`, 'utf8'),
    'main.ts': `${flatten(`${redisPackage}/script/${entry}.ts`)}\nexport {};`,
  };
  let statements;
  function printer(program, host, fileName, file) {
    // The first and last statements make and return the module's table of exports.
    statements = file.statements.slice(1, -1);
    return new tstl.LuaPrinter(host, program, fileName).print(file);
  }
  const { diagnostics, transpiledFiles } = tstl.transpileVirtualProject(files, {
    target: ts.ScriptTarget.ESNext,
    lib: ['lib.esnext.d.ts'],
    types: ['@typescript-to-lua/language-extensions'],
    strict: true,
    removeComments: true,
    luaTarget: '5.1',
    luaLibImport: 'none',
    noImplicitSelf: true,
    luaPlugins: [{ plugin: { printer } }],
  });
  const problems = diagnostics.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n'));
  const { lua } = transpiledFiles.find(({ outPath }) => outPath.endsWith('main.lua'));
  problems.push(
    ...(lua.match(/__TS__\w+/g) ?? []).map((name) => `${name} is a library call that Redis lacks`),
  );
  if (problems.length > 0) throw new Error(`${entry}.ts does not compile to Lua:\n${problems.join('\n')}`);

  const source = inlineLua(statements);
  return JSON.stringify({ source, sha1: createHash('sha1').update(source).digest('hex') });
}

writeFileSync(
  `${redisPackage}/src/scripts.generated.ts`,
  `// Written by scripts/compile-lua.mjs.
export const DECIDE = ${compile('decide')};
export const ANNOUNCE = ${compile('announce')};
`,
);
