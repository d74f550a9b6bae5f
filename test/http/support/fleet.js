import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { startNode } from '../../support/processes.js';

const INSTANCE = fileURLToPath(new URL('./instance.js', import.meta.url));

/** A server in a process of its own, for the length of this test. */
export async function startInstance(framework, redis, options) {
  const child = await startNode(INSTANCE, [framework, redis, JSON.stringify(options)]);
  onTestFinished(() => child.stop());
  return { port: child.ready, stats: () => child.ask('stats') };
}
