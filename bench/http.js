// What a limiter adds to a request, in each framework and at the gateway. wrk makes the load.
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { freePort, start, startNode, until } from '../test/support/processes.js';
import { duration, median, table, whole } from './report.js';

const here = (path) => new URL(path, import.meta.url).pathname;
const MANY_CLIENTS = ['-s', here('./clients.lua')];
const MS_PER = { us: 0.001, ms: 1, s: 1000 };

const PEERS = {
  express: ['hitlimit', 'express-rate-limit', 'rate-limiter-flexible'],
  koa: ['koa-ratelimit', 'rate-limiter-flexible'],
  fastify: ['@fastify/rate-limit', 'rate-limiter-flexible'],
  hono: ['hitlimit', 'hono-rate-limiter', 'rate-limiter-flexible'],
};

async function wrk(port, args, path = '/') {
  const command = ['-t1', '-c64', '-d1s', '--latency', ...args, `http://127.0.0.1:${port}${path}`];
  const { stdout } = await promisify(execFile)('wrk', command);
  if (stdout.includes('Non-2xx')) throw new Error(`some requests failed:\n${stdout}`);
  const latency = (percent) => {
    const [, value, unit] = stdout.match(new RegExp(`${percent}%\\s+([\\d.]+)(\\w+)`));
    return value * MS_PER[unit];
  };
  const [requests, perSecond] = [/(\d+) requests in/, /Requests\/sec:\s+([\d.]+)/].map((it) =>
    Number(stdout.match(it)[1]),
  );
  return { requests, perSecond, p50: latency(50), p99: latency(99) };
}

async function startServer(setUp) {
  const server = await startNode(here('./server.js'), [JSON.stringify(setUp)]);
  const { headers } = await fetch(`http://127.0.0.1:${server.ready}/`);
  if (setUp.library && setUp.feature !== 'shadow' && !headers.has('x-ratelimit-remaining')) {
    throw new Error(`${setUp.library} is not limiting`);
  }
  return Object.assign(server, { setUp, rounds: [] });
}

async function load(server, args) {
  const before = await server.ask('usage');
  const result = await wrk(server.ready, args);
  const { cpuMicros, degraded } = await server.ask('usage');
  if (degraded > 0) throw new Error('a decision was degraded, so this run does not count');
  return { ...result, cpu: (cpuMicros - before.cpuMicros) / result.requests };
}

/** Gives each server's added CPU over the first, which is bare. Only the `keep` cheapest peers go past the warm-up. */
async function compare(setUps, args, rounds, keep = Infinity) {
  const all = [];
  for (const setUp of setUps) all.push(await startServer(setUp));
  for (const server of all) await load(server, args);
  for (const server of all) server.trial = (await load(server, args)).cpu;
  const servers = [
    ...all.slice(0, 2),
    ...(keep < Infinity ? all.slice(2).sort((a, b) => a.trial - b.trial) : all.slice(2)).slice(0, keep),
  ];
  for (let round = 0; round < rounds; round++)
    for (const server of servers) server.rounds.push(await load(server, args));
  await Promise.all(all.map((server) => server.stop()));
  return servers.map(({ setUp, rounds }) => ({
    ...setUp,
    cpu: median(rounds.map(({ cpu }) => cpu)),
    added: median(rounds.map(({ cpu }, i) => cpu - servers[0].rounds[i].cpu)),
    latency: ['p50', 'p99'].map((field) => duration(median(rounds.map((round) => round[field])))).join(' / '),
  }));
}

const micros = (value) => `${value.toFixed(1)} µs`;

export async function addedCpu({ begin, redis, rounds }) {
  const row = table(
    'CPU added to a request',
    'Work',
    'Bare',
    'Spillway adds',
    'p50 / p99',
    'Best peer',
    'Peer adds',
    'Its p50 / p99',
    'Ratio',
  );
  for (const [store, url] of [
    ['Redis', redis.url],
    ['memory', undefined],
  ]) {
    for (const framework of Object.keys(PEERS)) {
      for (const [clients, args] of [
        ['1 client', []],
        ['10,000 clients', MANY_CLIENTS],
      ]) {
        const name = `${framework}, ${store}, ${clients}`;
        if (!(await begin(`HTTP: ${name}`))) continue;
        const peers = PEERS[framework].flatMap((library) =>
          url ? [{ library }, { library, pipelined: true }] : [{ library }],
        );
        const setUps = [{}, { library: 'spillway' }, ...peers].map((entrant) => ({
          framework,
          url,
          ...entrant,
        }));
        const [bare, ours, ...others] = await compare(setUps, args, rounds, 2);
        const [best] = others.sort((a, b) => a.added - b.added);
        const share = ours.added / best.added;
        const peer = best.library + (best.pipelined ? ', pipelined' : '');
        row(
          name,
          micros(bare.cpu),
          micros(ours.added),
          ours.latency,
          peer,
          micros(best.added),
          best.latency,
          share.toFixed(2),
        );
      }
    }
  }
}

/** The two whose own cost varies least, so that a feature's shows. */
const FEATURE_FRAMEWORKS = ['koa', 'fastify'];

export async function middlewareFeatures({ begin, redis, rounds }) {
  const features = [
    'plain',
    'default headers',
    'two limits',
    'callbacks',
    'countIf',
    'shed',
    'maxInFlight',
    'shadow',
    'concurrent',
    'maxWait',
    '10 ranges',
    '100,000 ranges',
  ];
  const row = table(
    'CPU added by each middleware feature, on Redis with one client',
    'Feature',
    ...FEATURE_FRAMEWORKS,
  );
  if (!(await begin('Middleware features'))) return;
  const columns = [];
  for (const framework of FEATURE_FRAMEWORKS) {
    // Limiters of one name would share a count.
    const setUps = features.map((feature, i) => ({
      framework,
      feature,
      label: `${framework}-${i}`,
      url: redis.url,
      library: 'spillway',
    }));
    columns.push((await compare([{ framework }, ...setUps], [], Math.min(rounds, 3))).slice(1));
  }
  for (const [i, feature] of features.entries())
    row(feature, ...columns.map((column) => micros(column[i].added)));
}

export async function gateway({ begin, redis, rounds }) {
  if (!(await begin('Gateway'))) return;
  const row = table('The gateway on Redis', 'Work', 'Gateway /s', 'p50 / p99', 'Bare node:http /s', 'Share');
  const [port, folder] = [await freePort(), mkdtempSync(join(tmpdir(), 'spillway-bench-'))];
  const rules = [{ name: 'api', match: { path: '/api/*' }, limit: 1e9, window: '1m' }];
  writeFileSync(
    join(folder, 'spillway.yaml'),
    JSON.stringify({ listen: `127.0.0.1:${port}`, proxy: 'caddy', redis: redis.url, rules }),
  );
  const service = start(process.execPath, [
    here('../dist/cli.mjs'),
    'serve',
    '--config',
    join(folder, 'spillway.yaml'),
  ]);
  const bare = await startServer({ framework: 'node' });
  const forwarded = {
    'X-Forwarded-Method': 'GET',
    'X-Forwarded-Uri': '/api/items',
    'X-Forwarded-For': '198.18.0.1',
  };
  await until('the gateway to limit', async () =>
    (await fetch(`http://127.0.0.1:${port}/check`, { headers: forwarded })).headers.has('ratelimit'),
  );

  const headers = Object.entries(forwarded).flatMap(([name, value]) => ['-H', `${name}: ${value}`]);
  for (const [name, args] of [
    ['1 client', headers],
    ['10,000 clients', [...headers, ...MANY_CLIENTS]],
  ]) {
    const pairs = [];
    for (let round = -2; round < rounds; round++)
      pairs[round] = [await wrk(port, args, '/check'), await wrk(bare.ready, args, '/check')];
    const middle = (read) => median(pairs.map(read));
    const share = middle(([ours, theirs]) => ours.perSecond / theirs.perSecond);
    const latency = `${duration(middle(([ours]) => ours.p50))} / ${duration(middle(([ours]) => ours.p99))}`;
    row(
      name,
      whole(middle(([ours]) => ours.perSecond)),
      latency,
      whole(middle(([, theirs]) => theirs.perSecond)),
      `${Math.round(share * 100)}%`,
    );
  }
  const metrics = await (await fetch(`http://127.0.0.1:${port}/metrics`)).text();
  if (!/^spillway_degraded_total\S* 0$/m.test(metrics))
    throw new Error('a decision was degraded, so this run does not count');
  await Promise.all([service.stop(), bare.stop()]);
  rmSync(folder, { recursive: true });
}
