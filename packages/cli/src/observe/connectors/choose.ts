import { OptionError } from '@spillway/core/internal';
import { CommandError, EXIT } from '../../exit';
import type { Connector } from './connector';
import { postgresConnector, sqliteConnector } from './database';
import { RedisConnector } from './redis';

/** At most one of the first three is given. */
export interface StoreFlags {
  redis?: string;
  postgres?: string;
  sqlite?: string;
  prefix: string;
  partitions?: number;
  table?: string;
}

/** A flag comes first. REDIS_URL comes last, since an application may set it for something else. */
function withEnvironment(flags: StoreFlags): StoreFlags {
  if ((flags.redis ?? flags.postgres ?? flags.sqlite) !== undefined) return flags;
  const { SPILLWAY_POSTGRES_URL: postgres, REDIS_URL: redis } = process.env;
  return postgres ? { ...flags, postgres } : { ...flags, redis };
}

/** Checks the flags, and connects to nothing. */
export function chooseConnector(flags: StoreFlags): Connector {
  const { redis, postgres, sqlite, prefix, partitions, table } = withEnvironment(flags);
  if (redis) {
    if (table !== undefined)
      throw new OptionError('--table', 'is for --postgres and --sqlite, and not for Redis');
    return new RedisConnector(redis, { prefix, partitions });
  }
  const database = postgres ?? sqlite;
  if (database === undefined)
    throw new CommandError(
      EXIT.usage,
      'spillway: say which store, with --redis URL or REDIS_URL, --postgres URL or SPILLWAY_POSTGRES_URL, or --sqlite FILE',
    );
  if (partitions !== undefined) throw new OptionError('--partitions', 'is for Redis only');
  return (postgres === undefined ? sqliteConnector : postgresConnector)(database, { prefix, table });
}
