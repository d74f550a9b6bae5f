// A database's driver is the user's own: it is neither a dependency nor in the bundle.

import { createRequire } from 'node:module';
import { join } from 'node:path';
import { messageOf } from '@spillway/core/internal';
import { CommandError, EXIT } from '../exit';

function canResolve(load: NodeJS.Require, name: string): boolean {
  try {
    return Boolean(load.resolve(name));
  } catch {
    return false;
  }
}

/** A module as the working directory has it, or else as this package does. Gives nothing if neither has it. */
export function loadDriver<Driver>(name: string, check?: (driver: Driver) => void): Driver | undefined {
  const loaders = [join(process.cwd(), 'index.js'), import.meta.url].map((from) => createRequire(from));
  try {
    const loaded = loaders.find((load) => canResolve(load, name))?.(name);
    const driver = loaded?.default ?? loaded;
    if (driver) check?.(driver);
    return driver;
  } catch (error) {
    const cause = messageOf(error).replace(/\s+/g, ' ');
    throw new CommandError(EXIT.usage, `spillway: ${name} is installed, and cannot be loaded: ${cause}`);
  }
}

export function missingDriver(product: string, remedy: string): CommandError {
  return new CommandError(
    EXIT.usage,
    `spillway: ${product} needs a driver, and none is installed. ${remedy}`,
  );
}
