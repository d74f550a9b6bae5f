#!/usr/bin/env node
import { OptionError } from '@spillway/core/internal';
import { Command } from 'commander';
import { CommandError, EXIT } from './exit';
import { addGatewayCommands } from './gateway/commands';
import { addObserveCommands } from './observe/commands';
import { addProbeCommands } from './probe/commands';

const program = new Command('spillway')
  .description('Rate limiting that stays right across many servers')
  .showHelpAfterError('(add --help for usage)')
  // An error quotes the word that was not understood, and a URL may hold a password.
  .configureOutput({ outputError: (text, write) => write(text.replace(/:\/\/.*'/g, "://…'")) })
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : EXIT.usage));

addGatewayCommands(program);
addProbeCommands(program);
addObserveCommands(program);

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommandError || error instanceof OptionError)) throw error;
  console.error(error.message);
  process.exitCode = error instanceof CommandError ? error.exitCode : EXIT.usage;
}
