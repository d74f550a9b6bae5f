import { addressKey, copyOf, UNKNOWN_ADDRESS_KEY } from '../limiter/keys';
import type { Caller } from '../strategies/model';
import { isIpv6, parseAddress } from '../support/address';
import {
  MOST_HOPS,
  type ProxyHeader,
  readProxyHeader,
  readTrust,
  TRUST_NONE,
  type Trust,
  trustHops,
  trustsEveryone,
} from './proxies';

type TrustSetting = number | boolean | string | Trust;

/** What a framework knows of where a request came from. */
export interface AddressSource<Request> {
  /** The address of the other end of the connection. */
  peer(request: Request): string | undefined;
  /** `name` is in lower case. */
  header(request: Request, name: string): string | null | undefined;
  /** The framework's own setting: a number of hops, a test, or `true` for every proxy. Text is a mistake. */
  trust?(request: Request): TrustSetting;
  /** Whether a request that has no `peer` had one, as when its client has left. */
  hasLeft?(request: Request): boolean;
}

/** The last argument of every callback. */
export interface Client {
  /** The client's address as it is counted: `'203.0.113.7'`, `'2001:db8::/56'` or `'unknown'`. */
  readonly address: string;
}

interface Hop {
  readonly address: string;
  readonly key: string;
}

/** All that a request and its socket tell of the client, unparsed. */
interface Origin {
  readonly peer: string | undefined;
  /** The connection closed before its peer was read. */
  readonly hasLeft: boolean;
  /** The proxies' header, and with it the framework's trust in them. */
  readonly chain: string | null | undefined;
  readonly trust: TrustSetting | undefined;
  readonly hasForwarded: boolean;
}

type Warn = (topic: string, message: string) => void;

const ADDRESSES_KEPT = 40_000;
const STARTS_AS_IPV6 = /^\[?[\da-f]{0,4}:[\da-f]{0,4}:/i;

/** Where a request came from, as it was read on the way in. The address is worked out only if someone asks. */
export class RequestClient implements Client, Caller {
  readonly #finder: ClientAddress<never>;
  readonly #origin: Origin;
  #hop: Hop | undefined | null = null;
  #isNeeded = false;

  constructor(finder: ClientAddress<never>, origin: Origin) {
    this.#finder = finder;
    this.#origin = origin;
  }

  get address(): string {
    return this.key.slice(1);
  }

  /** The stored key under which the client is counted. */
  get key(): string {
    const hop = this.#needed();
    if (hop || this.isLost) return hop?.key ?? UNKNOWN_ADDRESS_KEY;
    return this.#finder.unknownKey();
  }

  /** The client's whole address, if it has one. */
  get ip(): string | undefined {
    return this.#needed()?.address;
  }

  get isLost(): boolean {
    return this.#origin.hasLeft && !this.#found();
  }

  /** Whether the address has been read, though it is lost. The handler must then not run. */
  get isNeededButLost(): boolean {
    return this.#isNeeded && this.isLost;
  }

  keyFor(ipv6Subnet: number): string | undefined {
    const address = this.#found()?.address;
    return address && addressKey(address, ipv6Subnet);
  }

  /** Whether `text` is the client's own IPv6 address, which it can change at will inside its subnet. */
  isOwnIpv6(text: string): boolean {
    const address = STARTS_AS_IPV6.test(text) ? this.#finder.parse(text)?.address : undefined;
    return address !== undefined && isIpv6(address) && address === this.ip;
  }

  #found(): Hop | undefined {
    if (this.#hop === null) this.#hop = this.#finder.find(this.#origin);
    return this.#hop;
  }

  #needed(): Hop | undefined {
    this.#isNeeded = true;
    return this.#found();
  }
}

/** Finds the client's address, reading a proxy's header from the right and only through trusted proxies. */
export class ClientAddress<Request> {
  readonly ipv6Subnet: number;
  readonly #source: AddressSource<Request>;
  readonly #warn: Warn;
  readonly #header: ProxyHeader;
  readonly #ownTrust: Trust | undefined;
  /** Emptied when full. A cache that renews an entry would keep the caller's text, which is a slice. */
  readonly #hops = new Map<string, Hop>();
  #setting: unknown = false;
  #settingTrust = TRUST_NONE;

  constructor(
    source: AddressSource<Request>,
    trustProxy: unknown,
    ipv6Subnet: number,
    warn: Warn,
    proxyHeader?: unknown,
  ) {
    this.ipv6Subnet = ipv6Subnet;
    this.#source = source;
    this.#warn = warn;
    this.#header = readProxyHeader(proxyHeader);
    this.#ownTrust = trustProxy === undefined ? undefined : readTrust(trustProxy);
  }

  /** The only place where a request is read. Its socket may be gone by the time that the address is needed. */
  read(request: Request): RequestClient {
    const source = this.#source;
    const peer = source.peer(request);
    const readsHeaders = this.#ownTrust !== TRUST_NONE;
    const chain = readsHeaders ? source.header(request, this.#header.name) : undefined;
    return new RequestClient(this, {
      peer,
      hasLeft: !peer && source.hasLeft?.(request) === true,
      chain,
      trust: chain && !this.#ownTrust ? source.trust?.(request) : undefined,
      hasForwarded: readsHeaders && !chain && Boolean(source.header(request, 'forwarded')),
    });
  }

  find({ peer, chain, trust, hasForwarded }: Origin): Hop | undefined {
    if (chain)
      return this.#beyondProxies(this.parse(peer), chain, this.#ownTrust ?? this.#frameworkTrust(trust));
    if (hasForwarded) {
      this.#warn(
        'rfc7239',
        "Forwarded is ignored. Behind a proxy that writes it, set trustProxy and proxyHeader: 'forwarded'",
      );
    }
    return this.parse(peer);
  }

  /** The key of every client that has no address. */
  unknownKey(): string {
    this.#warn(
      'unknown',
      'requests without a client address share one count. Set key, trustProxy or, on Hono, getConnInfo',
    );
    return UNKNOWN_ADDRESS_KEY;
  }

  parse(text: string | undefined): Hop | undefined {
    if (!text) return undefined;
    const known = this.#hops.get(text);
    if (known) return known;
    const parsed = parseAddress(text);
    if (!parsed) return undefined;
    const address = copyOf(parsed);
    const hop = { address, key: addressKey(address, this.ipv6Subnet) };
    if (this.#hops.size >= ADDRESSES_KEPT) this.#hops.clear();
    this.#hops.set(copyOf(text), hop);
    return hop;
  }

  #beyondProxies(peer: Hop | undefined, chain: string, trust: Trust): Hop | undefined {
    let client = peer;
    for (let hop = 0, end = chain.length; end > 0 && hop < MOST_HOPS && trust(client?.address, hop); hop++) {
      const comma = this.#header.commaBefore(chain, end);
      const next = this.parse(this.#header.addressIn(chain.slice(comma + 1, end)));
      // Text that is no address earns no allowance of its own: it is counted as the proxy that passed it on.
      if (!next) break;
      client = next;
      end = comma;
    }
    return client;
  }

  #frameworkTrust(given: TrustSetting | undefined): Trust {
    const setting = given || 0;
    if (setting !== this.#setting) this.#settingTrust = this.#readSetting(setting);
    this.#setting = setting;
    return this.#settingTrust;
  }

  #readSetting(setting: number | true | string | Trust): Trust {
    if (setting === 0) {
      const name = this.#header.name.replace(/\b\w/g, (letter) => letter.toUpperCase());
      this.#warn('ignored', `${name} is ignored, as no proxy is trusted. Behind a proxy, set trustProxy`);
      return TRUST_NONE;
    }
    if (typeof setting === 'string') {
      this.#warn(
        'text',
        `the app's trust proxy is the text "${setting}", which it reads as an address, so no proxy is trusted. Make it a number, or set trustProxy`,
      );
      return TRUST_NONE;
    }
    const trust = typeof setting === 'function' ? setting : trustHops(setting === true ? Infinity : setting);
    if (!trustsEveryone(trust)) return trust;
    this.#warn(
      'everyone',
      'the app trusts every proxy, which clients can forge; trusting one. Set trustProxy to change that',
    );
    return trustHops(1);
  }
}
