// What the tests of quotas and abuse share. Everything made here ends with the test that made it.
import { createLimiter } from 'spillway';
import { onTestFinished, vi } from 'vitest';
import { exact, lease, split, sync, tiered } from '../../packages/core/src/index';

export const ALGORITHMS = ['sliding-log', 'sliding-window', 'token-bucket', 'fixed-window'];
/** For the simulator, which runs the source. */
export const STRATEGIES = { exact, lease, sync, tiered, split };
export const START = Date.UTC(2030, 0, 1);

export const times = (count, make) => Promise.all(Array.from({ length: count }, (_, i) => make(i)));
export const allowed = (decisions) => decisions.filter((decision) => decision.allowed).length;

/** A limiter whose timeout a busy machine does not reach, with the lines that it logs in `log`. */
export function limiterWith(options) {
  const log = [];
  const logger = { warn: (line) => log.push(line), error: (line) => log.push(line) };
  const limiter = createLimiter({ name: 'api', timeout: '30s', logger, ...options });
  onTestFinished(() => limiter.close({ maxWait: '0s' }));
  return Object.assign(limiter, { log });
}

/** Stops the clocks, and returns a function that moves them on. Timers stay real, so that I/O goes on. */
export function stopClocks(now = START) {
  vi.useFakeTimers({ now, toFake: ['Date', 'performance'] });
  onTestFinished(() => vi.useRealTimers());
  return (ms) => vi.advanceTimersByTime(ms);
}

/** Simulated instances of one limiter, once each knows of the others. */
export async function fleetOf(world, size, options) {
  const fleet = Array.from({ length: size }, () => world.limiter(options));
  await world.settle(Promise.all(fleet.map((limiter) => limiter.consume('warm-up'))));
  await world.run(1500);
  return fleet;
}
