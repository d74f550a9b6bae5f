import { plainRule, type SharedStore } from '../store/contract';
import { CONTROL_KINDS, type Control } from '../store/controls';
import type { Host } from '../support/host';
import type { Logger } from '../support/logger';
import type { StoreContext } from './background-call';
import { Batcher } from './batcher';
import { ControlFeed } from './control-feed';
import { DirectTransport } from './direct';
import { Heartbeat } from './heartbeat';
import { jobOf } from './job';
import type { Member } from './member';
import { UNKNOWN_FLEET } from './membership';
import type { Partition } from './partition';
import { Route } from './route';

const clients = /* @__PURE__ */ new WeakMap<SharedStore, StoreClient>();

/**
 * The one client of a shared store, for all its limiters. On an isolated host nothing is batched and no timer runs
 * between requests, so there the requests carry the probes and the heartbeat.
 */
export class StoreClient implements StoreContext {
  readonly store: SharedStore;
  readonly host: Host;
  readonly feed: ControlFeed;
  timeoutMs = 0;
  readonly #heartbeat: Heartbeat;
  readonly #routes = new Map<number, Route>();
  readonly #load = { inFlight: 0, kept: 0 };
  /** How many limiters have been used and not closed. */
  #users = 0;
  #latestLogger: Logger | undefined;

  static of(store: SharedStore, host: Host): StoreClient {
    const client = clients.get(store) ?? new StoreClient(store, host);
    clients.set(store, client);
    return client;
  }

  private constructor(store: SharedStore, host: Host) {
    this.store = store;
    this.host = host;
    this.#heartbeat = new Heartbeat(this, () => this.feed.sync());
    this.feed = new ControlFeed(this, {
      // An isolate is short-lived, and the store itself enforces bans.
      kinds: host.isolated ? ['override', 'block'] : CONTROL_KINDS,
      sharesReads: !host.isolated,
      onLifted: (control) => {
        for (const { options } of this.#heartbeat.members) options.onLifted(control);
      },
      enforce: (control) => this.#enforce(control),
    });
  }

  get isDown(): boolean {
    return [...this.#routes.values()].some(({ outage }) => outage);
  }

  /** How many instances share the store. Where they come and go uncounted, it is a guess. */
  get fleetSize(): number {
    return Math.max(this.#heartbeat.fleet.size, this.host.isolated || this.host.frozen ? UNKNOWN_FLEET : 1);
  }

  route(timeoutMs: number): Route {
    const { store, host } = this;
    const route =
      this.#routes.get(timeoutMs) ??
      new Route({
        store,
        host,
        timeoutMs,
        load: this.#load,
        createTransport: (endpoint) =>
          host.isolated ? new DirectTransport(endpoint) : new Batcher(endpoint, this.#load),
        onChange: (partition, cause) => this.#onChange(this.route(timeoutMs), partition, cause),
        onVersion: (version, now) => this.feed.onReply(version, now, timeoutMs),
        revive: (cause) => this.#revive(cause),
      });
    this.#routes.set(timeoutMs, route);
    this.timeoutMs = Math.max(this.timeoutMs, timeoutMs);
    return route;
  }

  /** Called at each use of a limiter. */
  wake(member: Member): void {
    if (member.isAwake && !this.#heartbeat.isStopped) return;
    const isNew = member.id === undefined;
    member.wake();
    this.#latestLogger = member.options.logger;
    if (isNew) this.#users++;
    this.#heartbeat.members.add(member);
    if (this.host.isolated) this.#heartbeat.isStopped = false;
    else {
      if (isNew && this.#users === 1) for (const { breaker } of this.#partitions) breaker.resume();
      this.#heartbeat.start(member, isNew);
    }
    if (isNew && member.membership) member.joining = this.#heartbeat.join(member);
    member.reportOutage();
  }

  /** On an isolated host, the work that timers do elsewhere. It is to run beside a request. */
  upkeep(member: Member): Promise<unknown> | undefined {
    if (!this.host.isolated) return undefined;
    this.wake(member);
    const probes = [...member.route.partitions.values()].map((each) => this.probeIfDue(member.route, each));
    return Promise.all([...probes, this.#heartbeat.beatIfDue()]);
  }

  /** On an isolated host, the request that finds the store back also sees the write-back through. */
  probeIfDue(route: Route, { breaker }: Partition): Promise<void> | undefined {
    return this.host.isolated ? breaker.probeIfDue()?.then(() => route.drain()) : undefined;
  }

  /** Gives a partition that is down one last chance to take what is kept for it. */
  async close(member: Member): Promise<void> {
    const { route, options } = member;
    const heartbeat = this.#heartbeat;
    if (member.id === undefined) return;
    await member.joining;
    await Promise.all([...route.partitions.values()].map(({ breaker }) => breaker.isOpen && breaker.probe()));
    await route.drain();
    heartbeat.members.delete(member);
    const own = member.farewell(heartbeat.summaryPeriodMs);
    const isLast = --this.#users === 0;
    if (isLast) for (const { breaker } of this.#partitions) breaker.stop();
    const farewells = [...(own ? [own] : []), ...(isLast ? heartbeat.stop() : [])];
    await Promise.all([
      heartbeat.announce(farewells, { timeoutMs: options.timeoutMs, isLast: true }),
      this.feed.hasOutgoing && this.feed.sync(),
    ]);
    await route.drain();
  }

  logError(message: string): void {
    const loggers = new Set([...this.#heartbeat.members].map(({ options }) => options.logger));
    if (this.#latestLogger) loggers.add(this.#latestLogger);
    for (const logger of loggers) logger.error(message);
  }

  get #partitions(): Partition[] {
    return [...this.#routes.values()].flatMap(({ partitions }) => [...partitions.values()]);
  }

  /** The connection is not stuck until the most patient of those who wait on it would give up. */
  #revive(cause: unknown): void {
    const waiting = this.#partitions.filter(
      ({ transport, breaker }) => transport.isWaiting || breaker.isOpen,
    );
    this.store.revive?.(cause, Math.max(...waiting.map(({ timeoutMs }) => timeoutMs)));
  }

  #onChange(route: Route, { breaker, silentSince }: Partition, cause: unknown): void {
    if (!this.host.isolated) breaker.resume();
    const isDown = [...route.partitions.values()].some((partition) => partition.breaker.isOpen);
    if (isDown === (route.outage !== undefined)) return;
    route.outage = isDown ? { cause, since: silentSince } : undefined;
    for (const member of this.#heartbeat.members) if (member.route === route) member.reportOutage();
    if (isDown || this.#heartbeat.isStopped || this.host.isolated) return;
    this.#heartbeat.call.resume();
    this.feed.call.resume();
    void this.feed.sync();
  }

  #enforce({ key, forMs, counts = [] }: Control): Promise<unknown> {
    const write = (id: string): Promise<unknown> =>
      new Promise((resolve) => {
        const action = forMs > 0 ? ({ kind: 'block', forMs } as const) : ({ kind: 'unblock' } as const);
        const job = jobOf({ ...action, rule: plainRule(id, 0, 0, 1), key }, undefined, resolve);
        this.route(this.timeoutMs).submit({ ...job, isDurable: true, fail() {} });
      });
    return Promise.all(counts.map(write));
  }
}
