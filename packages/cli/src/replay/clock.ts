import { type Host, MemoryStore, systemHost } from '@spillway/core/internal';
import type { Runtime } from '../gateway/ruleset';

/** The logs' own time, for limiters to run on. */
export class LogClock implements Runtime {
  now = 0;
  readonly host: Host = { ...systemHost, hasSiblings: false, now: () => this.now, wallTime: () => this.now };
  /** It has no `maxKeys`, since forgetting a live key would admit requests that the limit refuses. */
  readonly memory: MemoryStore = new MemoryStore(this.host.wallTime, Infinity);
}
