import { LRUCache } from 'lru-cache';
import { Temporal } from 'temporal-polyfill';
import type { Period } from '#contract';
import { InvalidRequest } from '#http';

export const DAY_MS = 86_400_000;
const MAX_DAYS = 36_600;

/** Working one out takes longer than all else that a report does for a day. */
const starts = new LRUCache<string, number>({ max: 20_000 });

/** The dates that a period touches in its zone. An open one runs from the first time played, and to today or the last. */
export function everyDay({ from, to, tz = 'UTC' }: Period, times: readonly number[], now: number): string[] {
  const start = from === undefined ? Math.min(...times) : Date.parse(from);
  const end = to === undefined ? Math.max(now, ...times) : Date.parse(to) - 1;
  if (start > end) return [];

  const [first, last] = [dayOf(start, tz), dayOf(end, tz)];
  if (last - first >= MAX_DAYS) {
    const days = `${MAX_DAYS.toLocaleString('en')} days`;
    throw from === undefined
      ? InvalidRequest.of('to', `must be at most ${days} after the first game`)
      : InvalidRequest.of('from', `must be at most ${days} before the end of the report`);
  }
  return Array.from({ length: last - first + 1 }, (_, index) => dateOf(first + index));
}

/** When a date begins in a zone. Days are numbered from 1 January 1970. */
export function startOf(day: number, tz: string): number {
  const key = `${day} ${tz}`;
  const start = starts.get(key) ?? Temporal.PlainDate.from(dateOf(day)).toZonedDateTime(tz).epochMilliseconds;
  starts.set(key, start);
  return start;
}

export function dayOf(time: number, tz: string): number {
  const { offsetNanoseconds } = Temporal.Instant.fromEpochMilliseconds(time).toZonedDateTimeISO(tz);
  return Math.floor((time + offsetNanoseconds / 1e6) / DAY_MS);
}

function dateOf(day: number): string {
  return new Date(day * DAY_MS).toISOString().slice(0, -'T00:00:00.000Z'.length);
}
