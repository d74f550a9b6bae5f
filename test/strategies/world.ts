// A fake clock and network for the production limiter, driven by one seed.
import { setImmediate as microtasksDone } from 'node:timers/promises';
import { createLimiterOn } from '../../packages/core/src/limiter/limiter';
import { MemoryStore } from '../../packages/core/src/store/memory';
import { seeded } from '../support/traffic.js';

const EPOCH = Date.UTC(2030, 0, 1);
const TICKS_PER_MS = 4;

export class World {
  now = 0;
  calls = 0;
  /** Each instance's answers from the heartbeat, as [time since its first, fleet size]. */
  places = [];
  isDown = false;
  memory = new MemoryStore(() => this.wallTime());
  #agenda = new Map();
  #members = new Map();
  #joined = new Map();
  #markers = new Map();
  #ids = 0;

  /** `latencyMs` is a round trip. `loss` is the part of calls that vanish, half of them after they ran. */
  constructor({ seed = 1, latencyMs = 1, loss = 0 } = {}) {
    this.random = seeded(seed);
    this.latencyMs = latencyMs;
    this.loss = loss;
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

  /** Runs the clock until a promise settles. */
  async settle(promise) {
    let isSettled = false;
    const done = () => (isSettled = true);
    promise.then(done, done);
    for (await this.run(0); !isSettled; await this.run(1))
      if (this.now > 1e7) throw new Error('never settled');
    return promise;
  }

  /** A limiter in a process of its own. `crash()` stops its timers and its network at once. */
  limiter(options) {
    let isAlive = true;
    const after = (delayMs, run) => this.after(delayMs, () => isAlive && run());
    const skewMs = this.random() * 1e6;
    const host = {
      isolated: false,
      now: () => this.now + skewMs,
      wallTime: () => this.wallTime(),
      after,
      endOfTurn: (run) => after(0, run),
      newId: () => `${Math.floor(this.random() * 1e6)}-${this.#ids++}`,
    };
    // One connection: calls keep their order.
    let [arrivesAt, returnsAt] = [0, 0];
    const oneWay = () => (this.latencyMs / 2) * (0.5 + this.random());
    const call = (serve) =>
      new Promise((resolve, reject) => {
        const fate = this.random();
        arrivesAt = Math.max(arrivesAt, this.now + oneWay());
        this.after(arrivesAt - this.now, () => {
          if (this.isDown || fate < this.loss / 2) return;
          const reply = serve();
          returnsAt = Math.max(returnsAt, this.now + oneWay());
          if (fate >= this.loss)
            after(returnsAt - this.now, () => (reply ? resolve(reply) : reject(new Error('late'))));
        });
      });
    const store = {
      shared: true,
      partitionOf: () => 0,
      run: (batch) => {
        this.calls++;
        const deadline = this.now + batch.timeLeftMs();
        const operations = batch.operations.map((operation) => ({ ...operation }));
        return call(() => this.#apply({ ...batch, operations }, deadline));
      },
      announce: (presence) => {
        this.calls++;
        return call(() => this.#announce(presence));
      },
    };
    const logger = { warn() {}, error() {} };
    const limiter = createLimiterOn(host, { name: 'simulated', store, logger, stats: false, ...options });
    return Object.assign(limiter, { crash: () => (isAlive = false) });
  }

  #apply({ sender, serial, operations }, deadline) {
    const marker = this.#markers.get(sender);
    if (marker?.serial === serial) return marker.outcomes;
    if (marker?.serial > serial || this.now > deadline) return undefined;
    const outcomes = [];
    for (let first = 0, last = 0; last < operations.length; last++) {
      if (operations[last].linked) continue;
      const group = operations.slice(first, last + 1);
      outcomes.push(...(group.length > 1 ? this.memory.applyTogether(group) : [this.memory.apply(group[0])]));
      first = last + 1;
    }
    this.#markers.set(sender, { serial, outcomes });
    return outcomes;
  }

  #announce({ member, lifetimeMs }) {
    this.#members.set(member, this.now + lifetimeMs);
    let rank = 0;
    for (const [other, expiresAt] of this.#members) {
      if (expiresAt <= this.now) this.#members.delete(other);
      else if (other < member) rank++;
    }
    if (!this.#joined.has(member)) this.#joined.set(member, this.now);
    if (lifetimeMs > 0) this.places.push([this.now - this.#joined.get(member), this.#members.size]);
    return { rank, size: this.#members.size };
  }
}
