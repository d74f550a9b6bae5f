import { isIpv6, networkOf, parseAddress } from '../limiter/address';
import { addressKey, UNKNOWN_ADDRESS_KEY } from '../limiter/keys';
import { invalid } from '../support/checks';
import { Recent } from '../support/recent';

/** A number of proxies, or their addresses and CIDR ranges. `false` and 0 trust none. */
export type TrustProxy = number | false | string | readonly string[];

/** Whether the hop at an address is a proxy of ours. Hop 0 is the socket's peer, which may have no address. */
export type Trust = (address: string | undefined, hop: number) => boolean;

/** What a framework knows of where a request came from. */
export interface AddressSource<Request> {
  /** The other end of the connection. */
  peer(request: Request): string | undefined;
  forwardedFor(request: Request): string | null | undefined;
  /** The framework's own setting: a number of hops, a test, or `true` for every proxy. */
  trust?(request: Request): number | boolean | Trust;
}

interface Hop {
  readonly address: string;
  readonly key: string;
}

export const MOST_HOPS = 32;
const ADDRESSES_KEPT = 40_000;
const NONE: Trust = () => false;

/** A slice of a header would keep the whole header alive. */
function copyOf(text: string): string {
  return [...text].join('');
}

function hops(count: number): Trust {
  return count === 0 ? NONE : (_address, hop) => hop < count;
}

/** Only a test that trusts everyone trusts an address that no one can have. */
function trustsEveryone(trust: Trust): boolean {
  return trust('240.0.0.1', MOST_HOPS) || trust('100::1', MOST_HOPS);
}

/** Returns a test of whether an address is in the range. */
function readRange(text: unknown): (address: string) => boolean {
  const [host, bits, ...rest] = typeof text === 'string' ? text.trim().split('/') : [''];
  const first = parseAddress(host);
  const longest = first && isIpv6(first) ? 128 : 32;
  const length = bits === undefined ? longest : /^\d+$/.test(bits) ? Number(bits) : Infinity;
  if (!first || length > longest || rest.length > 0)
    throw invalid('trustProxy', "a number of proxies, or addresses and ranges such as '10.0.0.0/8'", text);
  const network = networkOf(first, length);
  return (address) => isIpv6(address) === isIpv6(first) && networkOf(address, length) === network;
}

function readTrust(option: unknown): Trust {
  if (option === false) return NONE;
  if (Number.isInteger(option) && (option as number) >= 0 && (option as number) <= MOST_HOPS) {
    return hops(option as number);
  }
  const ranges = (
    Array.isArray(option) ? option : typeof option === 'string' ? option.split(',') : [option]
  ).map(readRange);
  const known = new Recent<boolean>(ADDRESSES_KEPT);
  const trust: Trust = (address) =>
    address !== undefined &&
    (known.get(address) ??
      known.set(
        address,
        ranges.some((holds) => holds(address)),
      ));
  if (trustsEveryone(trust))
    throw invalid('trustProxy', 'narrower than every address, which any client can forge', option);
  return trust;
}

/** Finds the client's address, reading X-Forwarded-For from the right and only through trusted proxies. */
export class ClientAddress<Request> {
  readonly #source: AddressSource<Request>;
  readonly #ipv6Subnet: number;
  readonly #warn: (topic: string, message: string) => void;
  readonly #ownTrust: Trust | undefined;
  readonly #hops = new Recent<Hop>(ADDRESSES_KEPT);
  #setting: unknown = false;
  #settingTrust = NONE;

  constructor(
    source: AddressSource<Request>,
    trustProxy: unknown,
    ipv6Subnet: number,
    warn: (topic: string, message: string) => void,
  ) {
    this.#source = source;
    this.#ipv6Subnet = ipv6Subnet;
    this.#warn = warn;
    this.#ownTrust = trustProxy === undefined ? undefined : readTrust(trustProxy);
  }

  keyOf(request: Request): string {
    const forwarded = this.#source.forwardedFor(request);
    const peer = this.#hop(this.#source.peer(request));
    const client = forwarded ? this.#beyondProxies(request, peer, forwarded) : peer;
    if (client) return client.key;
    this.#warn(
      'unknown',
      'requests without a client address share one count. Set key, trustProxy or getConnInfo',
    );
    return UNKNOWN_ADDRESS_KEY;
  }

  #beyondProxies(request: Request, peer: Hop | undefined, forwarded: string): Hop | undefined {
    const trust = this.#ownTrust ?? this.#frameworkTrust(request);
    if (trust === NONE && !this.#ownTrust) {
      this.#warn(
        'forwarded',
        'X-Forwarded-For is ignored, as no proxy is trusted. Behind a proxy, set trustProxy',
      );
    }
    let client = peer;
    for (
      let hop = 0, end = forwarded.length;
      end > 0 && hop < MOST_HOPS && trust(client?.address, hop);
      hop++
    ) {
      const start = forwarded.lastIndexOf(',', end - 1);
      // Text that is no address earns no allowance of its own: it is counted as the proxy that passed it on.
      const next = this.#hop(forwarded.slice(start + 1, end).trim());
      if (!next) break;
      client = next;
      end = start;
    }
    return client;
  }

  #hop(text: string | undefined): Hop | undefined {
    if (!text) return undefined;
    const known = this.#hops.get(text);
    if (known) return known;
    const parsed = parseAddress(text);
    if (!parsed) return undefined;
    const address = copyOf(parsed);
    return this.#hops.set(copyOf(text), { address, key: addressKey(address, this.#ipv6Subnet) });
  }

  #frameworkTrust(request: Request): Trust {
    const setting = this.#source.trust?.(request) ?? false;
    if (setting === this.#setting) return this.#settingTrust;
    let trust = typeof setting === 'function' ? setting : hops(setting === true ? Infinity : Number(setting));
    if (trustsEveryone(trust)) {
      this.#warn(
        'everyone',
        'the app trusts every proxy, which clients can forge; trusting one. Set trustProxy to change that',
      );
      trust = hops(1);
    }
    this.#setting = setting;
    this.#settingTrust = trust;
    return trust;
  }
}
