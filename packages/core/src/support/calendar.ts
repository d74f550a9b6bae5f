import { invalid, OptionError, oneOf, wholeNumber } from './checks';
import { Recent } from './recent';

export type Period = 'day' | 'week' | 'month';

type Weekday = (typeof WEEKDAYS)[number];

/** A day of the month, where 31 means the last day of a shorter one, or a weekday's name. */
export type ResetsOn = number | Weekday | Capitalize<Weekday> | Uppercase<Weekday>;

type Span = readonly [start: number, end: number];

/** Divides time into days, weeks or months, as the clocks of one time zone show them. */
export interface Calendar {
  /** Equal for equal calendars. Runtimes spell some zones differently, so do not store it. */
  readonly id: string;
  /** The period with `start <= time < end`, all in milliseconds since 1970. */
  periodAt(time: number): Span;
}

interface Zone {
  readonly name: string;
  /** How many milliseconds the zone's clocks are ahead of UTC at `time`. */
  offsetAt(time: number): number;
}

/** The first day of the period `n` after the one that holds `day`. Days are counted from 1 January 1970. */
type FirstDay = (day: number, n: number) => number;

const PERIODS: readonly Period[] = ['day', 'week', 'month'];
const WEEKDAYS = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'] as const;
const DAY_MS = 86_400_000;
const PERIODS_KEPT = 4;
const MOST_CACHED = 2000;
/** What `Intl` may take for a zone, and IANA does not: an offset, or one of Java's names, where BST is Dhaka. */
const NOT_IANA = /^(?:[^a-z]|SystemV|(?!UTC|UCT|GMT|[CEMW]ET|[EHM]ST|PRC|RO[CK])[a-z]{3}$)/i;

const zones = /* @__PURE__ */ new Recent<Zone>(MOST_CACHED);
const calendars = /* @__PURE__ */ new Recent<Calendar>(MOST_CACHED);

function createZone(timeZone: string): Zone {
  const formatter = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
  return {
    name: formatter.resolvedOptions().timeZone,
    offsetAt(time) {
      const [, sign, hours = 0, minutes = 0, seconds = 0] =
        /GMT([+-])(\d+):(\d+)(?::(\d+))?/.exec(formatter.format(time)) ?? [];
      return (sign === '-' ? -1000 : 1000) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
    },
  };
}

function readZone(option: string, timeZone: unknown): Zone {
  try {
    if (typeof timeZone === 'string' && !NOT_IANA.test(timeZone))
      return zones.get(timeZone) ?? zones.set(timeZone, createZone(timeZone));
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  throw invalid(option, "an IANA time zone, such as 'Asia/Seoul'", timeZone);
}

/** The first moment of a day: the first of two midnights, or the moment when the clocks jump past midnight. */
function startOfDay(zone: Zone, day: number): number {
  const midnight = day * DAY_MS;
  const hasBegun = (time: number) => time + zone.offsetAt(time) >= midnight;
  const byOldOffset = midnight - zone.offsetAt(midnight - DAY_MS);
  const byNewOffset = midnight - zone.offsetAt(midnight + DAY_MS);
  let early = Math.min(byOldOffset, byNewOffset);
  let late = Math.max(byOldOffset, byNewOffset);
  if (hasBegun(early)) return early;
  while (late - early > 1) {
    const middle = Math.floor((early + late) / 2);
    if (hasBegun(middle)) late = middle;
    else early = middle;
  }
  return late;
}

function weeksFrom(weekday: number): FirstDay {
  // Day 0 was a Thursday, which is weekday 3.
  return (day, n) => (Math.floor((day + 3 - weekday) / 7) + n) * 7 + weekday - 3;
}

function monthsFrom(dayOfMonth: number): FirstDay {
  return (day, n) => {
    const date = new Date(day * DAY_MS);
    const year = date.getUTCFullYear();
    const month = date.getUTCMonth();
    const resetIn = (it: number) =>
      Math.min(Date.UTC(year, it, dayOfMonth), Date.UTC(year, it + 1, 0)) / DAY_MS;
    return resetIn(month + n - (day < resetIn(month) ? 1 : 0));
  };
}

function createCalendar(id: string, zone: Zone, firstDay: FirstDay): Calendar {
  let recent: Span[] = [];

  function find(time: number): Span {
    const day = Math.floor((time + zone.offsetAt(time)) / DAY_MS);
    const startOf = (n: number) => startOfDay(zone, firstDay(day, n));
    const end = startOf(1);
    // Clocks that go back across midnight show the old date again, though the new period has begun.
    return time < end ? [startOf(0), end] : [end, startOf(2)];
  }

  return {
    id,
    periodAt(time) {
      for (const span of recent) if (span[0] <= time && time < span[1]) return span;
      const span = find(time);
      recent = [span, ...recent.slice(0, PERIODS_KEPT - 1)];
      return span;
    },
  };
}

function readReset(option: string, period: Period, resetsOn: unknown): [on: number, firstDay: FirstDay] {
  if (period === 'month') {
    const dayOfMonth = resetsOn === undefined ? 1 : wholeNumber(option, resetsOn, 1, 31);
    return [dayOfMonth, monthsFrom(dayOfMonth)];
  }
  if (period === 'week') {
    const name = typeof resetsOn === 'string' ? resetsOn.toLowerCase() : resetsOn;
    const weekday = name === undefined ? 0 : WEEKDAYS.indexOf(name as Weekday);
    if (weekday < 0) throw invalid(option, "a weekday's name, such as 'Monday'", resetsOn);
    return [weekday, weeksFrom(weekday)];
  }
  if (resetsOn !== undefined) throw new OptionError(option, "needs a period of 'week' or 'month'");
  return [0, (day, n) => day + n];
}

/**
 * Checks the three options, and throws with `path` before the name of a wrong one. Equal calendars are shared,
 * so this is cheap enough to call for each request.
 */
export function readCalendar(path: string, period: unknown, timeZone: unknown, resetsOn: unknown): Calendar {
  const unit = oneOf(`${path}period`, period, PERIODS);
  const zone = readZone(`${path}timeZone`, timeZone === undefined ? 'UTC' : timeZone);
  const [on, firstDay] = readReset(`${path}resetsOn`, unit, resetsOn);
  const id = `${unit} ${on} ${zone.name}`;
  return calendars.get(id) ?? calendars.set(id, createCalendar(id, zone, firstDay));
}

/** The first of two periods is that of a while ago, in case a store's clock is behind our guess. */
const CLOCK_MARGIN_MS = 3_600_000;

/** The bounds of two periods, for a store that picks one by its own clock. `time` is a guess at that. */
export function periodsAround(
  calendar: Calendar,
  time: number,
): [start: number, end: number, nextEnd: number] {
  const [start, end] = calendar.periodAt(time - CLOCK_MARGIN_MS);
  return [start, end, calendar.periodAt(end)[1]];
}
