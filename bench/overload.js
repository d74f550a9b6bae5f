// What a server still answers when requests come at a set rate, whether or not it keeps up.
import { once } from 'node:events';
import { Agent, get } from 'node:http';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { startNode } from '../test/support/processes.js';
import { seeded } from '../test/support/traffic.js';
import { table, whole } from './report.js';

const SERVER = new URL('./overload-server.js', import.meta.url).pathname;
const FRAMEWORKS = ['express', 'fastify', 'koa', 'hono', 'fetch'];
const LOADS = { 'busy CPU': '/cpu', 'slow pool': '/pool' };
const HARD_POOLS = { 'pool of 400 ms queries': '/slowest-pool', 'pool of uneven queries': '/uneven-pool' };
/** A route whose capacity a short run would underrate, and one with the same bottleneck that is measured for it. */
const MEASURED_AS = {
  '/cpu-later': '/cpu',
  '/cpu-much-later': '/cpu',
  '/cpu-between': '/cpu',
  '/cpu-midway': '/cpu',
  '/cpu-shared': '/cpu',
  '/uneven-pool': '/slower-pool',
};
const OVERLOAD_MS = 8000;
const CALM_MS = 4000;
const IN_TIME_MS = 1000;

/** Starts a server. Its `send` resolves with what became of a request. */
async function serve({ keepAlive = true, ...setUp }) {
  const server = await startNode(SERVER, [JSON.stringify(setUp)]);
  const agent = new Agent({ keepAlive });
  const send = (path, priority = 0, at = performance.now()) =>
    new Promise((resolve) => {
      const done = (status) => resolve({ at, priority, status, ms: performance.now() - at });
      get(
        { host: '127.0.0.1', port: server.ready, path, agent, headers: { 'x-priority': priority } },
        (response) => response.resume().on('close', () => done(response.statusCode)),
      ).on('error', () => done(0));
    });
  return { send, stop: () => server.stop().then(() => agent.destroy()) };
}

/** Poisson arrivals, a tenth of them urgent. Each is timed from when it was due. */
async function offer({ send }, perSecond, forMs, pathOf) {
  const random = seeded(1);
  const sent = [];
  const start = performance.now();
  for (let at = start; at < start + forMs; at += (Math.log(1 / (1 - random())) * 1000) / perSecond) {
    if (at > performance.now()) await sleep(at - performance.now());
    sent.push(send(pathOf(random()), Number(random() < 0.1), at));
  }
  return sent;
}

/** What it answers in a second with no guard, with enough requests in flight to keep it busy and too few to overload it. */
async function capacityOf({ framework, keepAlive }, path) {
  const server = await serve({ framework, keepAlive });
  const start = performance.now();
  let answered = 0;
  const client = async () => {
    while (performance.now() < start + 3000) {
      const { at, ms, status } = await server.send(path);
      if (status !== 200) throw new Error(`${framework} answered ${status} with no overload`);
      if (at + ms > start + 1000 && at + ms <= start + 3000) answered++;
    }
  };
  await Promise.all(Array.from({ length: 64 }, client));
  await server.stop();
  return answered / 2;
}

const percent = (part) => `${Math.floor(1000 * part) / 10}%`;
const isInTime = ({ status, ms }) => status === 200 && ms <= IN_TIME_MS;
const isShed = ({ status }) => status === 503;

async function overloaded(setUp, path, forMs = OVERLOAD_MS) {
  const capacity = await capacityOf(setUp, MEASURED_AS[path] ?? path);
  const server = await serve(setUp);
  const during = await offer(server, 3 * capacity, forMs, () => path);
  const endedAt = performance.now();
  const after = await offer(server, 0.7 * capacity, CALM_MS, () => path);
  await sleep(IN_TIME_MS);
  await server.stop();
  const [requests, later] = await Promise.all([Promise.all(during), Promise.all(after)]);
  const urgent = requests.filter(({ priority }) => priority > 0);
  const untilLast = (isBad) => {
    const last = later.findLast(isBad);
    if (last === later.at(-1)) return `over ${CALM_MS / 1000} s`;
    return `${(Math.max(0, (last?.at ?? 0) - endedAt) / 1000).toFixed(1)} s`;
  };
  return [
    whole(capacity),
    percent(requests.filter(isInTime).length / ((capacity * forMs) / 1000)),
    percent(urgent.filter(isInTime).length / urgent.length),
    untilLast(isShed),
    untilLast((request) => !isInTime(request)),
  ];
}

/** From a cold start, with slow and streaming routes, and one pause of 2 s. */
async function calm(setUp, path) {
  const capacity = await capacityOf(setUp, MEASURED_AS[path] ?? path);
  const server = await serve(setUp);
  const paused = sleep(3000).then(() => server.send('/pause'));
  const pathOf = (draw) => (draw < 0.8 ? path : draw < 0.9 ? '/slow' : '/stream');
  const requests = await Promise.all(await offer(server, (0.7 * capacity) / 0.8, 10_000, pathOf));
  await paused;
  await server.stop();
  return [whole(requests.length), whole(requests.filter(isShed).length)];
}

/** A service that sends back what it gets, 100 ms later. */
async function startEcho() {
  const echo = createServer({ noDelay: true }, (socket) =>
    socket.on('data', (data) => sleep(100).then(() => socket.write(data))).on('error', () => {}),
  );
  await once(echo.listen(0, '127.0.0.1').unref(), 'listening');
  return echo.address().port;
}

export async function overload({ begin, redis }) {
  const echoPort = await startEcho();
  const ours = FRAMEWORKS.map((framework) => [framework, { framework, guard: 'spillway' }]);
  const connectionEach = ['express, a connection each', { ...ours[0][1], keepAlive: false }];
  const onRedis = ['koa, with a limit on Redis', { ...ours[2][1], url: redis.url }];
  const setUps = [...ours, connectionEach, onRedis];
  const peer = ['fastify, under-pressure', { framework: 'fastify', guard: 'under-pressure' }];
  const row = table(
    'At three times capacity',
    'Work',
    'Capacity /s',
    'Answered in 1 s',
    'Urgent in 1 s',
    'Shedding ends in',
    'Well again in',
  );
  for (const [load, path] of Object.entries(LOADS))
    for (const [name, setUp] of [['fastify, no shedding', { framework: 'fastify' }], peer, ...setUps])
      if (await begin(`Overload: ${load}, ${name}`))
        row(`${load}, ${name}`, ...(await overloaded(setUp, path)));
  for (const [work, ...run] of [
    ['busy CPU after a 20 ms query, express', ours[0][1], '/cpu-later'],
    ...setUps.map(([name, setUp]) => [`busy CPU after a 200 ms query, ${name}`, setUp, '/cpu-much-later']),
    ...[ours[0], connectionEach].map(([name, setUp]) => [
      `busy CPU between uneven queries, ${name}`,
      setUp,
      '/cpu-between',
    ]),
    ...setUps.map(([name, setUp]) => [`busy CPU between two 100 ms queries, ${name}`, setUp, '/cpu-midway']),
    ...setUps.map(([name, setUp]) => [
      `busy CPU after 100 ms queries on one socket, ${name}`,
      { ...setUp, echoPort },
      '/cpu-shared',
    ]),
    ...ours.map(([name, setUp]) => [`pool of 200 ms queries, ${name}`, setUp, '/slower-pool']),
    ...Object.entries(HARD_POOLS).flatMap(([pool, path]) => [
      [`${pool}, express`, ours[0][1], path],
      [`${pool}, express, for a minute`, ours[0][1], path, 60_000],
    ]),
  ])
    if (await begin(`Overload: ${work}`)) row(work, ...(await overloaded(...run)));

  const calmRow = table('At 70% of capacity', 'Work', 'Requests', 'Shed');
  for (const [load, path, guarded] of [
    ...Object.entries(LOADS).map((load) => [...load, [peer, ...ours]]),
    ['busy CPU after a 200 ms query', '/cpu-much-later', [ours[0], onRedis]],
    ['busy CPU between two 100 ms queries', '/cpu-midway', [ours[0], onRedis]],
    ['busy CPU after 100 ms queries on one socket', '/cpu-shared', [ours[0], onRedis]],
  ])
    for (const [name, setUp] of guarded)
      if (await begin(`No overload: ${load}, ${name}`))
        calmRow(`${load}, ${name}`, ...(await calm({ ...setUp, echoPort }, path)));
}
