import { invalid } from '@spillway/core/internal';

export const DEFAULT_PREFIX = 'spillway';

/** Braces would be a hash tag to a Cluster. */
export function readPrefix(option: string, prefix: unknown = DEFAULT_PREFIX): string {
  if (typeof prefix === 'string' && /^[^{}]{1,100}$/.test(prefix)) return prefix;
  throw invalid(option, 'text of 1 to 100 characters, without braces', prefix);
}

export interface Partitioning {
  /** What follows the prefix in each partition's keys. */
  readonly tags: readonly string[];
  /** By the key alone, so that all the limits on one key share a script. */
  partitionOf(key: string): number;
}

const ONE_PARTITION: Partitioning = { tags: [''], partitionOf: () => 0 };

/** The name of every key in Redis. A limiter's id is URI-encoded, so it holds no `:` or `#`. */
export class KeyLayout {
  readonly partitionOf: Partitioning['partitionOf'];
  readonly #prefixes: string[];
  readonly #fleet: string;

  constructor(prefix: string, { tags, partitionOf } = ONE_PARTITION) {
    this.partitionOf = partitionOf;
    this.#prefixes = tags.map((tag) => `${prefix}${tag}:`);
    this.#fleet = `${prefix}:#{fleet}:`;
  }

  usage(partition: number, limit: string, key: string): string {
    return `${this.#prefixes[partition]}${limit}:${key}`;
  }

  /** Holds a sender's last reply, by which a repeated batch is known. */
  marker(partition: number, sender: string): string {
    return `${this.#prefixes[partition]}#sent:${sender}`;
  }

  /** Two sorted sets of a limiter's instances: by when each expires, and by name. */
  members(limiter: string): [expiries: string, names: string] {
    return [`${this.#fleet}expiries:${limiter}`, `${this.#fleet}members:${limiter}`];
  }

  /** A sorted set of the members that have a summary, by when they wrote it on Redis's clock. */
  summaries(): string {
    return `${this.#fleet}summaries`;
  }

  summary(member: string): string {
    return `${this.#fleet}summary:${member}`;
  }

  description(limiter: string): string {
    return `${this.#fleet}limiter:${limiter}`;
  }
}
