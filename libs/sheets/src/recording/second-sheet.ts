import type { SheetGame } from '../game-row.js';
import type { Findings } from './check-games.js';
import { dayOf, type Strays } from './strays.js';

/**
 * With only a date, two wins of one player over another look the same. A file that has grown still has all the games of
 * a day that were recorded with its rows. One that lacks some, and has new games of that day, may be another file.
 */
export function repeatsInSecondSheet(
  known: Findings['known'],
  fresh: readonly SheetGame[],
  strays: Strays,
): Map<SheetGame, string> {
  const lacked = new Map(
    [...new Set(fresh.map(dayOf))].map((day) => [
      day,
      strays.leftOn(day).find((stray) => stray.cameWithFile),
    ]),
  );
  const repeats = new Map<SheetGame, string>();
  for (const row of known.keys()) {
    const game = !row.id && row.moves.length === 0 && lacked.get(row.playedAt ?? '')?.game;
    if (game)
      repeats.set(
        row,
        `It has no time, and the same was recorded with game ${game.id}, which has no row here.`,
      );
  }
  return repeats;
}
