// Decisions a second on PostgreSQL and SQLite, beside rate-limiter-flexible on the same database and driver.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startPostgres } from '../test/support/postgres.js';
import { alternate, cells, ratio, startCaller } from './calls.js';
import { checked, table } from './report.js';

const LIBRARIES = ['spillway', 'rate-limiter-flexible'];
const WORK = [
  ...[1, 4, 16, 256].map((inFlight) => [`100,000 keys, ${inFlight} in flight`, { inFlight }]),
  ['one hot key, 256 in flight', { keys: 1 }],
  ['five processes, 1,000 keys, 1 in flight each', { processes: 5, keys: 1000, inFlight: 1 }],
  ['five processes, 1,000 keys, 16 in flight each', { processes: 5, keys: 1000, inFlight: 16 }],
  ['five processes, 100,000 keys, 16 in flight each', { processes: 5, inFlight: 16 }],
  ['five processes, one hot key, 16 in flight each', { processes: 5, keys: 1, inFlight: 16 }],
];

/** Processes that are asked as one. Its latencies are those of the slowest. */
async function startFleet({ processes = 1, ...setUp }) {
  const callers = [];
  for (let seed = 1; seed <= processes; seed++)
    callers.push(await startCaller({ ...setUp, seed, orderLength: 2 ** 19 }));
  return {
    async ask(message) {
      const results = (await Promise.all(callers.map((caller) => caller.ask(message)))).map(checked);
      const worst = (field) => Math.max(...results.map((result) => result[field]));
      return {
        perSecond: results.reduce((sum, it) => sum + it.perSecond, 0),
        p50: worst('p50'),
        p99: worst('p99'),
      };
    },
    stop: () => Promise.all(callers.map((caller) => caller.stop())),
  };
}

/** Each gives where to count, empty, and how to remove that. */
const DATABASES = {
  async PostgreSQL() {
    const server = await startPostgres();
    return [{ postgres: server.url }, server.stop];
  },
  async SQLite() {
    const folder = mkdtempSync(join(tmpdir(), 'spillway-bench-'));
    return [{ sqlite: join(folder, 'limits.db') }, () => rmSync(folder, { recursive: true })];
  },
};

export async function databases({ begin, rounds }) {
  const row = table(
    'On a database',
    'Work',
    'Spillway /s',
    'p50 / p99',
    'rate-limiter-flexible /s',
    'p50 / p99',
    'Ratio',
  );
  for (const [database, open] of Object.entries(DATABASES)) {
    for (const [name, work] of WORK) {
      if (!(await begin(`${database}, ${name}`))) continue;
      const [place, remove] = await open();
      const fleets = [];
      try {
        for (const library of LIBRARIES) fleets.push(await startFleet({ ...work, ...place, library }));
        // Five processes on few cores take several rounds to compile their code.
        await alternate(fleets, work.processes ? 4 : 1);
        const [ours, theirs] = await alternate(fleets, rounds);
        row(`${database}, ${name}`, ...cells(ours), ...cells(theirs), `${ratio(ours, theirs).toFixed(2)}×`);
      } finally {
        await Promise.all(fleets.map((fleet) => fleet.stop()));
        await remove();
      }
    }
  }
}
