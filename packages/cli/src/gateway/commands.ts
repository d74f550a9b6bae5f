import { type Command, InvalidArgumentError, Option } from 'commander';
import { check } from './check';
import { PROXY_NAMES } from './proxies';
import { type Listen, listenSchema } from './schema';
import { serve } from './serve';

function readListen(text: string): Listen {
  const parsed = listenSchema.safeParse(text);
  if (parsed.success) return parsed.data;
  throw new InvalidArgumentError(`It ${parsed.error.issues[0].message}.`);
}

export function addGatewayCommands(program: Command): void {
  const config = new Option('-c, --config <file>', 'the rules').default('spillway.yaml');
  program
    .command('serve')
    .description('decide for nginx, Caddy, Traefik or Envoy which requests may pass')
    .addOption(config)
    .addOption(
      new Option('--proxy <name>', "the proxy in front, in place of the file's").choices(PROXY_NAMES),
    )
    .option('--listen <host:port>', "where to listen, in place of the file's", readListen)
    .addHelpText(
      'after',
      '\nSIGHUP reloads the file. SIGTERM answers the requests in flight, then ends.\n' +
        'Exit codes: 0 stopped, 2 the file or the arguments are wrong, 3 the port cannot be used.',
    )
    .action(serve);
  program
    .command('check')
    .description("find the mistakes in a gateway's file, without connecting to anything")
    .addOption(config)
    .option('--json', 'print the file as it was understood, or its mistakes')
    .addHelpText('after', '\nExit codes: 0 valid, 1 it has mistakes, 2 it cannot be read.')
    .action(check);
}
