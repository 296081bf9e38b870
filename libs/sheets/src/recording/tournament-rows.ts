import type { SheetGame } from '../game-row.js';
import type { Findings } from './check-games.js';
import { dayOf } from './strays.js';

export const IN_TOURNAMENT = 'A tournament has this result of these two, perhaps of that day.';
export const BESIDE_TOURNAMENT = 'A tournament has a different game of these two, perhaps of that day.';

export interface TournamentRows {
  /** Each says what one of a tournament's games does. */
  readonly same: ReadonlySet<SheetGame>;
  /** Their players may have met in a tournament that day, but none of its games is left for them. */
  readonly beside: ReadonlySet<SheetGame>;
}

/** A tournament's game is one row's at most, so that skipping those rows loses no friendly game of the same evening. */
export function tournamentRows({ ambiguous }: Findings): TournamentRows {
  const [same, beside, taken] = [new Set<SheetGame>(), new Set<SheetGame>(), new Set<string>()];
  // A row with less choice goes first, and then the one that was played nearest before the result was set.
  const inTurn = [...ambiguous].sort(
    ([one, a], [other, b]) => a.length - b.length || dayOf(other).localeCompare(dayOf(one)),
  );
  for (const [row, alike] of inTurn) {
    const game = alike.find((id) => !taken.has(id));
    if (game) taken.add(game);
    (game ? same : beside).add(row);
  }
  return { same, beside };
}
