import { durationMs, MOST_PERMITS } from '@spillway/core/internal';
import { InvalidArgumentError } from 'commander';

/** Reads a flag's value as a whole number. */
export function numberFrom(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text.trim()) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

/** Reads a flag's value such as `100/1m`, or `100/minute`. */
export function readRate(flag: string, text: string): { limit: number; windowMs: number } {
  const [, limit, window] = /^(\d+) *\/ *([\w. ]+)$/.exec(text.trim()) ?? [];
  if (!limit) throw new InvalidArgumentError('It must be a limit and a window, such as 100/1m.');
  const windowMs = durationMs(`the window of ${flag}`, window.replace(/^(?=[a-z])/i, '1'));
  return { limit: numberFrom(0, MOST_PERMITS)(limit), windowMs };
}
