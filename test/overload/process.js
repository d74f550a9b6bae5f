// One Node process on a fake clock: its event loop, the kernel's queues before it, and pools behind its handlers.
import { seeded } from '../support/traffic.js';

const TURN_MS = 0.005;
const READ_MS = 0.15;
const NEVER = { aborted: false };

export class Process {
  now = 0;
  /** Each has `at`, `priority`, and once it is over `doneAt` and perhaps `isShed`. */
  requests = [];
  /** Sorted by time. */
  #timers = [];
  #immediates = [];
  #busyMs = 0;
  #ticks = 0;

  host = {
    now: () => this.now,
    idleMs: () => this.now - this.#busyMs,
    endOfTurn: (run) => this.#immediates.push(run),
    after: (delayMs, run) => this.#at(this.now + Math.max(1, Math.ceil(delayMs)), run),
  };

  /**
   * Without `keepAlive` each request has a new connection, of which a turn accepts one. A turn takes the answers that
   * were there as it began, as from sockets. With `isTimers` it also takes those that come due meanwhile. With `hasStore`
   * a decision is sent at the end of its turn, and read in the next.
   */
  constructor({ seed = 1, keepAlive = true, isTimers = false, hasStore = false } = {}) {
    this.isTimers = isTimers;
    this.hasStore = hasStore;
    this.random = seeded(seed);
    this.keepAlive = keepAlive;
  }

  exponential(mean) {
    return -Math.log(1 - this.random()) * mean;
  }

  burn(ms) {
    this.now += ms;
    this.#busyMs += ms;
  }

  sleep(ms, then) {
    this.#at(this.now + ms, then);
  }

  /** A dependency that does `size` things at once, in order. Call it with how long one takes. */
  pool(size) {
    const freeAt = Array(size).fill(0);
    return (ms, then) => {
      const first = freeAt.indexOf(Math.min(...freeAt));
      freeAt[first] = Math.max(freeAt[first], this.now) + ms + this.random();
      this.#at(freeAt[first], then);
    };
  }

  /**
   * A dependency on one socket. All the answers that have come are read at once, and every handler does its `work`
   * before any goes on to `then`, as chains of promises do.
   */
  socket() {
    const sent = [];
    const read = () => {
      const answered = sent.splice(0, sent.findLastIndex(({ at }) => at <= this.now) + 1);
      for (const { work } of answered) work();
      for (const { then } of answered) then();
      if (sent.length > 0) this.#atNextPoll(sent[0].at, read);
    };
    return (ms, work, then) => {
      if (sent.push({ at: this.now + ms, work, then }) === 1) this.#atNextPoll(sent[0].at, read);
    };
  }

  /**
   * Adds arrivals, Poisson or even, each from a new client unless there is a `key`. After `decisionMs` a request's client
   * is known and `handler` runs, which calls its argument when it has answered.
   */
  offer({ from = 0, to, perSecond, urgent = 0, key, isEven, decisionMs, handler }) {
    const gap = () => (isEven ? 1000 / perSecond : this.exponential(1000 / perSecond));
    for (let at = from + gap(); at < to; at += gap())
      this.requests.push({
        at,
        priority: Number(this.random() < urgent),
        key: key ?? `${at}`,
        decisionMs,
        handler,
      });
  }

  serve(gate, untilMs) {
    return this.run((request) => this.#handle(gate, request), untilMs);
  }

  /** `handle` takes each request as it is read. Promises get `ticks` steps to settle after each callback. */
  async run(handle, untilMs, ticks = 0) {
    this.#ticks = ticks;
    const requests = this.requests.sort((a, b) => a.at - b.at);
    let [read, accepted] = [0, 0];
    while (this.now < untilMs) {
      this.burn(TURN_MS);
      for (const { now } = this; this.#timers[0]?.at <= (this.isTimers ? this.now : now); )
        await this.#call(this.#timers.shift().run);
      const { now } = this;
      const isHere = (index) => requests[index]?.at <= now;
      while (this.keepAlive ? isHere(read) : read < accepted)
        await this.#call(() => [this.burn(READ_MS), handle(requests[read++])]);
      if (!this.keepAlive && isHere(accepted)) accepted++;
      for (const run of this.#immediates.splice(0)) await this.#call(run);
      if (this.#immediates.length === 0)
        this.now = Math.max(
          this.now,
          Math.min(untilMs, this.#timers[0]?.at ?? untilMs, requests[read]?.at ?? untilMs),
        );
    }
  }

  /** What became of the requests that arrived in a span of time. */
  outcome(from = 0, to = Infinity) {
    const all = this.requests.filter(({ at }) => at >= from && at < to);
    const isGood = ({ at, doneAt, isShed }) => !isShed && doneAt - at <= 1000;
    const urgent = all.filter(({ priority }) => priority > 0);
    return {
      good: all.filter(isGood).length,
      urgent: urgent.filter(isGood).length / urgent.length,
      shed: all.filter(({ isShed }) => isShed).length,
    };
  }

  #handle(gate, request) {
    const enter = (stage, then) => {
      const ticket = gate.enter(request.priority, NEVER, stage);
      if (ticket instanceof Promise) ticket.then(then);
      else then(ticket);
    };
    const run = (ticket) => {
      if (ticket.isProvisional) {
        gate.leave(ticket);
        return enter('charged', run);
      }
      ticket.key = request.key;
      request.handler(() => {
        request.doneAt = this.now;
        gate.leave(ticket);
      });
    };
    enter('new', (ticket) => {
      if (!ticket) return Object.assign(request, { isShed: true, doneAt: this.now });
      if (!request.decisionMs && !this.hasStore) return run(ticket);
      const onDecided = gate.noteAwaitedDecision();
      const decided = () => [onDecided(), run(ticket)];
      if (request.decisionMs) this.sleep(request.decisionMs, decided);
      else this.host.endOfTurn(() => this.host.endOfTurn(decided));
    });
  }

  async #call(run) {
    run();
    for (let tick = 0; tick < this.#ticks; tick++) await undefined;
  }

  #atNextPoll(at, run) {
    this.host.endOfTurn(() => this.#at(at, run));
  }

  #at(at, run) {
    const timer = { at, run };
    this.#timers.splice(this.#timers.findLastIndex((other) => other.at <= at) + 1, 0, timer);
    return () => {
      timer.run = () => {};
    };
  }
}
