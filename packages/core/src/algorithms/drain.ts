// Exact arithmetic for something that drains at `rate` permits a window. A product of time and rate
// can pass 2^53, and is then worked in two halves; windows are under 2^35 ms.

/** A whole number below this gives a quotient that rounds to no wrong whole number. */
const EXACT = 2 ** 52;
const HALF = 2 ** 17;
const CENTURY_MS = 3_155_760_000_000;

/** A product that may be huge. In Lua 5.4 one of two whole numbers wraps at 2^63, and a quotient is never whole. */
export function product(a: number, b: number): number {
  return (a / 1) * b;
}

/** The fraction left over by `drained`, in 1/windowMs of a permit. */
export function leftOver(elapsed: number, rate: number, windowMs: number, carry: number): number {
  const time = elapsed % windowMs;
  const fraction = rate % windowMs;
  const high = (Math.floor(time / HALF) * fraction) % windowMs;
  return (high * HALF + (time % HALF) * fraction + carry) % windowMs;
}

/** floor((elapsed × rate + carry) / windowMs), without rounding error. */
export function drained(elapsed: number, rate: number, windowMs: number, carry: number): number {
  const total = product(elapsed, rate) + carry;
  if (total < EXACT) return Math.floor(total / windowMs);
  return Math.floor((total - leftOver(elapsed, rate, windowMs, carry)) / windowMs + 0.5);
}

/** The least `elapsed` at which `drained` reaches `permits`, or a century if that is sooner. */
export function timeToDrain(permits: number, rate: number, windowMs: number, carry: number): number {
  const total = product(permits, windowMs);
  const guess = Math.ceil((total - carry) / rate);
  if (guess >= CENTURY_MS) return CENTURY_MS;
  if (total < EXACT) return guess;
  if (drained(guess, rate, windowMs, carry) < permits) return guess + 1;
  return guess > 0 && drained(guess - 1, rate, windowMs, carry) >= permits ? guess - 1 : guess;
}
