import type { Command } from 'commander';

export function addProbeCommands(_program: Command): void {}
