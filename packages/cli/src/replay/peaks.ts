/** A client's times are exact up to this many in a window. Later ones share slices of this part of the window. */
const EXACT_TIMES = 1000;

interface Activity {
  /** The requests in the last window, as time, count, time, count… */
  recent: number[];
  inWindow: number;
  peak: number;
}

/** The most requests that each client made in any span of one window. Its memory for one client is bounded. */
export class Peaks {
  readonly windowMs: number;
  /** The rule whose requests these are, if they are not all. */
  readonly rule: string | undefined;
  readonly #clients = new Map<string, Activity>();

  constructor(windowMs: number, rule?: string) {
    this.windowMs = windowMs;
    this.rule = rule;
  }

  get clients(): number {
    return this.#clients.size;
  }

  /** `time` never goes back. */
  add(key: string, time: number): void {
    const client = this.#clients.get(key);
    if (!client) {
      this.#clients.set(key, { recent: [time, 1], inWindow: 1, peak: 1 });
      return;
    }
    const { recent } = client;
    const horizon = time - this.windowMs;
    const newest = recent.length - 2;
    if (recent[newest] <= horizon) {
      // In place: with many clients, a new array for each visit makes garbage collection the main cost.
      if (newest > 0) recent.length = 2;
      recent[0] = time;
      recent[1] = 1;
      client.inWindow = 1;
      return;
    }
    const sliceMs = recent.length < 2 * EXACT_TIMES ? 1 : this.windowMs / EXACT_TIMES;
    if (Math.floor(recent[newest] / sliceMs) === Math.floor(time / sliceMs)) {
      recent[newest] = time;
      recent[newest + 1]++;
    } else recent.push(time, 1);
    while (recent[0] <= horizon) {
      recent.shift();
      client.inWindow -= recent.shift() as number;
    }
    client.peak = Math.max(client.peak, ++client.inWindow);
  }

  /** Each client's key and peak, the highest first. */
  ranked(): { key: string; peak: number }[] {
    return Array.from(this.#clients, ([key, { peak }]) => ({ key, peak })).sort((a, b) => b.peak - a.peak);
  }
}
