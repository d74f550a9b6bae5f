import {
  changeBlock,
  type Description,
  durationMs,
  OptionError,
  type RateLimiter,
} from '@spillway/core/internal';
import { type Control, findControl, readControls } from './controls';
import { addressNotes, describeLimiter, onlyPart, readKey, type TargetOptions } from './key-target';
import { type KeyUsage, readKeyUsage } from './key-usage';
import type { Source } from './source';
import { withLimiter } from './stand-in';
import { duration, keyLabel } from './text';
import { CAVEATS, usageInWords } from './usage-words';

interface KeyOptions extends TargetOptions {
  fullKeys?: boolean;
  json?: boolean;
  for?: string;
}

export type KeyChange = 'reset' | 'block' | 'unblock';

function checkIsKnown({ name, unknown }: KeyUsage, { limits }: Description): void {
  if (unknown.length === 0) return;
  const flags = unknown.map((option) => `--${option.replace(/[A-Z]/, '-$&').toLowerCase()}`).join(' and ');
  const part = limits.length > 1 ? `, with --part ${name}` : '';
  throw new OptionError(flags, `must be given${part}: "${name}" takes that from each request`);
}

function usageLine(usage: KeyUsage): string {
  const { name, rule, state, remarks } = usageInWords(usage);
  return `  ${name}, ${rule}: ${state}${remarks.length > 0 ? ` (${remarks.join('; ')})` : ''}`;
}

export async function showKey(
  source: Source,
  name: string,
  typed: string,
  options: KeyOptions,
): Promise<void> {
  const description = await describeLimiter(source, name, typed, options);
  const stored = readKey(typed, options, description);
  const { part, fullKeys = false } = options;
  const usages = await readKeyUsage(source, description, stored);
  const limits = usages.filter((usage) => part === undefined || usage.name === part);
  for (const usage of limits) checkIsKnown(usage, description);

  const key = keyLabel(stored, fullKeys);
  const { strategy } = description;
  const notes = [CAVEATS.get(strategy) ?? [], addressNotes(stored)].flat();
  if (options.json)
    console.log(JSON.stringify({ limiter: name, key, strategy, limits, notes }, undefined, 2));
  else console.log([`${key} on ${name}`, ...limits.map(usageLine), ...notes].join('\n'));
}

/** What is to stay of a key's block while one entry of `limits` is changed: the other entries' counts. */
function othersBlock(
  { id, limits }: RateLimiter,
  controls: readonly Control[],
  key: string,
): Control | undefined {
  const earlier = findControl(controls, 'block', id, key);
  const counts = earlier?.counts?.filter((count) => count !== limits[0].id) ?? [];
  return earlier && counts.length > 0 ? { ...earlier, counts } : undefined;
}

export async function changeKey(
  source: Source,
  action: KeyChange,
  name: string,
  typed: string,
  options: KeyOptions,
): Promise<void> {
  const blockMs = action === 'block' ? durationMs('--for', options.for) : 0;
  const { part, fullKeys = false } = options;
  const description = await describeLimiter(source, name, typed, options);
  const stored = readKey(typed, options, description);
  const controls = part === undefined ? [] : await source.use(readControls);
  await withLimiter(source, onlyPart(description, part), async (limiter) => {
    // The limiter's own methods would also act on the subnet of a key that reads as an IPv6 address.
    const otherBlock = othersBlock(limiter, controls, stored);
    await changeBlock(limiter, stored, action, blockMs, otherBlock);
  });

  const key = keyLabel(stored, fullKeys);
  const place = part === undefined ? name : `${name}/${part}`;
  const headline = {
    reset: `Reset ${key} on ${place}: its usage is forgotten, and any block or ban is lifted.`,
    block: `Blocked ${key} on ${place} for ${duration(blockMs)}.`,
    unblock: `${key} is not blocked on ${place} now. Its usage is unchanged.`,
  }[action];
  console.log([headline, ...addressNotes(stored)].join('\n'));
}
