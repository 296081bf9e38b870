import { Temporal } from 'temporal-polyfill';

interface Zoned {
  readonly tz?: string;
}

/** `to` is exclusive, and a person expects the last day that counts. */
export function periodText({ from, to, tz = 'UTC' }: Zoned & { from?: string; to?: string }): string {
  const first = from && (beginsDay(from, tz) ? dayText(Date.parse(from), tz) : timeText(from, tz));
  const last = to && (beginsDay(to, tz) ? dayText(Date.parse(to) - 1, tz) : timeText(to, tz));
  if (first && last) return `${first === last ? first : `${first} to ${last}`} (${tz})`;
  if (first) return `Since ${first} (${tz})`;
  return last ? `Up to ${last} (${tz})` : 'All time';
}

/** Nothing, for the present. */
export function momentText({
  asOf,
  position,
  tz = 'UTC',
}: Zoned & { asOf?: string; position?: number }): string | undefined {
  if (asOf) return `As it stood on ${timeText(asOf, tz)} (${tz})`;
  return position === undefined ? undefined : `As it stood after event ${position}`;
}

function beginsDay(time: string, zone: string): boolean {
  const zoned = Temporal.Instant.from(time).toZonedDateTimeISO(zone);
  return zoned.equals(zoned.startOfDay());
}

function dayText(time: number, timeZone: string): string {
  return new Date(time).toLocaleDateString('en-GB', { dateStyle: 'long', timeZone });
}

function timeText(time: string, timeZone: string): string {
  const clock = new Date(time).toLocaleTimeString('en-GB', { timeStyle: 'short', timeZone });
  return `${dayText(Date.parse(time), timeZone)} at ${clock}`;
}
