import type { SheetGame } from '../game-row.js';
import type { Findings } from './check-games.js';

export const IN_TOURNAMENT = 'A tournament already has this game.';
export const BESIDE_TOURNAMENT = 'A tournament has a different game of these two on that day.';

export interface TournamentRows {
  /** Each says what one of a tournament's games does. */
  readonly same: ReadonlySet<SheetGame>;
  /** Their players met in a tournament that day, but none of its games is left for them. */
  readonly beside: ReadonlySet<SheetGame>;
}

/** A tournament's game is one row's at most, so that skipping those rows loses no friendly game of the same evening. */
export function tournamentRows({ ambiguous }: Findings): TournamentRows {
  const [same, beside, taken] = [new Set<SheetGame>(), new Set<SheetGame>(), new Set<string>()];
  // A row with less choice goes first.
  for (const [row, alike] of [...ambiguous].sort(([, a], [, b]) => a.length - b.length)) {
    const game = alike.find((id) => !taken.has(id));
    if (game) taken.add(game);
    (game ? same : beside).add(row);
  }
  return { same, beside };
}
