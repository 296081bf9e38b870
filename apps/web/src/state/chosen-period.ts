import type { Period } from '#client';
import { addDays, dayAt } from './days.js';
import { route } from './route.js';
import { zone } from './zone.js';

export const PERIODS = [
  ['', 'All time'],
  ['1', 'Today'],
  ['7', 'Last 7 days'],
  ['30', 'Last 30 days'],
  ['dates', 'Between dates…'],
] as const;

export function today(): string {
  return dayAt(Date.now(), zone.value);
}

/** The address has the last day of a period, and the service takes the day after. */
export function chosenPeriod(lastDay = today()): Period & { tz: string } {
  const { period, from, until } = route.value.query;
  const tz = zone.value;
  if (period === 'dates') return { from, to: addDays(until, 1), tz };
  const isKnown = period && PERIODS.some(([days]) => days === period);
  return { from: isKnown ? addDays(lastDay, 1 - Number(period)) : undefined, tz };
}
