// Replaces each limiter's aliases if they are what the caller thinks, and returns what was held.
// KEYS are the first key, then each limiter's aliases and description. ARGV are `from` and `to` for each.

import { WHATEVER } from '../src/protocol';
import { KEEP_MS } from './clock';

export function main(): string[] {
  const held: string[] = [];
  for (const i of $range(0, ARGV.length - 1, 2)) {
    const values = redis.call<(string | false)[]>('MGET', KEYS[i + 1], KEYS[i + 2]);
    const aliases = values[0];
    const text = aliases || values[1] || '';
    const kept = text === ARGV[i] || ARGV[i] === WHATEVER ? ARGV[i + 1] : aliases;
    if (kept !== false && kept !== '') redis.call('SET', KEYS[i + 1], kept, 'PX', KEEP_MS);
    // Upstash's client would parse bare JSON.
    held.push(`=${text}`);
  }
  return held;
}
