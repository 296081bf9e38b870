import type { Game } from '#client';
import type { SheetGame } from '../game-row.js';
import { dayOf } from './second-sheet.js';
import type { Strays } from './strays.js';

/**
 * The new rows that may have been recorded before they were changed, with the reason for the doubt. On a day of which the file
 * is a second sheet, sharing one player with a game of the first says nothing.
 */
export function changedRows(
  rows: readonly SheetGame[],
  strays: Strays,
  secondSheetDays: ReadonlySet<string | undefined>,
): Map<SheetGame, string> {
  const changed = new Map<SheetGame, string>();
  function pass(players: string, find: (row: SheetGame) => Game | undefined): void {
    for (const row of rows) {
      const game = changed.has(row) ? undefined : find(row);
      if (game)
        changed.set(
          row,
          `If this row was changed, first correct or void game ${game.id}. It has ${players}, and no row here.`,
        );
    }
  }

  pass('the same players', (row) => withOtherPlay(row, strays) ?? withOtherDate(row, strays));
  pass('one of these players', (row) =>
    secondSheetDays.has(dayOf(row)) ? undefined : withOtherPlayer(row, strays),
  );
  return changed;
}

function withOtherPlay(row: SheetGame, strays: Strays): Game | undefined {
  return strays.takeOfBoth(row, (stray) =>
    row.playedAt ? strays.isOfSameTime(row, stray) : stray.isUndated && stray.cameWithFile,
  );
}

function withOtherDate(row: SheetGame, strays: Strays): Game | undefined {
  return strays.takeAlike(row, ({ game, cameWithFile }) => !game.voided && cameWithFile);
}

function withOtherPlayer(row: SheetGame, strays: Strays): Game | undefined {
  return strays.takeOfEither(row, (stray) => stray.cameWithFile && strays.isOfSameTime(row, stray));
}
