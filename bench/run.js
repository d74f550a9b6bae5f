// npm run bench -- [pattern] [--rounds 5] [--chart docs/speed.svg]
import { writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { startProxy } from '../test/support/proxy.js';
import { startCluster, startRedis } from '../test/support/redis.js';
import { againstItself, againstPeers } from './calls.js';
import { speedChart } from './charts.js';
import { databases } from './databases.js';
import { footprint } from './footprint.js';
import { addedCpu, gateway, middlewareFeatures } from './http.js';
import { instructions } from './instructions.js';
import { overload } from './overload.js';
import { redisCpu, saturatedRedis } from './redis-load.js';
import { replay } from './replay.js';
import { strategies } from './strategies.js';

const SECTIONS = [
  againstPeers,
  databases,
  instructions,
  redisCpu,
  saturatedRedis,
  addedCpu,
  gateway,
  footprint,
  againstItself,
  middlewareFeatures,
  strategies,
  overload,
  replay,
];

const options = { rounds: { type: 'string', default: '5' }, chart: { type: 'string' } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const pattern = new RegExp(positionals[0] ?? '', 'i');

const [redis, cluster] = await Promise.all([startRedis(), startCluster()]);
const proxy = await startProxy(redis.port, { latencyMs: 1 });

const context = {
  redis,
  cluster,
  proxy,
  rounds: Number(values.rounds),
  speeds: [],
  /** Whether a measurement is wanted. If so, it starts on an empty Redis. */
  async begin(name) {
    if (!pattern.test(name)) return false;
    await Promise.all([redis, ...cluster.nodes].map((server) => server.cli('flushall')));
    return true;
  },
};

const redisVersion = (await redis.cli('info', 'server')).match(/redis_version:(\S+)/)[1];
console.log(
  `Node ${process.version}, Redis ${redisVersion}, ${cpus().length} ${process.arch} cores; medians of ${values.rounds} rounds`,
);
try {
  for (const section of SECTIONS) await section(context);
  if (values.chart) writeFileSync(values.chart, speedChart(context.speeds));
} finally {
  await Promise.all([proxy.stop(), redis.stop(), cluster.stop()]);
}
