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
  readonly isPartitioned: boolean;
  /** Zero on a Redis that is not clustered. */
  readonly partitions: number;
  readonly #prefixes: string[];
  readonly #fleet: string;

  constructor(prefix: string, { tags, partitionOf } = ONE_PARTITION) {
    this.partitionOf = partitionOf;
    this.isPartitioned = tags[0] !== '';
    this.partitions = this.isPartitioned ? tags.length : 0;
    this.#prefixes = tags.map((tag) => `${prefix}${tag}:`);
    this.#fleet = `${prefix}:#{fleet}:`;
  }

  usage(partition: number, limit: string, key: string): string {
    return `${this.#prefixes[partition]}${limit}:${key}`;
  }

  /**
   * The first key of every script, so that a proxy sends them all to one server. It holds the version of the
   * controls, except in a Cluster's partitions, which must have a first key in their own slot.
   */
  first(partition: number): string {
    return this.isPartitioned ? `${this.#prefixes[partition]}#first` : this.version();
  }

  version(): string {
    return `${this.#fleet}version`;
  }

  /** Holds the time at which the store was first used, and so shows when it has lost its data. */
  epoch(): string {
    return `${this.#fleet}epoch`;
  }

  /** The name of the controls' present state, and a sorted set of the states that it builds on. */
  heads(): [head: string, history: string] {
    return [`${this.#fleet}head`, `${this.#fleet}history`];
  }

  /** One kind of control: two sorted sets of ids, by serial and by end, and a hash of their contents. */
  controls(kind: string): [serials: string, ends: string, contents: string] {
    return [`${this.#fleet}${kind}:serials`, `${this.#fleet}${kind}:ends`, `${this.#fleet}${kind}:contents`];
  }

  /** Where commands are tried, to find out which of them Redis refuses. */
  scratch(): string {
    return `${this.#fleet}scratch`;
  }

  /** Holds a sender's last reply, by which a repeated batch is known. */
  marker(partition: number, sender: string): string {
    return `${this.#prefixes[partition]}#sent:${sender}`;
  }

  /** Two sorted sets of a limiter's instances or, under '', of all: by when each expires, and by name. */
  members(limiter: string): [expiries: string, names: string] {
    return [`${this.#fleet}expiries:${limiter}`, `${this.#fleet}members:${limiter}`];
  }

  /** A sorted set of the members that have a summary, by when they wrote it on Redis's clock. */
  summaries(): string {
    return `${this.#fleet}summaries`;
  }

  /** In a Cluster, a sorted set of the numbers of partitions that instances use, by until when each is in use. */
  partitionCounts(): string {
    return `${this.#fleet}partitions`;
  }

  summary(member: string): string {
    return `${this.#fleet}summary:${member}`;
  }

  aliases(limiter: string): string {
    return `${this.#fleet}aliases:${limiter}`;
  }

  aliasCopy(partition: number, limiter: string): string {
    return `${this.#prefixes[partition]}#aliases:${limiter}`;
  }

  description(limiter: string): string {
    return `${this.#fleet}limiter:${limiter}`;
  }
}
