import type { Ban } from '../algorithms/ban';
import { checkOptions, type Duration, durationMs, invalid, oneOf, wholeNumber } from '../support/checks';

export interface BanOptions {
  /** How many refusals in a window bring a ban. Default 1. */
  after?: number | undefined;
  /** How long the first ban lasts, and each one after it. The last repeats. */
  for: Duration | readonly Duration[];
  /** Past bans are forgotten this long after the last one ends. Default `'1d'`. */
  remember?: Duration | undefined;
  /** Whether a key has its whole limit again when its ban ends. Default false. */
  forgive?: boolean | undefined;
}

const MOST_DURATIONS = 32;

export function readBan(path: string, input: unknown, isForSlots: boolean): Ban {
  checkOptions(path, input, ['after', 'for', 'remember', 'forgive'], `${path}.`);
  const { after = 1, for: durations, remember = '1d', forgive = false } = input as BanOptions;
  const list = [durations].flat();
  if (list.length === 0 || list.length > MOST_DURATIONS)
    throw invalid(`${path}.for`, `a duration, or a list of 1 to ${MOST_DURATIONS}`, durations);
  return {
    after: wholeNumber(`${path}.after`, after, 1),
    durationsMs: list.map((duration) => durationMs(`${path}.for`, duration)),
    rememberMs: durationMs(`${path}.remember`, remember),
    forgive: oneOf(`${path}.forgive`, forgive, [true, false]),
    undoes: !isForSlots,
  };
}
