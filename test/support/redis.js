import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { freePort, start, until } from './processes.js';

async function redisCli(...args) {
  const { stdout } = await promisify(execFile)('redis-cli', args.map(String));
  return stdout.trim();
}

/** A redis-server on loopback. After `kill()`, `restart()` brings it back on the same port, empty. */
export async function startRedis(args = [], port = undefined) {
  port ??= await freePort();
  const dir = mkdtempSync(join(tmpdir(), 'spillway-redis-'));
  const server = {
    port,
    url: `redis://127.0.0.1:${port}`,
    cli: (...command) => redisCli('-p', port, ...command),
    kill: () => server.process.stop(),
    async restart() {
      const base = ['--port', port, '--bind', '127.0.0.1', '--dir', dir, '--save', ''];
      server.process = start('redis-server', [...base, ...args].map(String));
      await until('Redis to start', async () => /PONG|NOAUTH/.test(await server.cli('ping')));
    },
    async stop() {
      await server.kill();
      rmSync(dir, { recursive: true, force: true });
    },
  };
  await server.restart();
  return server;
}

/** A Cluster of three primaries, each with `replicas` replicas. */
export async function startCluster({ replicas = 0, args = [] } = {}) {
  const nodes = [];
  for (let i = 0; i < 3 * (1 + replicas); i++) {
    nodes.push(await startRedis(['--cluster-enabled', 'yes', '--cluster-port', await freePort(), ...args]));
  }
  const addresses = nodes.map(({ port }) => `127.0.0.1:${port}`);
  await redisCli('--cluster', 'create', ...addresses, '--cluster-replicas', replicas, '--cluster-yes');
  for (const node of nodes) {
    await until('the Cluster to form', async () =>
      (await node.cli('cluster', 'info')).includes('cluster_state:ok'),
    );
  }
  return {
    nodes,
    seeds: nodes.map(({ port }) => ({ host: '127.0.0.1', port })),
    stop: () => Promise.all(nodes.map((node) => node.stop())),
  };
}
