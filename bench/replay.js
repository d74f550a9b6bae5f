// `spillway replay` on a million lines: its time from start to exit, and its largest resident memory.
import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { caddyLine, combinedLine } from '../test/replay/logs.js';
import { median, met, table, whole } from './report.js';

const LINES = 1_000_000;
const CHUNK = 10_000;
const MOST_SECONDS = 10;
const CLI = fileURLToPath(new URL('../dist/cli.mjs', import.meta.url));
const RULES = fileURLToPath(new URL('../examples/gateway/spillway.yaml', import.meta.url));
const PRINT_MEMORY =
  'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';
const LIMITS = ['--limit', '60/1m', '--limit', '300/1m'];

const ipv4 = (n) => `10.${n >> 16}.${(n >> 8) & 255}.${n & 255}`;
const ipv6 = (n) => `2001:db8:${(n >> 8).toString(16)}:${(n & 255).toString(16)}00::1`;

const CASES = [
  ['combined, two limits', 5000, ipv4, combinedLine, LIMITS],
  ['combined, two limits', 200_000, ipv4, combinedLine, LIMITS],
  ['combined, two limits, IPv6', 100_000, ipv6, combinedLine, LIMITS],
  ["Caddy's JSON, two limits", 5000, ipv4, caddyLine, LIMITS],
  ['combined, --config', 5000, ipv4, combinedLine, ['--config', RULES]],
];

/** A hundred requests a second, up to two minutes out of order. A tenth come from one client. */
function writeLog(file, clients, addressOf, format) {
  const line = (i) =>
    format({
      time: Date.UTC(2026, 0, 1) + i * 10 - ((i * 7919) % 120_000),
      address: addressOf(i % 10 === 0 ? 0 : (i * 104_729 + Math.floor(i / clients)) % clients),
      target: `/api/items/${i % 1000}?page=2`,
    });
  writeFileSync(file, '');
  for (let start = 0; start < LINES; start += CHUNK)
    appendFileSync(file, `${Array.from({ length: CHUNK }, (_, i) => line(start + i)).join('\n')}\n`);
}

function measure(file, flags) {
  const startedAt = performance.now();
  const args = ['--import', PRINT_MEMORY, CLI, 'replay', file, '--json', ...flags];
  const { stdout, stderr, status } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  const seconds = (performance.now() - startedAt) / 1000;
  if (status !== 0 || JSON.parse(stdout).requests !== LINES) throw new Error(`the replay failed: ${stderr}`);
  return { seconds, megabytes: Number(stderr) / 1000 };
}

export async function replay({ begin, rounds }) {
  const row = table(
    'Replay of a million lines',
    'Log',
    'Clients',
    'Time',
    'Memory',
    `Under ${MOST_SECONDS} s`,
  );
  for (const [name, clients, addressOf, format, flags] of CASES) {
    if (!(await begin(`Replay: ${name}, ${clients} clients`))) continue;
    const folder = mkdtempSync(join(tmpdir(), 'spillway-replay-'));
    try {
      const file = join(folder, 'access.log');
      writeLog(file, clients, addressOf, format);
      const runs = Array.from({ length: rounds }, () => measure(file, flags));
      const [seconds, megabytes] = ['seconds', 'megabytes'].map((it) => median(runs.map((run) => run[it])));
      row(
        name,
        whole(clients),
        `${seconds.toFixed(1)} s`,
        `${whole(megabytes)} MB`,
        met(seconds < MOST_SECONDS),
      );
    } finally {
      rmSync(folder, { recursive: true });
    }
  }
}
