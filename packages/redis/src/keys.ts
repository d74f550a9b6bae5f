import keySlot from 'cluster-key-slot';

export const DEFAULT_PREFIX = 'spillway';

/**
 * In a Cluster a script's keys must share a slot, so keys are dealt into this many partitions, each under
 * one hash tag. It divides evenly among 1, 2, 3, 4, 6 or 12 primaries. Part of the stored format.
 */
const PARTITIONS = 12;
const SLOTS = 16_384;

/** For each equal range of slots, the first number that hashes near its middle. */
function evenlySpreadTags(): string[] {
  const tags: string[] = new Array(PARTITIONS);
  for (let tag = 0, found = 0; found < PARTITIONS; tag++) {
    const place = (keySlot(`${tag}`) * PARTITIONS) / SLOTS;
    const partition = Math.floor(place);
    if (tags[partition] || Math.abs(place - partition - 0.5) > 0.1) continue;
    tags[partition] = `{${tag}}`;
    found++;
  }
  return tags;
}

/** The name of every key in Redis. A limiter's id is URI-encoded, so it holds no `:` or `#`. */
export class KeyLayout {
  readonly #prefixes: string[];
  readonly #fleet: string;

  constructor(prefix: string, isCluster: boolean) {
    this.#prefixes = (isCluster ? evenlySpreadTags() : ['']).map((tag) => `${prefix}${tag}:`);
    this.#fleet = `${prefix}:#{fleet}:`;
  }

  /** By the key alone, so that all the limits on one key share a script. Braces in it are only text. */
  partitionOf(key: string): number {
    return this.#prefixes.length === 1 ? 0 : keySlot(key.replaceAll('{', '(')) % PARTITIONS;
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
