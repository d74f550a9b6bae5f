import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { start, until } from './processes.js';

const CLI = fileURLToPath(new URL('../../dist/cli.mjs', import.meta.url));

export function example(name) {
  return readFileSync(new URL(`../../examples/gateway/${name}`, import.meta.url), 'utf8');
}

/** A folder that holds a spillway.yaml. */
function folderWith(content) {
  const cwd = mkdtempSync(join(tmpdir(), 'spillway-gateway-'));
  const write = (next) => writeFileSync(join(cwd, 'spillway.yaml'), next);
  write(content);
  return { cwd, write, remove: () => rmSync(cwd, { recursive: true }) };
}

/** Runs the command to its end, beside a spillway.yaml with this content. */
export function runOn(content, args, env = {}) {
  const { cwd, remove } = folderWith(content);
  const options = { cwd, env: { ...process.env, ...env }, encoding: 'utf8', timeout: 30_000 };
  const result = spawnSync(process.execPath, [CLI, ...args], options);
  remove();
  return result;
}

/** One request to a loopback port. Unlike fetch, it sends the path as written. */
export function send(port, path, { body, ...options } = {}) {
  return new Promise((resolve, reject) => {
    const read = async (response) => ({
      status: response.statusCode,
      headers: response.headers,
      body: await text(response),
    });
    request({ host: '127.0.0.1', port, path, agent: false, ...options }, (response) =>
      resolve(read(response)),
    )
      .on('error', reject)
      .end(body);
  });
}

/** Starts `spillway serve` on a free port. `ask` puts a question as Caddy and Traefik do. */
export async function startGateway(content, args = ['--proxy', 'caddy'], env = {}) {
  const { cwd, write, remove } = folderWith(content);
  const listen = /^listen: 0$/m.test(content) ? [] : ['--listen', '0'];
  const child = start(process.execPath, [CLI, 'serve', ...listen, ...args], {
    cwd,
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  child.once('exit', remove);
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  await until('the gateway to listen', () => /listening on .*\n/.test(output) || child.exitCode !== null);
  if (child.exitCode !== null) throw new Error(output);
  const port = Number(/listening on http:\/\/127\.0\.0\.1:(\d+)/.exec(output)[1]);

  return {
    port,
    process: child,
    output: () => output,
    stop: child.stop,
    ask(line, { from = '203.0.113.1', headers, ...options } = {}) {
      const [method, uri] = line.split(' ');
      const forwarded = { 'x-forwarded-method': method, 'x-forwarded-uri': uri, 'x-forwarded-for': from };
      return send(port, '/check', { headers: { ...forwarded, ...headers }, ...options });
    },
    /** Resolves with what the gateway said of it. */
    async reload(next) {
      const from = output.length;
      write(next);
      child.kill('SIGHUP');
      await until('the reload', () => /reloaded.*\n/.test(output.slice(from)));
      return output.slice(from);
    },
    /** A rule's decisions by result, from /metrics. */
    async decisions(rule) {
      const { body } = await send(port, '/metrics');
      const samples = body.matchAll(/^spillway_decisions_total\{limiter="(.*)",result="(\w+)"\} (\d+)$/gm);
      return Object.fromEntries(
        [...samples].filter((it) => it[1] === rule).map((it) => [it[2], Number(it[3])]),
      );
    },
  };
}

/** The statuses of `count` requests, one after another. */
export async function statuses(count, ask) {
  const all = [];
  for (let i = 0; i < count; i++) all.push((await ask(i)).status);
  return all;
}
