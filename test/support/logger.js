import { expect } from 'vitest';

/** A logger that fails the test if it is used. Throwing would not: a limiter ignores what its logger throws. */
export function silentLogger() {
  const fail = (line) => expect.soft(line, 'nothing is to be logged').toBeUndefined();
  return { warn: fail, error: fail };
}
