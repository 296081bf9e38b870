import type { VNode } from 'preact';
import type { Points, Season } from '#client';
import { dayAt, longDayText } from '../state/days.js';
import { useGroups } from '../state/groups.js';
import { knownZone } from '../state/zone.js';
import { boardText } from './words.js';

export function SeasonText({ season }: { season: Season }): VNode {
  const groups = useGroups().value;
  const group =
    groups && season.group && (groups.find(({ id }) => id === season.group)?.name ?? 'A deleted group');
  return (
    <>
      {gamesText(season)} ·{' '}
      {group && (
        <>
          <bdi>{group}</bdi> ·{' '}
        </>
      )}
      {pointsText(season.points)}
    </>
  );
}

export function pointsText({ win, draw, loss }: Points): string {
  const first = `A win is ${win} ${win === 1 ? 'point' : 'points'}`;
  return loss === 0 ? `${first} and a draw ${draw}` : `${first}, a draw ${draw} and a loss ${loss}`;
}

/** In its own zone. One made through the API need not begin or end at midnight. */
function gamesText({ from, to, tz, board }: Season): string {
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
