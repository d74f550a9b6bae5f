// A fake clock and network for the production limiter, driven by one seed.
import { setImmediate as microtasksDone } from 'node:timers/promises';
import { createLimiterOn } from '../../packages/core/src/limiter/limiter';
import { MemoryStore } from '../../packages/core/src/store/memory';
import { BackendStore } from '../../packages/store/src/store';
import { mapBackend } from '../stores/map-backend.js';
import { seeded } from '../support/traffic.js';

const EPOCH = Date.UTC(2030, 0, 1);
const TICKS_PER_MS = 4;
const LATE = Symbol('late');

export class World {
  now = 0;
  /** Batches, which leaves out the heartbeat. On a backend, every read and write. */
  calls = 0;
  /** Each instance's answers from the heartbeat, as [time since its first, fleet size]. */
  places = [];
  isDown = false;
  /** Calls are applied, and never answered. */
  losesReplies = false;
  memory = new MemoryStore(() => this.wallTime());
  /** What a world that is `onBackend` has in place of the rest. */
  backend = mapBackend(() => this.wallTime());
  /** How much longer a backend's write takes than its read. */
  commitMs = 0;
  #agenda = new Map();
  #groups = new Map();
  #epoch = 1;
  #controls = new Map();
  #version = 0;
  /** The heads that the controls' present state builds on, the newest last. */
  #history = [];
  #joined = new Map();
  #aliases = new Map();
  #markers = new Map();
  #ids = 0;

  /**
   * `latencyMs` is a round trip. `loss` is the part of calls that vanish, half of them after they ran, and `repeats`
   * the part that arrive a second time, up to two seconds later. With `onBackend`, each process runs the store of
   * `createStore`, and a call is a read or a write.
   */
  constructor({ seed = 1, latencyMs = 1, loss = 0, repeats = 0, onBackend = false } = {}) {
    this.onBackend = onBackend;
    this.repeats = repeats;
    this.random = seeded(seed);
    this.latencyMs = latencyMs;
    this.loss = loss;
  }

  get hasControls() {
    return this.#controls.size > 0;
  }

  wallTime() {
    return EPOCH + Math.floor(this.now);
  }

  after(delayMs, run) {
    const tick = Math.ceil((this.now + delayMs) * TICKS_PER_MS);
    const event = { run };
    if (!this.#agenda.has(tick)) this.#agenda.set(tick, []);
    this.#agenda.get(tick).push(event);
    return () => {
      event.run = undefined;
    };
  }

  async run(durationMs) {
    const last = (this.now + durationMs) * TICKS_PER_MS;
    await microtasksDone();
    for (let tick = this.now * TICKS_PER_MS; tick <= last; tick++) {
      this.now = tick / TICKS_PER_MS;
      for (let events = this.#agenda.get(tick); events; events = this.#agenda.get(tick)) {
        this.#agenda.delete(tick);
        for (const event of events) event.run?.();
        await microtasksDone();
      }
    }
  }

  /** Moves the clock on at once. Timers are put off by as much. */
  skip(durationMs) {
    this.now += durationMs;
    this.#agenda = new Map(
      [...this.#agenda].map(([tick, events]) => [tick + durationMs * TICKS_PER_MS, events]),
    );
  }

  /** Runs the clock until a promise settles. */
  async settle(promise) {
    const giveUpAt = this.now + 1e7;
    let isSettled = false;
    const done = () => (isSettled = true);
    promise.then(done, done);
    for (await this.run(0); !isSettled; await this.run(1))
      if (this.now > giveUpAt) throw new Error('never settled');
    return promise;
  }

  /** A limiter in a process of its own. `crash()` stops its timers and its network at once. */
  limiter(options) {
    const process = this.process();
    return Object.assign(process.limiter(options), { crash: process.crash, process });
  }

  /** A process with one connection to the store. While `isCutOff` is set, its calls vanish. */
  process({ isolated = false, latencyMs } = {}) {
    let isAlive = true;
    const after = (delayMs, run) => this.after(delayMs, () => isAlive && run());
    const skewMs = Math.floor(this.random() * 1e6);
    const host = {
      isolated,
      frozen: false,
      now: () => this.now + skewMs,
      wallTime: () => this.wallTime(),
      after,
      endOfTurn: (run) => after(0, run),
      newId: () => `${Math.floor(this.random() * 1e6)}-${this.#ids++}`,
    };
    // Calls keep their order.
    let [arrivesAt, returnsAt] = [0, 0];
    const oneWay = () => ((latencyMs ?? this.latencyMs) / 2) * (0.5 + this.random());
    const call = (serve) =>
      new Promise((resolve, reject) => {
        const fate = this.random();
        arrivesAt = Math.max(arrivesAt, this.now + oneWay());
        this.after(arrivesAt - this.now, () => {
          if (this.isDown || process.isCutOff || fate < this.loss / 2) return;
          const reply = serve();
          if (this.repeats > 0 && this.random() < this.repeats) this.after(2000 * this.random(), serve);
          returnsAt = Math.max(returnsAt, this.now + oneWay());
          if (fate >= this.loss && !this.losesReplies)
            after(returnsAt - this.now, () => (reply === LATE ? reject(new Error('late')) : resolve(reply)));
        });
      });
    const backend = {
      read: (...args) => {
        this.calls++;
        return call(() => this.backend.read(...args));
      },
      write: (...args) => {
        this.calls++;
        const write = () => call(() => this.backend.write(...args));
        return this.commitMs ? new Promise((resolve) => after(this.commitMs, resolve)).then(write) : write();
      },
    };
    const modelled = {
      shared: true,
      heartbeatMs: 1000,
      partitionOf: () => 0,
      run: (batch) => {
        this.calls++;
        const { sender, serial } = batch;
        const deadline = this.now + batch.timeLeftMs();
        const operations = batch.operations.map((operation) => ({ ...operation }));
        return call(() => this.#apply(sender, serial, operations, deadline));
      },
      recall: ({ sender, serial }) => call(() => this.#recall(sender, serial)),
      announce: (presences) => call(() => presences.map((presence) => this.#announce(presence))),
      swapAliases: (swaps) => call(() => swaps.map((swap) => this.#swap(swap))),
      exchange: (query) => call(() => this.#exchange(query)),
    };
    const store = this.onBackend ? new BackendStore(backend, {}, host) : modelled;
    const logger = { warn() {}, error() {} };
    const process = {
      isCutOff: false,
      crash: () => (isAlive = false),
      limiter: (options) =>
        createLimiterOn(host, { name: 'simulated', store, logger, stats: false, ...options }),
    };
    return process;
  }

  /** The store loses all its data. */
  empty() {
    this.memory = new MemoryStore(() => this.wallTime());
    for (const map of [this.#markers, this.#groups, this.#controls, this.#aliases, this.backend.rows])
      map.clear();
    this.#epoch++;
    this.#version = 0;
    this.#history = [];
  }

  /** Copies the store as it is. The function that it gives promotes that copy, and so loses the writes since. */
  replicate(ids, keys) {
    const [controls, version, history, epoch] = [
      new Map(this.#controls),
      this.#version,
      [...this.#history],
      this.#epoch,
    ];
    const memory = new MemoryStore(() => this.wallTime());
    for (const id of ids) {
      for (const key of keys) {
        const usage = {};
        this.memory.read(id, key, usage);
        memory.write(id, key, usage, this.wallTime());
      }
    }
    const rows = new Map(this.backend.rows);
    return () => {
      this.backend = mapBackend(() => this.wallTime(), rows);
      [this.#controls, this.#version, this.#history, this.#epoch] = [controls, version, history, epoch];
      this.memory = memory;
    };
  }

  #apply(sender, serial, operations, deadline) {
    const marker = this.#markers.get(sender);
    if (marker?.serial === serial) return marker.reply;
    if (marker?.serial > serial || this.now > deadline) return LATE;
    const reply = { outcomes: this.memory.applyBatch(operations), version: this.#version };
    this.#markers.set(sender, { serial, reply });
    return reply;
  }

  #recall(sender, serial) {
    const marker = this.#markers.get(sender);
    if (marker?.serial === serial) return marker.reply;
    this.#markers.set(sender, { serial: serial + 1 });
    return undefined;
  }

  #swap({ limiter, from, to }) {
    const held = this.#aliases.get(limiter) ?? '';
    if (held === from) this.#aliases.set(limiter, to);
    return held;
  }

  #announce({ group, member, lifetimeMs }) {
    if (lifetimeMs === undefined) return { rank: 0, size: 0 };
    if (!this.#groups.has(group)) this.#groups.set(group, new Map());
    const members = this.#groups.get(group);
    members.set(member, this.now + lifetimeMs);
    let rank = 0;
    for (const [other, expiresAt] of members) {
      if (expiresAt <= this.now) members.delete(other);
      else if (other < member) rank++;
    }
    if (!this.#joined.has(member)) this.#joined.set(member, this.now);
    if (lifetimeMs > 0 && group) this.places.push([this.now - this.#joined.get(member), members.size]);
    return { rank, size: members.size };
  }

  #exchange({ controls: sent, cursors, head: seen, endedAfter, isCheckpoint }) {
    const now = this.wallTime();
    const asOfNow = (held) =>
      held && { ...held.control, forMs: Math.max(0, Math.ceil(held.endsAt - this.now)) };
    const hasLostWrites = Boolean(seen) && !this.#history.includes(seen);
    const before = this.#version;
    const priors = sent.map((control) => {
      const id = `${control.kind} ${control.scope} ${control.key}`;
      const held = this.#controls.get(id);
      if (!held || held.control.stamp < control.stamp) {
        this.#version = Math.max(this.#version + 1, now);
        this.#controls.set(id, { control, serial: this.#version, endsAt: this.now + control.forMs });
      }
      return asOfNow(held);
    });
    if (isCheckpoint) this.#version = Math.max(this.#version + 1, now);
    if (this.#version > before) this.#history.push(`${this.#ids++}`);
    const isWanted = ({ control, serial, endsAt }) =>
      serial > cursors[control.kind] && serial <= before && (serial > endedAfter || endsAt > this.now);
    return {
      ...{ epoch: this.#epoch, version: this.#version, head: this.#history.at(-1) ?? '', now },
      ...{ hasLostWrites, incompleteForMs: 0, priors },
      cursors: Object.fromEntries(Object.keys(cursors).map((kind) => [kind, this.#version])),
      controls: [...this.#controls.values()].filter(isWanted).map(asOfNow),
    };
  }
}
