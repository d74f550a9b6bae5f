import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { Miniflare } from 'miniflare';
import { onTestFinished } from 'vitest';
import { get } from '../http/support/client.js';

const WRANGLER = readFileSync(new URL('../../examples/worker/wrangler.toml', import.meta.url), 'utf8');
export const [, compatibilityDate] = /compatibility_date = "(.+)"/.exec(WRANGLER);

/** Bundles a Worker. A `node:` import cannot be resolved, and so fails this. */
export async function bundle(url) {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(url)],
    bundle: true,
    write: false,
    format: 'esm',
    platform: 'browser',
    conditions: ['workerd', 'worker'],
    // Or the repository's `paths` would apply.
    tsconfigRaw: {},
  });
  return outputFiles[0].text;
}

/** Runs a bundle in workerd, without nodejs_compat, for the length of this test. */
export async function startWorker(script, bridge, options = {}) {
  const logged = [];
  const miniflare = new Miniflare({
    script,
    modules: true,
    compatibilityDate,
    host: '127.0.0.1',
    // Miniflare would otherwise download the `cf` object.
    cf: false,
    telemetry: { enabled: false },
    bindings: bridge ? { UPSTASH_REDIS_REST_URL: bridge.url, UPSTASH_REDIS_REST_TOKEN: bridge.token } : {},
    // Miniflare's own port has a Worker in front, which encodes bodies afresh.
    unsafeDirectSockets: [{ host: '127.0.0.1' }],
    handleStructuredLogs: ({ message }) => void logged.push(message),
    ...options,
  });
  onTestFinished(() => miniflare.dispose());
  const { port } = await miniflare.ready;
  const { port: directPort } = await miniflare.unsafeGetDirectURL();
  return { port, directPort, logged, get: (path, headers) => get({ port, path }, headers) };
}
