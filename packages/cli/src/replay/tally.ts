interface Refusals {
  refused: number;
  readonly firstAt: number;
}

/** What one candidate or rule did to the requests that it was asked about. */
export class Tally {
  readonly name: string;
  requests = 0;
  refused = 0;
  /** Only the clients that it refused, by key. */
  readonly clients = new Map<string, Refusals>();

  constructor(name: string) {
    this.name = name;
  }

  add(key: string, time: number, isRefused: boolean): void {
    this.requests++;
    if (!isRefused) return;
    this.refused++;
    const known = this.clients.get(key);
    if (known) known.refused++;
    else this.clients.set(key, { refused: 1, firstAt: time });
  }
}
