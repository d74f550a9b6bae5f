import { InvalidArgumentError } from 'commander';

/** Reads a flag's value as a whole number. */
export function numberFrom(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text.trim()) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}
