import type { Maybe } from '@spillway/core/internal';

/** One row's change. Keys and values are printable ASCII without a space, `$`, `'` or `\`. */
export interface Edit {
  /** At most 255 characters. Case matters. */
  readonly key: string;
  /** What the row must hold now. Undefined if there must be no row. */
  readonly expected: string | undefined;
  /** Undefined deletes the row, which then has an `expected`. */
  readonly value: string | undefined;
  /** From then on, in milliseconds since 1970, the row may be deleted. */
  readonly expiresAt: number;
}

/** The first `limit` rows whose keys lie strictly between two others, in byte order. */
export interface Range {
  readonly after: string;
  readonly before: string;
  readonly limit: number;
}

export interface Reading {
  /** In any order, whether or not they have expired. */
  readonly rows: Iterable<{ readonly key: string; readonly value: string }>;
  /** The database's time in milliseconds since 1970, no earlier than when the rows were read. */
  readonly now: number;
}

/** A table of text by key. It knows nothing of rate limiting. A call that fails throws or rejects. */
export interface Backend {
  /** The rows that have one of these keys, and those in the range. */
  read(keys: readonly string[], range: Range): Maybe<Reading>;
  /**
   * Makes all the edits in one atomic step, or none if a row is not as expected or the database's time is past the
   * deadline. Gives whether it made them. They come sorted by key, so locks that are taken in order cannot deadlock.
   */
  write(edits: readonly Edit[], deadline: number): Maybe<boolean>;
  /** Set it if the database deletes expired rows by itself. Otherwise the store does, through `write`. */
  readonly deletesExpired?: boolean;
  /** Set it if a read costs little, as in this process. The store then always reads first, and remembers no rows. */
  readonly isNear?: boolean;
  /** Backends with the same client and name reach the same rows, so their stores are one instance. */
  readonly identity?: { readonly client: object; readonly name: string };
  /** Whether its owner has closed the client. */
  hasEnded?(): boolean;
}
