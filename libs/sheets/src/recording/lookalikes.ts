import type { FourfoldClient } from '#client';
import type { SheetGame } from '../game-row.js';
import { changedRows } from './changed-rows.js';
import type { Findings } from './check-games.js';
import type { Directory } from './entries.js';
import { repeatsInSecondSheet } from './second-sheet.js';
import { isNear, recordedSince, Strays } from './strays.js';
import { tournamentRows } from './tournament-rows.js';

export interface Lookalikes {
  /** Rows that say what a game of their date was corrected to, with its id. */
  readonly corrected: Map<SheetGame, string>;
  /** New rows that may be recorded already, with the reason. */
  readonly inDoubt: Map<SheetGame, string>;
  /** Those of them that may have been changed since. */
  readonly changed: ReadonlySet<SheetGame>;
  /** The other way round: rows that are taken for recorded, but may be new. */
  readonly repeats: ReadonlyMap<SheetGame, string>;
}

/**
 * Compares the file with the recorded games that have no row in it. A new row may be one of them, under another reference
 * or none: with no date, by hand, by a correction, or before the row was changed. The rows must have no other fault.
 */
export async function findLookalikes(
  reader: FourfoldClient,
  findings: Findings,
  directory: Directory,
  zone = 'UTC',
): Promise<Lookalikes> {
  const [{ fresh, known }, { same }] = [findings, tournamentRows(findings)];
  const found: Lookalikes = {
    corrected: new Map(),
    inDoubt: new Map(),
    changed: new Set(),
    repeats: new Map(),
  };
  const isEnrolled = (name: string): boolean => Boolean(directory.get(name)?.player);
  const rows = [...fresh.keys()].filter(
    (row) => !row.id && !same.has(row) && (known.size > 0 || [row.first, row.second].every(isEnrolled)),
  );
  if (rows.length === 0) return found;

  const strays = new Strays(await recordedSince(reader, [...rows, ...known.keys()]), known, directory, zone);
  if (strays.isEmpty) return found;

  const rest = rows.filter((row) => {
    const game = strays.takeAlike(row, (stray) => strays.isOfSameTime(row, stray));
    if (game?.corrects && !game.voided) found.corrected.set(row, game.id);
    else if (game) found.inDoubt.set(row, 'The same game is recorded already for that day.');
    return !game;
  });
  const unlike = rest.filter((row) => {
    const reason = recordedAtAnotherTime(row, strays);
    if (reason) found.inDoubt.set(row, reason);
    return !reason;
  });

  const changed = changedRows(unlike, known, strays);
  return {
    corrected: found.corrected,
    inDoubt: new Map([...found.inDoubt, ...changed]),
    changed: new Set(changed.keys()),
    repeats: repeatsInSecondSheet(known, unlike, strays),
  };
}

function recordedAtAnotherTime(row: SheetGame, strays: Strays): string | undefined {
  const { playedAt } = row;
  if (!playedAt)
    return (
      strays.takeAlike(row, ({ isUndated, game }) => isUndated && game.corrects !== null) &&
      'It has no date, and a recorded game was corrected to the same.'
    );
  if (strays.takeAlike(row, ({ isUndated, day }) => isUndated && playedAt.slice(0, 10) <= day))
    return 'The same game was recorded with no date.';
  // The row may have been recorded in another zone, which its reference does not hold.
  if (
    playedAt.includes('T') &&
    strays.takeAlike(row, ({ game, day }) => game.corrects !== null && isNear(playedAt, day))
  )
    return 'A game of about that time was corrected to the same.';
  return undefined;
}

export function takeAsKnown(findings: Findings, rows: ReadonlyMap<SheetGame, string>): void {
  for (const [row, id] of rows) {
    findings.fresh.delete(row);
    findings.ambiguous.delete(row);
    findings.known.set(row, id);
  }
}
