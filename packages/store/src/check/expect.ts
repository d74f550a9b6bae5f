/** How far a store's clock may be from this process's. */
export const MOST_SKEW_MS = 300_000;

/** Throws unless the two are the same as JSON. */
export function expectEqual(what: string, actual: unknown, expected: unknown): void {
  const [got, wanted] = [actual, expected].map((it) => JSON.stringify(it));
  if (got !== wanted) throw new Error(`${what}: expected ${wanted}, and got ${got}`);
}

export function times<T>(length: number, make: (index: number) => T | Promise<T>): Promise<T[]> {
  return Promise.all(Array.from({ length }, (_, i) => make(i)));
}

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
