import { Temporal } from 'temporal-polyfill';

const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d(?:\.\d+)?)?(Z|[ +-]\d\d(?::?\d\d)?)?)?$/;

/** A year, a month or a date without dashes, and epoch seconds. As milliseconds they would all be days in January 1970. */
const MISLEADING = /^(\d{4}|\d{6}|\d{8}|\d{10})$/;

const TODAY = /^TODAY(?:-(\d{1,5}))?$/;

const EARLIEST = Date.parse('0001-01-01T00:00:00Z');
const LATEST = Date.parse('9999-12-31T23:59:59.999Z');

/**
 * Reads a date, an ISO 8601 time (in `zone` unless it has an offset) or epoch milliseconds, as an ISO time in UTC.
 * `today` is a date, and so is `today-6`, six days before it.
 */
export function readTime(input: string, zone = 'UTC', now = Date.now()): string | undefined {
  const text = input.trim().toUpperCase();
  if (MISLEADING.test(text)) return undefined;
  const time = /^\d+$/.test(text) ? Number(text) : parseIso(dateFor(text, zone, now) ?? text, zone);
  return time >= EARLIEST && time <= LATEST ? new Date(time).toISOString() : undefined;
}

/** An IANA name, in its own spelling. It may have lost a plus, as an offset may. */
export function readZone(input: string): string | undefined {
  const name = input
    .trim()
    .replace(/(?<=GMT) /i, '+')
    .replaceAll(' ', '_');
  try {
    return /^[a-z]/i.test(name) ? Temporal.Now.zonedDateTimeISO(name).timeZoneId : undefined;
  } catch {
    return undefined;
  }
}

function dateFor(text: string, zone: string, now: number): string | undefined {
  const [today, days = 0] = TODAY.exec(text) ?? [];
  if (!today) return undefined;
  const date = Temporal.Instant.fromEpochMilliseconds(now).toZonedDateTimeISO(zone).toPlainDate();
  return date.subtract({ days: Number(days) }).toString();
}

function parseIso(text: string, zone: string): number {
  const [, date, minute = '00:00', seconds = ':00', offset] = ISO_TIME.exec(text) ?? [];
  // Date.parse would read 30 February as a day in March.
  if (date === undefined || new Date(date).getUTCDate() !== Number(date.slice(8))) return NaN;

  const time = Date.parse(`${date}T${minute}${seconds}${offsetOf(offset ?? 'Z')}`);
  if (offset !== undefined || Number.isNaN(time)) return time;
  return Temporal.PlainDateTime.from(new Date(time).toISOString().slice(0, -1)).toZonedDateTime(zone)
    .epochMilliseconds;
}

/** An offset may have lost its sign: in a query string, a plus that is not escaped reads as a space. */
function offsetOf(offset: string): string {
  if (offset === 'Z') return offset;
  const digits = offset.replace(/\D/g, '').padEnd(4, '0');
  return `${offset.startsWith('-') ? '-' : '+'}${digits.slice(0, 2)}:${digits.slice(2)}`;
}
