// The instructions that Redis runs for a decision, counted by callgrind. Unlike a time, the count holds from run to run.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort, start, until } from '../test/support/processes.js';
import { ALGORITHMS, nameOf, REDIS_PEERS, startCaller } from './calls.js';
import { checked, table } from './report.js';

const AT_ONCE = [1, 16, 100];
const KEYS = 400;
const DECISIONS = 1600;

const ROWS = [
  ['The defaults', {}],
  ...ALGORITHMS,
  ['Two limits', { twoLimits: true }],
  ['Full logs', { hasFullLogs: true }],
  ['The general script', { client: 'textOnly' }],
  ['The defaults, without the Lua inliner', { client: 'withoutInlining' }],
  ...REDIS_PEERS.map((peer) => [nameOf(peer), peer]),
];

async function startCountedRedis() {
  const [port, folder] = [await freePort(), mkdtempSync(join(tmpdir(), 'spillway-bench-'))];
  const server = ['redis-server', '--port', `${port}`, '--bind', '127.0.0.1', '--save', '', '--hz', '1'];
  const child = start('valgrind', ['--tool=callgrind', `--callgrind-out-file=${folder}/out`, ...server]);
  const cli = (...command) => execFileSync('redis-cli', ['-p', `${port}`, ...command], { stdio: 'pipe' });
  const control = (flag) => execFileSync('callgrind_control', [flag, `${child.pid}`], { stdio: 'ignore' });
  await until('Redis to start', () => cli('ping'));
  let dumps = 0;
  return {
    url: `redis://127.0.0.1:${port}`,
    flush: () => cli('flushall'),
    async count(work) {
      control('--zero');
      await work();
      control('--dump');
      return Number(readFileSync(`${folder}/out.${++dumps}`, 'utf8').match(/^summary: (\d+)/m)[1]);
    },
    stop: () => child.stop().then(() => rmSync(folder, { recursive: true })),
  };
}

export async function instructions({ begin }) {
  if (!(await begin("Redis's instructions"))) return;
  if (process.platform !== 'linux')
    return console.log("\nRedis's instructions are not counted: callgrind needs Linux.");
  const row = table(
    "Redis's instructions for a decision",
    'Set-up',
    ...AT_ONCE.map((count) => `${count} at once`),
  );
  const redis = await startCountedRedis();
  try {
    for (const [name, setUp] of ROWS) {
      redis.flush();
      const caller = await startCaller({
        library: 'spillway',
        url: redis.url,
        keys: KEYS,
        windowMs: 3_600_000,
        heartbeat: '4m',
        ...setUp,
        options: { timeout: '1m', ...setUp.options },
      });
      await caller.ask({ atOnce: 100, calls: 2 * KEYS });
      const counts = [];
      for (const atOnce of AT_ONCE)
        counts.push(await redis.count(() => caller.ask({ atOnce, calls: DECISIONS }).then(checked)));
      await caller.stop();
      row(name, ...counts.map((count) => `${(count / DECISIONS / 1000).toFixed(1)}k`));
    }
  } finally {
    await redis.stop();
  }
}
