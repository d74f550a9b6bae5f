// What only the built package can show: how it behaves in a script, and beside its other build.
import { execFile } from 'node:child_process';
import { createRequire } from 'node:module';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import * as imported from 'spillway';
import { expect, it } from 'vitest';

const LIMITS = { tokens: { limit: 1000, window: '1m', cost: 100 }, streams: { concurrent: 2 } };

it('lets a script end without close()', async () => {
  const script = `
    import { createLimiter } from 'spillway';
    console.log((await createLimiter({ limit: 1, window: '1d' }).consume('k')).allowed);`;
  const options = { cwd: new URL('.', import.meta.url), timeout: 30_000 };
  const { stdout } = await promisify(execFile)(
    process.execPath,
    ['--input-type=module', '-e', script],
    options,
  );
  expect(stdout).toContain('true');
});

it('keeps a script alive that has nothing else to do', async () => {
  const script = `
    import { createLimiter } from 'spillway';
    const limiter = createLimiter({ limit: 1, window: '50ms' });
    for (const maxWait of [undefined, undefined, '1d']) console.log((await limiter.wait('k', { maxWait })).allowed);`;
  const options = { cwd: new URL('.', import.meta.url), timeout: 30_000 };
  const { stdout } = await promisify(execFile)(
    process.execPath,
    ['--input-type=module', '-e', script],
    options,
  );
  expect(stdout.match(/true/g)).toHaveLength(3);
});

it('a limiter from require takes a decision and a strategy from import, and the other way round', async () => {
  const required = createRequire(import.meta.url)('spillway');
  expect(required.createLimiter).not.toBe(imported.createLimiter);
  for (const [one, other] of [
    [required, imported],
    [imported, required],
  ]) {
    const options = { name: 'api', limits: LIMITS, store: one.memoryStore(), strategy: other.exact() };
    const [maker, taker] = [one.createLimiter(options), other.createLimiter(options)];
    const decision = await maker.wait('k');
    await taker.settle(decision, { tokens: 5 });
    await taker.release(decision);
    expect((await taker.peek('k')).limits).toMatchObject({
      tokens: { remaining: 995 },
      streams: { remaining: 2 },
    });
  }
});

it('leaves the other stores out of a bundle that does not import them', async () => {
  const bundled = async (...lines) => {
    const stdin = { contents: lines.join('\n'), resolveDir: import.meta.dirname };
    const { outputFiles } = await build({
      stdin,
      bundle: true,
      write: false,
      format: 'esm',
      tsconfigRaw: {},
    });
    return ['the backend refused', 'CREATE TABLE', 'a write is atomic'].map((text) =>
      outputFiles[0].text.includes(text),
    );
  };
  const usual = [
    "export * from 'spillway';",
    "export { rateLimit } from 'spillway/hono';",
    "export * from 'spillway/redis';",
  ];
  expect(await bundled(...usual)).toEqual([false, false, false]);
  expect(await bundled(...usual, "export * from 'spillway/cloudflare';")).toEqual([true, true, false]);
  expect(await bundled("export * from 'spillway/store';")).toEqual([true, false, true]);
});
