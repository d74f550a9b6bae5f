// Reads one line of an access log.

import { parseTime } from './times';

export const FORMATS =
  'the common and combined formats, and JSON lines with a time and a client address as Caddy and nginx write them';

/** Far above what any server logs for one request. */
const LONGEST_LINE = 1024 * 1024;

export interface LogEntry {
  readonly time: number;
  /** Whoever connected to the server. */
  readonly peer: string;
  /** The method and the target, if the line has both. */
  request(): readonly [string, string] | undefined;
  /** A header or another field. Nothing if the line lacks it, or the server left it blank. */
  field(name: FieldName): string | undefined;
}

/** A field as the user spelled it, and in the form in which names are compared. */
export interface FieldName {
  readonly path: readonly string[];
  readonly folded: string;
}

/** `X-Real-IP`, `header:x-real-ip` and `$http_x_real_ip` are one name. */
function fold(name: string): string {
  return name
    .toLowerCase()
    .replaceAll('_', '-')
    .replace(/^(?:header:|\$?http-|\$)/, '');
}

export function fieldName(name: string): FieldName {
  return { path: name.split('.'), folded: fold(name) };
}

/** nginx writes `-` for no value, and Caddy `REDACTED` for a credential. */
function unlessBlank(value: string | undefined): string | undefined {
  return value && value !== '-' && value !== 'REDACTED' ? value : undefined;
}

function splitRequestLine(line: string | undefined): [string, string] | undefined {
  const parts = /^([A-Z-]+) (\S+)/.exec(line ?? '');
  return parts ? [parts[1], parts[2]] : undefined;
}

const QUOTED = String.raw`"([^"\\]*(?:\\.[^"\\]*)*)"`;
/** The user may hold spaces and brackets, but no bare quote. Whatever follows the size is left for `TAIL`. */
const COMMON = new RegExp(
  String.raw`^([^\s"]+) (?:-|[a-z][\w-]*) (""|[^"]*?) \[([^[\]"]{20,40})\] ${QUOTED} \d{3} (?:\d+|-)`,
);
const TAIL = new RegExp(QUOTED, 'g');
/** The quoted fields after the size: the two of the combined format, and the one that nginx's stock `main` adds. */
const TAIL_FIELDS = ['referer', 'user-agent', 'x-forwarded-for'];

/** nginx writes a quote as `\x22`, and Apache as `\"`. Each `\x` is one byte of UTF-8. */
function unescapeField(text: string): string {
  if (!text.includes('\\')) return text;
  return text.replace(
    /(?:\\x[\da-f]{2})+|\\(["\\])/gi,
    (bytes, character) => character ?? Buffer.from(bytes.replace(/\\x/gi, ''), 'hex').toString(),
  );
}

function parseCommon(line: string): LogEntry | undefined {
  const match = COMMON.exec(line);
  const time = match && parseTime(match[3]);
  if (!time) return undefined;
  return {
    time,
    peer: match[1],
    request: () => splitRequestLine(unescapeField(match[4])),
    field({ folded }) {
      if (folded === 'remote-addr') return match[1];
      if (folded === 'remote-user') return unlessBlank(unescapeField(match[2].replace('""', '')));
      const index = TAIL_FIELDS.indexOf(folded);
      const quoted = index < 0 ? undefined : line.slice(match[0].length).match(TAIL)?.[index];
      return quoted && unlessBlank(unescapeField(quoted.slice(1, -1)));
    },
  };
}

type Json = Record<string, unknown>;

const TIME_FIELDS = ['ts', 'msec', 'time_iso8601', 'time_local', 'time', 'timestamp', '@timestamp'];
const PEER_FIELDS = ['client_ip', 'remote_ip', 'remote_addr', 'ip'];
const METHOD_FIELDS = ['method', 'request_method'];
const TARGET_FIELDS = ['request_uri', 'uri', 'path', 'url'];
/** Caddy's error log repeats a request that its access log has too. */
const OTHER_LOGGER = /^(?:admin|http\.(?!log\.access))/;

function objectOf(value: unknown): Json | undefined {
  return typeof value === 'object' && value !== null ? (value as Json) : undefined;
}

/** Caddy writes each header as a list of its values. */
function textOf(value: unknown): string | undefined {
  if (Array.isArray(value)) return unlessBlank(value.filter((it) => typeof it === 'string').join(', '));
  return typeof value === 'string' || typeof value === 'number' ? unlessBlank(String(value)) : undefined;
}

function firstOf(object: Json, names: readonly string[]): string | undefined {
  for (const name of names) {
    const text = textOf(object[name]);
    if (text) return text;
  }
  return undefined;
}

function findFolded(object: Json | undefined, folded: string): string | undefined {
  for (const name in object)
    if (name.length >= folded.length && fold(name) === folded) return textOf(object[name]);
  return undefined;
}

function parseJson(line: string): LogEntry | undefined {
  let record: Json;
  try {
    record = JSON.parse(line);
  } catch {
    return undefined;
  }
  // Caddy nests the request. To nginx, `request` is the request line.
  const request = objectOf(record.request) ?? record;
  const time = parseTime(firstOf(record, TIME_FIELDS) ?? '');
  const peer = firstOf(request, PEER_FIELDS);
  if (!time || !peer || OTHER_LOGGER.test(textOf(record.logger) ?? '')) return undefined;
  return {
    time,
    peer,
    request() {
      const [method, target] = [firstOf(request, METHOD_FIELDS), firstOf(request, TARGET_FIELDS)];
      return splitRequestLine(textOf(record.request)) ?? (method && target ? [method, target] : undefined);
    },
    field: ({ path, folded }) =>
      textOf(path.reduce<unknown>((value, step) => objectOf(value)?.[step], record)) ??
      findFolded(objectOf(request.headers), folded) ??
      findFolded(request, folded),
  };
}

/** Nothing if the line is in none of the `FORMATS`. Each line is judged alone, so a file may mix them. */
export function parseLine(line: string): LogEntry | undefined {
  if (line.length > LONGEST_LINE) return undefined;
  return line.startsWith('{') ? parseJson(line) : parseCommon(line);
}
