const COMMON = /^\[?(\d\d)\/([a-z]{3})\/(\d{4}):(\d\d:\d\d:\d\d(?:\.\d+)?) ([+-]\d{4})\]?$/i;
/** ISO 8601, and Caddy's `wall`. */
const ISO = /^(\d{4})[-/](\d\d)[-/](\d\d)[T ](\d\d:\d\d:\d\d(?:\.\d+)?) ?(Z|[+-]\d\d:?\d\d)?$/;
const EPOCH = /^\d{9,19}(?:\.\d+)?$/;
/** The year 5138 in seconds, and 1973 in milliseconds. */
const MOST_SECONDS = 1e11;

/** The size of a number tells its unit: seconds, or milli-, micro- or nanoseconds. */
function epochMs(value: number): number {
  return value < MOST_SECONDS ? Math.round(value * 1000) : epochMs(value / 1000);
}

function parse(text: string): number {
  if (EPOCH.test(text)) return epochMs(Number(text));
  const common = COMMON.exec(text);
  if (common) return Date.parse(common.slice(1).join(' '));
  const [, year, month, day, clock, zone = 'Z'] = ISO.exec(text) ?? [];
  return year ? Date.parse(`${year}-${month}-${day}T${clock}${zone}`) : Number.NaN;
}

/** Neighbouring lines mostly share their second. */
let last = { text: '', ms: Number.NaN };

/** Whole milliseconds since 1970, or nothing if the text is no time. A time with no offset is UTC. */
export function parseTime(text: string): number | undefined {
  if (text !== last.text) last = { text, ms: parse(text) };
  return last.ms > 0 ? last.ms : undefined;
}
