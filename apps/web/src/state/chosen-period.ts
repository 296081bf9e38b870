import { computed, signal } from '@preact/signals';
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

const MINUTE_MS = 60_000;

const now = signal(Date.now());
const day = computed(() => dayAt(now.value, zone.value));

/** On each minute, and not by one long timer, which a device's sleep would put off. */
function tick(): void {
  now.value = Date.now();
  setTimeout(tick, MINUTE_MS - (Date.now() % MINUTE_MS));
}
tick();

/** Whatever shows it is drawn again at midnight. */
export function today(): string {
  return day.value;
}

/** The address has the last day of a period, and the service takes the day after. */
export function chosenPeriod(lastDay = today()): Period & { tz: string } {
  const { period, from, until } = route.value.query;
  const tz = zone.value;
  if (period === 'dates') return { from, to: addDays(until, 1), tz };
  const days = chosenDays();
  return { from: days === undefined ? undefined : addDays(lastDay, 1 - days), tz };
}

/** Of a period that moves on each day. */
export function chosenDays(): number | undefined {
  const { period } = route.value.query;
  return period && period !== 'dates' && PERIODS.some(([days]) => days === period)
    ? Number(period)
    : undefined;
}
