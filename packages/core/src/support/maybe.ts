/** A value that is here now if it can be, so that a decision made in memory needs no promise. */
export type Maybe<T> = T | Promise<T>;

export function andThen<T, U>(value: Maybe<T>, next: (value: T) => Maybe<U>): Maybe<U> {
  return value instanceof Promise ? value.then(next) : next(value);
}

export function all<T>(values: readonly Maybe<T>[]): Maybe<T[]> {
  if (values.length === 1) return andThen(values[0], (value) => [value]);
  return values.some((value) => value instanceof Promise) ? Promise.all(values) : (values as T[]);
}

/** Reads a user's result, which may be any library's promise. */
export function fromUser<T>(value: T | PromiseLike<T>): Maybe<T> {
  return typeof (value as PromiseLike<T>)?.then === 'function' ? Promise.resolve(value) : (value as T);
}

/** `Promise.withResolvers`, which Node 20 lacks. */
export function deferred(): { promise: Promise<void>; resolve(): void } {
  let resolve!: () => void;
  const promise = new Promise<void>((done) => {
    resolve = done;
  });
  return { promise, resolve };
}
