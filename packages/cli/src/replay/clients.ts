import { type AddressSource, ClientAddress, storedKey } from '@spillway/core/internal';
import { type FieldName, fieldName, type LogEntry } from './formats';

export interface Client {
  /** As a store holds it. */
  readonly key: string;
  readonly ip: string | undefined;
}

export interface ClientOptions {
  /** The field that names the client, or lists the addresses that proxies saw. */
  readonly key: string | undefined;
  /** As in the middleware, for the proxies in front of the server that wrote the log. */
  readonly trustProxy: unknown;
  readonly ipv6Subnet: number;
}

interface Origin {
  readonly peer: string;
  readonly chain: string | undefined;
}

const SOURCE: AddressSource<Origin> = {
  peer: ({ peer }) => peer,
  header: ({ chain }, name) => (name === 'x-forwarded-for' ? chain : undefined),
};
/** The middleware takes no longer key, and no server passes on such a header. */
export const LONGEST_KEY = 65_536;

/** Finds each entry's client as the middleware would. */
export class ClientReader {
  /** The field that is read besides the peer, if any. */
  readonly field: FieldName | undefined;
  /** The entries that lacked it. */
  withoutField = 0;
  /** The entries whose peer is a host's name or a Unix socket. */
  withoutAddress = 0;
  readonly #address: ClientAddress<Origin>;
  /** A client can write what it likes there, so it never gives a key of text. */
  readonly #isForwardedFor: boolean;

  constructor({ key, trustProxy, ipv6Subnet }: ClientOptions) {
    this.field = key || trustProxy ? fieldName(key ?? 'x-forwarded-for') : undefined;
    this.#isForwardedFor = /forwarded-?for|xff/.test(this.field?.folded ?? '');
    this.#address = new ClientAddress(SOURCE, trustProxy ?? (key ? 1 : 0), ipv6Subnet, () => {});
  }

  read(entry: LogEntry): Client {
    const { peer } = entry;
    const value = this.field && entry.field(this.field);
    if (this.field && !value) this.withoutField++;
    const isText = value && !this.#isForwardedFor && !this.#endsWithAddress(value);
    const client = this.#address.read({ peer, chain: isText ? undefined : value });
    const { ip } = client;
    if (!isText && ip) return { key: client.key, ip };
    if (!isText) this.withoutAddress++;
    return { key: storedKey((isText ? value : peer).slice(0, LONGEST_KEY), this.#address.ipv6Subnet), ip };
  }

  #endsWithAddress(list: string): boolean {
    return this.#address.parse(list.slice(list.lastIndexOf(',') + 1).trim()) !== undefined;
  }
}
