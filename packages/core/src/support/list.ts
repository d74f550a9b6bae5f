/**
 * A list that is no array literal. Once many objects from one literal outlive a collection, as those of requests
 * in flight do, V8 makes them all in the old generation, and what they hold lives on until a full collection. That
 * halves the speed on a hot key. For the same reason, what is made for each request is an instance of a class.
 */
export function listOf<T>(...items: T[]): T[] {
  return items;
}

export function firstOf<T>(items: Iterable<T>, most: number): T[] {
  const first: T[] = [];
  for (const item of items) {
    if (first.length >= most) break;
    first.push(item);
  }
  return first;
}
