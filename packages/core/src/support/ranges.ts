import ipaddr from 'ipaddr.js';
import { ownerOf6to4, parseAddress } from './address';
import { invalid } from './checks';
import { Recent } from './recent';

/** Addresses and CIDR ranges, as a list or as comma-separated text. */
export type Ranges = string | readonly string[];

/** The first and last addresses of a range, each from `sortable`. */
type Span = [first: string, last: string];

const ANSWERS_KEPT = 40_000;
const RULE = "addresses and ranges such as '10.0.0.0/8'";

/** The names that Express gives to the private ranges. */
const NAMED = new Map<unknown, string[]>([
  ['loopback', ['127.0.0.0/8', '::1']],
  ['linklocal', ['169.254.0.0/16', 'fe80::/10']],
  ['uniquelocal', ['10.0.0.0/8', '172.16.0.0/12', '192.168.0.0/16', 'fc00::/7']],
]);

/** Text that sorts as addresses do, with all of IPv4 before IPv6. */
function sortable(bytes: readonly number[]): string {
  return String.fromCharCode(bytes.length, ...bytes);
}

function spanOf(text: string): Span | undefined {
  const [, host, prefix] = /^([^/]+)(?:\/(\d+))?$/.exec(text) ?? [];
  const address = host && parseAddress(host);
  if (!address) return undefined;
  let bytes = ipaddr.parse(address).toByteArray();
  let bits = prefix === undefined ? bytes.length * 8 : Number(prefix);
  if (prefix !== undefined && bytes.length === 4 && ipaddr.IPv6.isValid(host)) {
    // The range is written in IPv6 and starts at an address that carries IPv4.
    if (bits >= 96) bits -= 96;
    else bytes = ipaddr.IPv6.parse(host).toByteArray();
  }
  if (bits > bytes.length * 8) return undefined;
  const free = (i: number): number => 0xff >> Math.max(0, Math.min(8, bits - 8 * i));
  return [sortable(bytes.map((it, i) => it & ~free(i))), sortable(bytes.map((it, i) => it | free(i)))];
}

/** A set of addresses. A look-up is a binary search, and recent answers are remembered. */
export class RangeSet {
  /** Sorted, and no two overlap. */
  readonly #spans: Span[] = [];
  readonly #answers = new Recent<boolean>(ANSWERS_KEPT);

  /** Throws an error that names `option`, its `rule` and the first wrong range. */
  constructor(option: string, ranges: unknown, rule = RULE) {
    const list: unknown[] = typeof ranges === 'string' ? ranges.split(',') : [ranges].flat();
    const spans = list
      .map((range) => (typeof range === 'string' ? range.trim() : range))
      .flatMap((range): unknown[] => NAMED.get(range) ?? [range])
      .map((range) => {
        const span = typeof range === 'string' && spanOf(range);
        if (!span) throw invalid(option, rule, range);
        return span;
      });
    for (const span of spans.sort(([a], [b]) => Number(a > b) - Number(a < b))) {
      const previous = this.#spans.at(-1);
      if (!previous || span[0] > previous[1]) this.#spans.push(span);
      else if (span[1] > previous[1]) previous[1] = span[1];
    }
  }

  /** Takes an address from `parseAddress`. A 6to4 address is also looked up as its IPv4 owner. */
  has(address: string): boolean {
    return this.#answers.get(address) ?? this.#answers.set(address, this.#search(address));
  }

  #search(address: string): boolean {
    const point = sortable(ipaddr.parse(address).toByteArray());
    for (let low = 0, high = this.#spans.length; low < high; ) {
      const middle = (low + high) >> 1;
      const span = this.#spans[middle];
      if (point < span[0]) high = middle;
      else if (point > span[1]) low = middle + 1;
      else return true;
    }
    const owner = ownerOf6to4(address);
    return owner !== undefined && this.#search(owner);
  }
}
