// A day is a date like 2026-03-29. The service finds when it begins in a zone, so no sum here meets a change of the clocks.

const DATE = /^\d{4}-\d\d-\d\d$/;

/** Nothing, if either end is no date. */
export function addDays(day: string | undefined, days: number): string | undefined {
  if (!day || !DATE.test(day)) return undefined;
  const date = new Date(day);
  if (Number.isNaN(date.getTime()) || !date.toISOString().startsWith(day)) return undefined;

  date.setUTCDate(date.getUTCDate() + days);
  const sum = date.toISOString().slice(0, 10);
  return DATE.test(sum) ? sum : undefined;
}

const calendars = new Map<string, Intl.DateTimeFormat>();

export function dayAt(time: number, timeZone: string): string {
  // Making one is slow, and a chart asks for thousands of days.
  const calendar =
    calendars.get(timeZone) ??
    new Intl.DateTimeFormat('en', { timeZone, year: 'numeric', month: '2-digit', day: '2-digit' });
  calendars.set(timeZone, calendar);

  const parts = Object.fromEntries(calendar.formatToParts(time).map(({ type, value }) => [type, value]));
  return [parts.year?.padStart(4, '0'), parts.month, parts.day].join('-');
}

const SHORT = new Intl.DateTimeFormat(undefined, { day: 'numeric', month: 'short', timeZone: 'UTC' });
const LONG = new Intl.DateTimeFormat(undefined, { dateStyle: 'long', timeZone: 'UTC' });

export function dayText(day: string): string {
  return SHORT.format(new Date(day));
}

export function longDayText(day: string): string {
  return LONG.format(new Date(day));
}
