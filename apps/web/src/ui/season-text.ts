import type { Season } from '#client';
import { dayAt, longDayText } from '../state/days.js';
import { knownZone } from '../state/zone.js';
import { boardText } from './words.js';

/** In its own zone. One made through the API need not begin or end at midnight. */
export function seasonText({ from, to, tz, board }: Season): string {
  const timeZone = knownZone(tz) ?? 'UTC';
  function boundText(at: string, dayOfMidnight: 'beginning' | 'ending'): string {
    const time = Date.parse(at);
    const days = { ending: dayAt(time - 1, timeZone), beginning: dayAt(time, timeZone) };
    return days.ending === days.beginning
      ? new Date(time).toLocaleString(undefined, { dateStyle: 'long', timeStyle: 'short', timeZone })
      : longDayText(days[dayOfMidnight]);
  }
  const period = `${boundText(from, 'beginning')} to ${boundText(to, 'ending')} (${timeZone})`;
  return `${period} · ${board ? boardText(board) : 'All boards'}`;
}
