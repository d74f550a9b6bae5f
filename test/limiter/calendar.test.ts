import fc from 'fast-check';
import { DateTime } from 'luxon';
import { expect, test, vi } from 'vitest';
import { readCalendar } from '../../packages/core/src/support/calendar';

const WEEKDAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];
const ZONES = [
  ...['UTC', 'Asia/Seoul', 'America/New_York', 'Europe/London', 'Pacific/Kiritimati', 'Pacific/Pago_Pago'],
  ...['Asia/Kolkata', 'Asia/Kathmandu', 'Pacific/Chatham', 'Australia/Lord_Howe', 'Asia/Tehran'],
  ...['America/Havana', 'America/Sao_Paulo', 'America/Santiago', 'Atlantic/Azores', 'Africa/Cairo'],
];

/** Luxon's period. Of two midnights, luxon takes either, so the first is asked for. */
function expected(period, zone, resetsOn, time) {
  const local = DateTime.fromMillis(time, { zone });
  const isReset = (date) =>
    period === 'day' ||
    (period === 'week'
      ? WEEKDAYS[date.weekday - 1] === resetsOn
      : date.day === Math.min(resetsOn, date.daysInMonth));
  const seek = (date, days) => (isReset(date) ? date : seek(date.plus({ days }), days));
  const today = DateTime.utc(local.year, local.month, local.day);
  return [seek(today, -1), seek(today.plus({ days: 1 }), 1)].map(({ year, month, day }) =>
    Math.min(...DateTime.fromObject({ year, month, day }, { zone }).getPossibleOffsets()),
  );
}

test('periods agree with luxon, at any time and on both sides of each boundary', () => {
  const rules = fc.oneof(
    fc.constant(['day', undefined]),
    fc.tuple(fc.constant('week'), fc.constantFrom(...WEEKDAYS)),
    fc.tuple(fc.constant('month'), fc.oneof(fc.integer({ min: 1, max: 31 }), fc.constantFrom(29, 30, 31))),
  );
  const times = fc.noBias(fc.integer({ min: Date.UTC(2000, 0), max: Date.UTC(2040, 0) }));
  fc.assert(
    fc.property(rules, fc.constantFrom(...ZONES), times, ([period, resetsOn], zone, time) => {
      const calendar = readCalendar('', period, zone, resetsOn);
      const [start, end] = calendar.periodAt(time);
      for (const it of [time, start - 1, start, end - 1, end]) {
        expect(calendar.periodAt(it)).toEqual(expected(period, zone, resetsOn, it));
      }
    }),
    { seed: 17, numRuns: 400 },
  );
});

test.each(ZONES)('every day of 2018 agrees with luxon in %s', (zone) => {
  const calendar = readCalendar('', 'day', zone, undefined);
  for (let time = Date.UTC(2018, 0); time < Date.UTC(2019, 0); time = calendar.periodAt(time)[1]) {
    expect(calendar.periodAt(time)).toEqual(expected('day', zone, undefined, time));
  }
});

test.each([
  [
    'has no midnight',
    'America/Sao_Paulo',
    '2018-11-04T12:00Z',
    '2018-11-04T01:00-02:00',
    '2018-11-05T00:00-02:00',
  ],
  [
    'has two midnights',
    'America/Havana',
    '2024-11-03T05:30Z',
    '2024-11-03T00:00-04:00',
    '2024-11-04T00:00-05:00',
  ],
  [
    'repeats its last hour',
    'America/Santiago',
    '2024-04-07T03:30Z',
    '2024-04-06T00:00-03:00',
    '2024-04-07T00:00-04:00',
  ],
  [
    'returns to the day before',
    'America/St_Johns',
    '2010-11-07T03:00Z',
    '2010-11-07T00:00-02:30',
    '2010-11-08T00:00-03:30',
  ],
  [
    'precedes a skipped one',
    'Pacific/Apia',
    '2011-12-30T09:00Z',
    '2011-12-29T00:00-10:00',
    '2011-12-31T00:00+14:00',
  ],
  [
    'follows a skipped one',
    'Pacific/Apia',
    '2011-12-30T10:00Z',
    '2011-12-31T00:00+14:00',
    '2012-01-01T00:00+14:00',
  ],
])('a day that %s', (_, zone, time, start, end) => {
  expect(readCalendar('', 'day', zone, undefined).periodAt(Date.parse(time))).toEqual(
    [start, end].map(Date.parse),
  );
});

test.each([
  ['2028-02-28', '2028-01-31', '2028-02-29'],
  ['2028-02-29', '2028-02-29', '2028-03-31'],
  ['2100-02-28', '2100-02-28', '2100-03-31'],
])('with resetsOn 31, %s is in the month from %s to %s', (time, start, end) => {
  expect(readCalendar('', 'month', undefined, 31).periodAt(Date.parse(time))).toEqual(
    [start, end].map(Date.parse),
  );
});

test('equal calendars have one id, and others differ', () => {
  const id = (period, zone?, resetsOn?) => readCalendar('', period, zone, resetsOn).id;
  expect(id('week')).toBe(id('week', 'Etc/UTC', 'MONDAY'));
  expect(id('month', 'asia/seoul')).toBe(id('month', 'Asia/Seoul', 1));
  const ids = [
    id('day'),
    id('week'),
    id('week', 'UTC', 'tuesday'),
    id('month'),
    id('month', 'UTC', 2),
    id('day', 'Asia/Seoul'),
  ];
  expect(new Set(ids).size).toBe(ids.length);
});

test('neighbouring periods are worked out once, however often the calendar is read', () => {
  const format = vi.spyOn(Intl.DateTimeFormat.prototype, 'format', 'get');
  const ask = () =>
    [0, 40 * 86_400_000].map((time) => readCalendar('', 'month', 'Europe/Paris', 9).periodAt(time));
  const first = ask();
  expect(format).toHaveBeenCalled();
  format.mockClear();
  expect(ask()).toEqual(first);
  expect(format).not.toHaveBeenCalled();
  format.mockRestore();
});

test.each([
  ['year', undefined, undefined, 'period must be one of "day", "week", "month"; received "year"'],
  ['day', 'Mars/Olympus', undefined, 'timeZone must be an IANA time zone'],
  ...['BST', 'ist', 'PST', '+05:30', '-0800', 'SystemV/EST5'].map((zone) => [
    'day',
    zone,
    undefined,
    'timeZone must be an IANA time zone',
  ]),
  ['day', null, undefined, 'timeZone must be an IANA time zone'],
  ['day', undefined, 1, "resetsOn needs a period of 'week' or 'month'"],
  ['week', undefined, 1, "resetsOn must be a weekday's name"],
  ['month', undefined, 32, 'resetsOn must be a whole number from 1 to 31'],
  ['month', undefined, 'Monday', 'resetsOn must be a whole number from 1 to 31'],
])('%s, %s, %s is refused', (period, zone, resetsOn, message) => {
  expect(() => readCalendar('limits.monthly.', period, zone, resetsOn)).toThrow(`limits.monthly.${message}`);
});

test('every zone that the runtime lists is taken, and so are the short names that IANA has', () => {
  const short = ['UTC', 'utc', 'GMT', 'CET', 'EST', 'EST5EDT', 'NZ', 'ROK', 'Japan', 'Etc/GMT+5'];
  for (const zone of [...Intl.supportedValuesOf('timeZone'), ...short])
    expect(() => readCalendar('', 'day', zone, undefined), zone).not.toThrow();
});
