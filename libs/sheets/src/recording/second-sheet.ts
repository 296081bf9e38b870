import type { SheetGame } from '../game-row.js';
import type { Findings } from './check-games.js';
import type { Strays } from './strays.js';

export const FROM_FIRST_SHEET =
  'It has no time, and the same game of that day was recorded from another file.';

/**
 * The days of which this file is a second sheet: it has new rows of the day, and lacks most of the games that were
 * recorded with its known ones. A file that has grown, or in which a row was changed, still has most of them.
 */
export function secondSheetDays({ fresh, known }: Findings, strays: Strays): Set<string | undefined> {
  const knownOn = new Map<string | undefined, number>();
  for (const row of known.keys()) knownOn.set(dayOf(row), (knownOn.get(dayOf(row)) ?? 0) + 1);

  const days = [...new Set([...fresh.keys()].map(dayOf))];
  return new Set(
    days.filter(
      (day) =>
        day &&
        strays.on(day).filter(({ cameWithFile }) => cameWithFile).length > (knownOn.get(day) ?? Infinity),
    ),
  );
}

/** With only a date, two wins of one player over another look the same. */
export function bareResultsOn(days: ReadonlySet<string | undefined>, known: Findings['known']): SheetGame[] {
  return [...known.keys()].filter(
    ({ id, playedAt, moves }) => !id && days.has(playedAt) && moves.length === 0,
  );
}

export function dayOf({ playedAt }: SheetGame): string | undefined {
  return playedAt?.slice(0, 10);
}
