// Reads what instances publish. Anyone who can write to Redis can write here, so all of it is checked.

import { ALGORITHM_NAMES, type Description, type Summary } from '@spillway/core/internal';
import type { ChainableCommander } from 'ioredis';
import { z } from 'zod';
import type { Connection } from './source';

export const MOST_SUMMARIES = 5000;
/** Three times the largest that an instance writes. A longer value is cut, and so does not parse. */
const MOST_BYTES = 131_072;
const LATEST_DATE = 8.64e15;

const count = z.number().min(0).max(Number.MAX_SAFE_INTEGER);
const time = z.number().min(0).max(LATEST_DATE);
/** Printable characters only, so that a name cannot steer a terminal or turn the text around it. */
const name = z.string().regex(/^[^\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]{1,64}$/u);
export const isName = (text: string): boolean => name.safeParse(text).success;
const decisions = { allowed: count, refused: count, wouldRefuse: count, degraded: count };
const traffic = { calls: count, operations: count };
const percentiles = z.object({ p50: count, p99: count });
const keyCounts = { key: z.string().min(1).max(200), count, refused: count };
const hotKeys = z.array(z.object({ ...keyCounts, share: count }));

const SUMMARY: z.ZodType<Summary> = z.object({
  version: z.literal(1),
  limiter: name,
  instance: name,
  hostname: z.string().max(255).optional(),
  pid: count.optional(),
  strategy: name,
  shadow: z.boolean(),
  closed: z.boolean(),
  isolated: z.boolean(),
  everyMs: count.optional(),
  stats: z.object({
    ...decisions,
    store: z.object({
      ...traffic,
      outages: count,
      isDown: z.boolean(),
      batchSize: percentiles,
      latencyMs: percentiles,
    }),
    hotKeys,
    refusedKeys: hotKeys,
  }),
  keyTotal: count,
  recent: z.object({
    ms: z.int().min(0),
    ...decisions,
    ...traffic,
    latencyMs: percentiles,
    keys: z.array(z.object(keyCounts)).optional(),
  }),
  outages: z.array(z.object({ from: time, to: time.optional() })).max(100),
  slots: z
    .array(z.object({ limit: name, held: count }))
    .max(100)
    .optional(),
});

const DESCRIPTION: z.ZodType<Description> = z.object({
  version: z.literal(1),
  name,
  strategy: name,
  ipv6Subnet: z.int().min(1).max(128),
  byAddress: z.boolean(),
  hasParts: z.boolean(),
  limits: z
    .array(
      z.object({
        name,
        algorithm: z.enum(ALGORITHM_NAMES),
        burst: count.optional(),
        limit: count.optional(),
        window: z.string().trim().pipe(name).optional(),
        period: name.optional(),
        timeZone: name.optional(),
        resetsOn: z.union([name, count]).optional(),
        varying: z.array(name).optional(),
        holdMs: count.optional(),
        hasBan: z.boolean().optional(),
        hasOwnKey: z.boolean(),
      }),
    )
    .min(1),
});

export interface Report extends Summary {
  /** Since Redis stored it. */
  ageMs: number;
}

export interface Published {
  /** On Redis's clock. */
  at: number;
  reports: Report[];
  unreadable: number;
  /** Whether there are more summaries than were read. */
  isCut: boolean;
}

/** Gives nothing for a missing key, and `'unreadable'` for a value that is not ours. */
export async function readJson<T>(
  { client }: Connection,
  key: string,
  schema: z.ZodType<T>,
): Promise<T | 'unreadable' | undefined> {
  try {
    const text = await client.getrange(key, 0, MOST_BYTES);
    return text === '' ? undefined : (schema.safeParse(JSON.parse(text)).data ?? 'unreadable');
  } catch (error) {
    if (error instanceof SyntaxError || String(error).includes('WRONGTYPE')) return 'unreadable';
    throw error;
  }
}

/** Runs some reads, and gives Redis's time with their replies. In a Cluster, it is the time of the node that has the keys. */
export async function withTime<Reply>(reads: ChainableCommander): Promise<[at: number, replies: Reply[]]> {
  const replies = ((await reads.time().exec()) ?? []).map(([error, reply]) => {
    if (error) throw error;
    return reply;
  });
  const [seconds, microseconds] = replies.pop() as string[];
  return [Number(seconds) * 1000 + Math.floor(Number(microseconds) / 1000), replies as Reply[]];
}

export async function readSummaries(connection: Connection): Promise<Published> {
  const { client, keys } = connection;
  const newest = client.pipeline().zrevrange(keys.summaries(), 0, MOST_SUMMARIES, 'WITHSCORES');
  const [at, replies] = await withTime<string[]>(newest);
  const index = replies.flat(2);
  const published: Published = { at, reports: [], unreadable: 0, isCut: index.length / 2 > MOST_SUMMARIES };
  const read = async (_: unknown, i: number): Promise<void> => {
    const summary = await readJson(connection, keys.summary(index[2 * i]), SUMMARY);
    const storedAt = Number(index[2 * i + 1]);
    if (summary === 'unreadable' || !time.safeParse(storedAt).success) published.unreadable++;
    else if (summary) published.reports.push({ ...summary, ageMs: Math.max(0, at - storedAt) });
  };
  await Promise.all(Array.from({ length: Math.min(index.length / 2, MOST_SUMMARIES) }, read));
  return published;
}

export function readDescription(
  connection: Connection,
  limiter: string,
): Promise<Description | 'unreadable' | undefined> {
  return readJson(connection, connection.keys.description(limiter), DESCRIPTION);
}
