import type { Game } from '#client';
import type { SheetGame } from '../game-row.js';
import type { Findings } from './check-games.js';
import { dayOf, enteredWith, type Strays } from './strays.js';

/** The new rows that may have been recorded before they were changed, with the reason for the doubt. */
export function changedRows(
  rows: readonly SheetGame[],
  known: Findings['known'],
  strays: Strays,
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

  const knownDays = new Set([...known.keys()].map(dayOf));
  const timedDays = daysThatGainedTimes(rows, strays);
  pass('the same players', (row) => withOtherPlay(row, strays) ?? withOtherDate(row, strays, timedDays));
  pass('one of these players', (row) =>
    knownDays.has(dayOf(row))
      ? strays.takeOfEither(row, (stray) => strays.isOfSameTime(row, stray))
      : undefined,
  );
  return changed;
}

function withOtherPlay(row: SheetGame, strays: Strays): Game | undefined {
  return strays.takeOfBoth(row, (stray) =>
    row.playedAt ? strays.isOfSameTime(row, stray) : stray.isUndated && stray.cameWithFile,
  );
}

function withOtherDate(row: SheetGame, strays: Strays, timedDays: ReadonlySet<string>): Game | undefined {
  return strays.takeAlike(
    row,
    ({ game, cameWithFile, day, isUntimed }) =>
      !game.voided && (cameWithFile || (isUntimed && day === dayOf(row) && timedDays.has(day))),
  );
}

/** The file has games of that day, and each of the day that was recorded with them. A second sheet would lack some. */
function daysThatGainedTimes(rows: readonly SheetGame[], strays: Strays): Set<string> {
  const inFile = new Set(rows.flatMap((row) => strays.allAlike(row).filter(({ day }) => day === dayOf(row))));
  const cameWithThem = enteredWith([...inFile].map(({ origin }) => origin));
  const days = new Set([...inFile].map(({ day }) => day));
  return new Set(
    [...days].filter((day) =>
      strays.leftOn(day).every((stray) => inFile.has(stray) || !cameWithThem(stray.origin)),
    ),
  );
}
