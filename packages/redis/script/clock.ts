/** Longer than any count or control lasts. */
export const KEEP_MS = '31708800000';

/** Redis's own time, in milliseconds. */
export function redisTime(): number {
  // The two come as text, which Lua's arithmetic reads as numbers.
  const time = redis.call<number[]>('TIME');
  return time[0] * 1000 + Math.floor(time[1] / 1000);
}

/** Lua's own conversion keeps 14 digits, and some Redis versions write a round number as 1e+15. */
export function digits(value: number): string {
  return string.format('%d', value);
}

/** No timeout is this long, so a later deadline shows that the sender has Redis's clock wrong. */
const FURTHEST_DEADLINE_MS = 120_000;

export function isLate(deadline: number, now: number): boolean {
  return now > deadline || deadline - now > FURTHEST_DEADLINE_MS;
}
