// biome-ignore lint/style/noRestrictedImports: the package's manifest is no layer.
import { version } from '../../package.json';

/** One value for every copy of this version of the package: a dev server may load it again at each edit. */
export function processWide<T>(name: string, make: () => T): T {
  const values = globalThis as Record<symbol, T>;
  const key = Symbol.for(`spillway@${version}.${name}`);
  values[key] ??= make();
  return values[key];
}
