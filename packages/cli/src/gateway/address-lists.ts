import type { IncomingMessage } from 'node:http';
import { type ClientAddress, RangeSet } from '@spillway/core/internal';

interface Lists {
  readonly allow?: readonly string[];
  readonly deny?: readonly string[];
}

/** The `allow` and `deny` of a rule, or of the whole file. */
export class AddressLists {
  readonly #allow: RangeSet | undefined;
  readonly #deny: RangeSet | undefined;
  readonly #address: ClientAddress<IncomingMessage>;

  constructor({ allow, deny }: Lists, address: ClientAddress<IncomingMessage>) {
    this.#allow = allow && new RangeSet('allow', allow);
    this.#deny = deny && new RangeSet('deny', deny);
    this.#address = address;
  }

  /** Which list holds the request's client, if any. `deny` wins. */
  find(request: IncomingMessage): 'allow' | 'deny' | undefined {
    const address = (this.#allow || this.#deny) && this.#address.read(request).ip;
    if (!address) return undefined;
    if (this.#deny?.has(address)) return 'deny';
    return this.#allow?.has(address) ? 'allow' : undefined;
  }
}
