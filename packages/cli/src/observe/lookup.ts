// The dashboard's answers about one key.

import { type Description, OptionError } from '@spillway/core/internal';
import { plain } from '../terminal';
import { addAliases } from './aliases';
import type { KeyDirectory } from './key-directory';
import { addressNotes, readKey } from './key-target';
import { readKeyUsage } from './key-usage';
import type { Routes } from './page-server';
import { readDescription } from './published';
import type { Reader } from './source';
import { keyLabel } from './text';
import { CAVEATS, usageInWords } from './usage-words';

export function lookupRoutes(source: Reader, keys: KeyDirectory, fullKeys: boolean): Routes {
  const describe = async (query: URLSearchParams): Promise<Description> => {
    const name = query.get('limiter') ?? '';
    const description = await source.use((connection) => readDescription(connection, name));
    if (typeof description === 'object')
      return source.use((connection) => addAliases(connection, description));
    throw new OptionError('the limiter', `"${plain(name)}" is not published`);
  };
  return {
    '/find': async (query) => {
      const description = await describe(query);
      const stored = readKey(query.get('key') ?? '', {}, description);
      const { name } = description;
      return { id: keys.idOf(name, stored), limiter: name, label: keyLabel(stored, fullKeys) };
    },
    '/usage': async (query) => {
      const stored = keys.stored(query.get('id') ?? '');
      if (stored === undefined) return undefined;
      const description = await describe(query);
      const usages = await readKeyUsage(source, description, stored);
      return {
        hasParts: description.hasParts,
        limits: usages.map((usage) => ({ ...usageInWords(usage), isBlocked: usage.blockedMs > 0 })),
        notes: [CAVEATS.get(description.strategy) ?? [], addressNotes(stored)].flat(),
      };
    },
  };
}
