import type { Store } from '@spillway/core';
import { plain } from '../terminal';

/** A store on PostgreSQL or SQLite, with a connection of its own that opens when it is first used. */
export interface Database {
  readonly store: Store;
  /** Whether its path now leads to another file, or to none. */
  hasMoved?(): boolean;
  /** Waits for nothing, and does not keep the process alive for long. */
  close(): void;
}

/** The store's own error goes on to give the whole schema. */
const NO_TABLE = /the table (\S+) is not set up|no such table: (\w+)/;

/** Why a database failed, in one line. */
export function causeOf({ message, code }: NodeJS.ErrnoException): string {
  const [, quoted, bare] = NO_TABLE.exec(message) ?? [];
  const table = quoted?.replaceAll('"', '') ?? bare;
  return plain(
    table ? `it has no table "${table}" that a limiter has set up` : message.split('\n')[0] || `${code}`,
  );
}
