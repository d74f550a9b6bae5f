/** Redis's own time, in milliseconds. */
export function redisTime(): number {
  const time = redis.call<string[]>('TIME');
  return tonumber(time[0]) * 1000 + Math.floor(tonumber(time[1]) / 1000);
}

/** Lua's own conversion keeps 14 digits, and some Redis versions write a round number as 1e+15. */
export function digits(value: number): string {
  return string.format('%d', value);
}
