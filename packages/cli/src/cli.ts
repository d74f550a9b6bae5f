#!/usr/bin/env node
import { OptionError } from '@spillway/core/internal';
import { Command } from 'commander';
import { CommandError, EXIT } from './exit';
import { addGatewayCommands } from './gateway/commands';
import { addObserveCommands } from './observe/commands';
import { addProbeCommands } from './probe/commands';

/** An error may quote an argument that holds a password, so it is cut off where one would start. */
function withoutPasswords(message: string): string {
  const leads = process.argv.flatMap((word) => word.match(/:\/\/[^\s:@/]*:(?=.*@)|password\s*=/gi) ?? []);
  const lead = leads.find((it) => message.includes(it));
  return lead ? `${message.slice(0, message.indexOf(lead) + lead.length)}…` : message.trimEnd();
}

const program = new Command('spillway')
  .description('Rate limiting that stays right across many servers')
  .showHelpAfterError('(add --help for usage)')
  .configureOutput({ outputError: (text, write) => write(`${withoutPasswords(text)}\n`) })
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : EXIT.usage));

addGatewayCommands(program);
addProbeCommands(program);
addObserveCommands(program);

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommandError || error instanceof OptionError)) throw error;
  console.error(withoutPasswords(error.message));
  process.exitCode = error instanceof CommandError ? error.exitCode : EXIT.usage;
}
