import { resolve } from 'node:path';
import { ALGORITHM_NAMES, durationMs } from '@spillway/core/internal';
import { type Command, Option } from 'commander';
import { CommandError, EXIT } from '../exit';
import { numberFrom, readRate } from '../flags';
import type { CandidateLimit } from './candidate';
import { LogFile, STDIN } from './log-file';
import { describeReport } from './output';
import { ProgressBar } from './progress';
import { Replay } from './replay';

interface Flags {
  limit?: CandidateLimit[];
  algorithm?: string;
  config?: string;
  window?: number[];
  key?: string;
  trustProxy?: string;
  ipv6Subnet?: number;
  disorder: string;
  top: number;
  fullKeys?: boolean;
  json?: boolean;
}

/** Adds `100/1m`, `100/minute` or `5 / 15 min`. */
function addLimit(text: string, earlier: CandidateLimit[] = []): CandidateLimit[] {
  return [...earlier, { name: text.trim(), ...readRate('--limit', text) }];
}

function addWindow(text: string, earlier: number[] = []): number[] {
  return [...earlier, durationMs('--window', text)];
}

async function runReplay(paths: string[], flags: Flags): Promise<void> {
  if (paths.length === 0 && process.stdin.isTTY)
    throw new CommandError(EXIT.usage, 'spillway: name an access log to replay, or pipe one in');
  if (flags.algorithm && !flags.limit)
    throw new CommandError(EXIT.usage, 'spillway: --algorithm needs a --limit; a rule names its own');
  // Sorted, so that the order of the arguments cannot change the order of requests that have one time.
  const byPlace = new Map((paths.length > 0 ? paths : [STDIN]).map((path) => [resolve(path), path]));
  const files = [...byPlace.values()].sort().map((path) => new LogFile(path));
  const replay = new Replay(files, {
    ...flags,
    limits: flags.limit ?? [],
    windowsMs: flags.window ?? [],
    disorderMs: durationMs('--disorder', flags.disorder, 0),
    fullKeys: flags.fullKeys ?? false,
  });
  const progress = new ProgressBar(process.stderr, files);
  const report = await replay.run((read) => progress.update(read)).finally(() => progress.clear());
  console.log(flags.json ? JSON.stringify(report, null, 2) : describeReport(report));
}

export function addReplayCommands(program: Command): void {
  program
    .command('replay')
    .description('run access logs through limits, to see whom each would have refused')
    .argument(
      '[log...]',
      'common, combined or JSON lines, plain or gzip, in any order (default: stdin, or -)',
    )
    .option('--limit <limit/window>', 'a limit to try, such as 100/1m; may be repeated', addLimit)
    .addOption(new Option('--algorithm <name>', 'for each --limit').choices(ALGORITHM_NAMES))
    .option('-c, --config <file>', "try the rules of a gateway's file")
    .option('--window <duration>', 'show the peaks in this window too; may be repeated', addWindow)
    .option('--key <field>', 'the field or header that names the client, such as x-forwarded-for')
    .option(
      '--trust-proxy <proxies>',
      'how many proxies stand before the server that logged, or their ranges',
    )
    .addOption(
      new Option('--ipv6-subnet <bits>', 'the prefix by which IPv6 clients are counted (default: 56)')
        .argParser(numberFrom(1, 128))
        .conflicts('config'),
    )
    .option('--disorder <duration>', 'how far out of order the lines of one log may be', '10m')
    .option('--top <n>', 'how many clients to list', numberFrom(1, 100_000), 5)
    .option('--full-keys', 'show long keys in full, though they may be secrets')
    .option('--json', 'print the report as JSON')
    .addHelpText('after', '\nExit codes: 0 replayed, 2 the arguments, a log or the rules cannot be used.')
    .action(runReplay);
}
