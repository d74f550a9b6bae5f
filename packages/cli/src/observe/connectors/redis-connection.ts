// Reads Redis with commands that only read, so that a user who may run no script can look.

import type { Store } from '@spillway/core';
import type { Control, ControlKind, Usage } from '@spillway/core/internal';
import { redisStore } from '@spillway/redis';
import { type KeyLayout, readControl } from '@spillway/redis/internal';
import type { ChainableCommander, Cluster, Redis } from 'ioredis';
import type { Connection, StoredSummaries } from './connector';
import { readUsage } from './redis-usage';

export interface RedisOptions {
  readonly prefix: string;
  readonly partitions: number | undefined;
}

/** Three times the largest summary that an instance writes. A longer value is cut, and so does not parse. */
const MOST_TEXT_BYTES = 131_072;
/** Far more than the longest log. */
const MOST_USAGE_BYTES = 65_536;

/** Runs some reads, and gives Redis's time with their replies. In a Cluster, it is the time of the node that has the keys. */
async function withTime<Reply>(reads: ChainableCommander): Promise<[now: number, replies: Reply[]]> {
  const replies = ((await reads.time().exec()) ?? []).map(([error, reply]) => {
    if (error) throw error;
    return reply;
  });
  const [seconds, microseconds] = replies.pop() as string[];
  return [Number(seconds) * 1000 + Math.floor(Number(microseconds) / 1000), replies as Reply[]];
}

export class RedisConnection implements Connection {
  readonly #client: Redis | Cluster;
  readonly #options: RedisOptions;
  readonly #keys: KeyLayout;
  readonly #otherKeys: KeyLayout | undefined;

  /** `otherKeys` is where counts may lie instead, if this user may not run the script that would tell. */
  constructor(client: Redis | Cluster, options: RedisOptions, keys: KeyLayout, otherKeys?: KeyLayout) {
    this.#client = client;
    this.#options = options;
    this.#keys = keys;
    this.#otherKeys = otherKeys;
  }

  async summaries(most: number): Promise<StoredSummaries> {
    const newest = this.#client.pipeline().zrevrange(this.#keys.summaries(), 0, most, 'WITHSCORES');
    const [now, replies] = await withTime<string[]>(newest);
    const index = replies.flat(2);
    const reads = Array.from({ length: Math.min(index.length / 2, most) }, async (_, i) => ({
      text: await this.#text(this.#keys.summary(index[2 * i])),
      storedAt: Number(index[2 * i + 1]),
    }));
    return { now, summaries: await Promise.all(reads), isCut: index.length / 2 > most };
  }

  description(limiter: string): Promise<string> {
    return this.#text(this.#keys.description(limiter));
  }

  aliases(limiter: string): Promise<string> {
    return this.#text(this.#keys.aliases(limiter));
  }

  async version(): Promise<{ now: number; version: string | null }> {
    const [now, [version]] = await withTime<string | null>(this.#client.pipeline().get(this.#keys.version()));
    return { now, version };
  }

  async controls(kind: ControlKind, most: number, now: number): Promise<Control[]> {
    const [, ends, contents] = this.#keys.controls(kind);
    const ids = await this.#client.zrevrange(ends, 0, most - 1);
    const texts = ids.length > 0 ? await this.#client.hmget(contents, ...ids) : [];
    return texts.flatMap((text) => readControl(text ?? '', now) ?? []);
  }

  async usages(ids: readonly string[], key: string): Promise<{ now: number; usages: Usage[] }> {
    const read = (keys: KeyLayout): Promise<[number, Buffer[]]> => {
      const reads = this.#client.pipeline();
      for (const id of ids)
        reads.getrangeBuffer(keys.usage(keys.partitionOf(key), id, key), 0, MOST_USAGE_BYTES);
      return withTime(reads);
    };
    const found = await read(this.#keys);
    const otherKeys = found[1].some(({ length }) => length > 0) ? undefined : this.#otherKeys;
    // A user who is meant for a Redis that is not clustered may have no right to the other keys.
    const [now, values] = otherKeys
      ? await read(otherKeys).catch((error) =>
          String(error).includes('NOPERM') ? found : Promise.reject(error),
        )
      : found;
    return { now, usages: values.map(readUsage) };
  }

  store(): Store {
    return redisStore(this.#client, this.#options);
  }

  #text(key: string): Promise<string> {
    return this.#client
      .getrange(key, 0, MOST_TEXT_BYTES)
      .catch((error) => (String(error).includes('WRONGTYPE') ? 'not JSON' : Promise.reject(error)));
  }
}
