import { type Fault, notATable, UnreadableFile } from './faults.js';
import type { SheetGame } from './game-row.js';
import { headingKey } from './headings.js';
import { isOwnHeader, OWN_HEADINGS, ownGames, type SkipReason } from './own-games.js';
import { isOrdinal } from './rows.js';
import { readTable, repeatsHeader } from './table.js';
import { type Counting, TYPED_HEADINGS, typedGames } from './typed-games.js';

/** Short rows would otherwise fit millions into the limit in bytes. */
const MAX_GAME_ROWS = 200_000;

export interface GamesSheet {
  /** In the file's order. */
  readonly games: readonly SheetGame[];
  readonly faults: readonly Fault[];
  readonly skipped: Partial<Record<SkipReason, number>>;
  /** The file's own heading for the time of play. */
  readonly dateHeading: string;
}

/** A sheet of games, or Fourfold's own games CSV. It throws `UnreadableFile` if no line can be read. */
export function readGames(text: string, counting: Counting): GamesSheet {
  const { header, rows } = readTable(text, { score, mostRows: MAX_GAME_ROWS });
  if (!header)
    throw notATable(
      rows[0]?.line ?? 1,
      'There is no header. Put one above the games, like first,second,moves,played_at,winner.',
    );
  if (rows.length > MAX_GAME_ROWS)
    throw new UnreadableFile(
      'too-large',
      `A file has at most ${MAX_GAME_ROWS.toLocaleString('en')} games. Split it.`,
    );

  const keys = header.cells.map(headingKey);
  const isOwn = isOwnHeader(keys);
  if (isOwn && counting.fromZero)
    throw notATable(header.line, "This is Fourfold's games CSV, whose columns count from 1, not from 0.");
  const read = isOwn ? ownGames(header) : typedGames(header, counting);
  const isNumbered = !Object.values(TYPED_HEADINGS)
    .flat()
    .includes(keys[0] ?? '');

  const [games, faults, skipped]: [SheetGame[], Fault[], GamesSheet['skipped']] = [[], [], {}];
  for (const row of rows) {
    const isBlankForm = isNumbered && isOrdinal(row.cells[0] ?? '') && !row.cells.slice(1).some(Boolean);
    if (isBlankForm || repeatsHeader(row, header)) continue;
    const result = read(row);
    if (typeof result === 'string') skipped[result] = (skipped[result] ?? 0) + 1;
    else if (Array.isArray(result)) faults.push(...result);
    else games.push(result);
  }

  const dateKey = (isOwn ? OWN_HEADINGS.finishedAt : TYPED_HEADINGS.played_at).find((key) =>
    keys.includes(key),
  );
  return { games, faults, skipped, dateHeading: header.cells[keys.indexOf(dateKey ?? '?')] ?? 'played_at' };
}

function score(keys: string[]): number {
  const headings: (readonly string[])[] = Object.values(isOwnHeader(keys) ? OWN_HEADINGS : TYPED_HEADINGS);
  const found = headings.filter((known) => known.some((key) => keys.includes(key))).length;
  return found > 1 ? found : 0;
}
