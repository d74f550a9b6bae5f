// Writes the outcomes of a batch, as src/protocol.ts lays them out.

import { DETAILS, FIRST_OUTCOME, NEVER, RESET } from '../src/protocol';

/** What is 0 for a plain take that is granted. */
export interface Details {
  notGranted: number;
  retryAfterMs: number;
  blockedMs: number;
  offsetCutMs: number;
  resetAt: number;
  banChange: number;
}

/** A reply, how far it has got, and what was last written to it. */
export interface Writer extends Details {
  readonly numbers: number[];
  length: number;
  resetMs: number;
}

export function newWriter(now: number, version: string | false): Writer {
  return {
    // The table has room for one outcome, since growing it costs as much as a library call.
    numbers: [now, 0, version === false ? 0 : (tonumber(version) ?? 0), 0, 0],
    length: FIRST_OUTCOME,
    resetMs: -1,
    notGranted: 0,
    retryAfterMs: 0,
    blockedMs: 0,
    offsetCutMs: 0,
    resetAt: 0,
    banChange: 0,
  };
}

function add(writer: Writer, number: number): void {
  writer.numbers[writer.length] = number;
  writer.length++;
}

export function writeDetails(writer: Writer, details: Details): void {
  const { notGranted, retryAfterMs, blockedMs, offsetCutMs, resetAt, banChange } = details;
  if (
    notGranted !== writer.notGranted ||
    retryAfterMs !== writer.retryAfterMs ||
    blockedMs !== writer.blockedMs ||
    offsetCutMs !== writer.offsetCutMs ||
    resetAt !== writer.resetAt ||
    banChange !== writer.banChange
  ) {
    writer.notGranted = notGranted;
    writer.retryAfterMs = retryAfterMs;
    writer.blockedMs = blockedMs;
    writer.offsetCutMs = offsetCutMs;
    writer.resetAt = resetAt;
    writer.banChange = banChange;
    add(writer, DETAILS);
    add(writer, notGranted);
    add(writer, retryAfterMs === Infinity ? NEVER : retryAfterMs);
    add(writer, blockedMs);
    add(writer, offsetCutMs);
    add(writer, resetAt);
    add(writer, banChange);
  }
}

/** Ends an outcome. */
export function writeCounts(writer: Writer, used: number, resetMs: number): void {
  if (resetMs !== writer.resetMs) {
    writer.resetMs = resetMs;
    add(writer, RESET - resetMs);
  }
  add(writer, used);
}

/** Drops the numbers from `length` on. The next outcome is then written in full. */
export function cutBack(writer: Writer, length: number): void {
  for (const i of $range(writer.length - 1, length, -1)) writer.numbers[i] = undefined as unknown as number;
  writer.length = length;
  writer.retryAfterMs = -1;
  writer.resetMs = -1;
}
