// A sender's marker holds its last serial, when the marker expires, and the reply to that serial, all as doubles.

import { DOUBLE_BYTES, LATE, MARKER_HEAD_BYTES } from '../src/protocol';
import { digits } from './clock';

/** After this come the serial, the expiry and the length of the reply. */
const MARKER_MAGIC = 0x5370696c;
const MARKER_HEAD = '<dddd';
/** A marker is given this much longer than it needs, so that most batches leave its expiry alone. */
const SLACK_MS = 60_000;

export interface Marker {
  serial: number;
  expiresAt: number;
  replyLength: number;
}

/** A value that is not ours reads as no marker. */
export function readMarker(marker: Marker, value: string | false): void {
  if (value === false || value.length < MARKER_HEAD_BYTES) return;
  const [magic, serial, expiresAt, replyLength] = struct.unpack(MARKER_HEAD, value);
  if (magic !== MARKER_MAGIC || value.length < MARKER_HEAD_BYTES + DOUBLE_BYTES * replyLength) return;
  marker.serial = serial;
  marker.expiresAt = expiresAt;
  marker.replyLength = replyLength;
}

/** The reply to a batch whose serial is no later than the marker's. */
export function replyToRepeat(marker: Marker, value: string, serial: number, now: number): number[] {
  if (marker.serial > serial) return [now, LATE];
  const earlier = [...struct.unpack(`<${string.rep('d', marker.replyLength)}`, value, MARKER_HEAD_BYTES + 1)];
  // After the numbers, unpack gives the place where it stopped.
  table.remove(earlier, earlier.length);
  earlier[1] = Math.max(0, now - earlier[0]);
  earlier[0] += earlier[1];
  return earlier;
}

/** Returns the bytes that it wrote. */
export function writeMarker(
  key: string,
  marker: Marker,
  reply: number[],
  keepMs: number,
  now: number,
): string {
  const keepsExpiry = marker.expiresAt > now + keepMs && marker.expiresAt < now + 2 * (keepMs + SLACK_MS);
  const expiresAt = keepsExpiry ? marker.expiresAt : now + keepMs + SLACK_MS;
  const format = MARKER_HEAD + string.rep('d', reply.length);
  const bytes = struct.pack(format, MARKER_MAGIC, marker.serial, expiresAt, reply.length, ...reply);
  if (keepsExpiry) redis.call('SETRANGE', key, '0', bytes);
  else redis.call('SET', key, bytes, 'PX', digits(expiresAt - now));
  return bytes;
}
