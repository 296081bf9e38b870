import { orderShownBy } from './dates.js';
import { type Fault, notATable, UnreadableFile } from './faults.js';
import type { SheetGame } from './game-row.js';
import { findColumns, headingKey, type Headings } from './headings.js';
import { isOwnHeader, OWN_HEADINGS, ownGames, type SkipReason } from './own-games.js';
import { type Row, unpacked } from './rows.js';
import { isLeftBlank, readTable, repeatsHeader, unreadColumns } from './table.js';
import { type Notation, TYPED_HEADINGS, typedColumns, typedGames } from './typed-games.js';

/** Short rows would otherwise fit millions into the limit in bytes. */
export const MAX_GAME_ROWS = 200_000;

/** One for each row. A row can have ten, which take more memory than a game does. */
const MOST_FAULTS = MAX_GAME_ROWS;

export interface GamesSheet {
  /** In the file's order. */
  readonly games: readonly SheetGame[];
  readonly faults: readonly Fault[];
  readonly skipped: Partial<Record<SkipReason, number>>;
  /** The headings of columns that hold something and are left out. Show them. */
  readonly unread: readonly string[];
  /** The file's own heading for the time of play. */
  readonly dateHeading: string;
}

/** A sheet of games, or Fourfold's own games CSV. It throws `UnreadableFile` if no line can be read. */
export function readGames(text: string, given: Notation): GamesSheet {
  const { header, rows } = readTable(text, { score, mostRows: MAX_GAME_ROWS });
  if (!header)
    throw notATable(
      rows[0]?.line ?? 1,
      'There is no header. Put one above the games, like first,second,winner,date.',
    );
  if (rows.length > MAX_GAME_ROWS)
    throw new UnreadableFile(
      'too-large',
      `A file has at most ${MAX_GAME_ROWS.toLocaleString('en')} games. Split it.`,
    );

  const keys = header.cells.map(headingKey);
  const isOwn = isOwnHeader(keys);
  if (isOwn && given.fromZero)
    throw notATable(header.line, "This is Fourfold's games CSV, whose columns count from 1, not from 0.");
  const columns = findColumns(header, headingsOf(keys));
  const dateColumn = columns.finishedAt ?? columns.played_at;
  const dates = dateColumn === undefined ? [] : cellsIn(rows, dateColumn);
  const notation = { ...given, dateOrder: given.dateOrder ?? orderShownBy(dates) };
  const read = isOwn ? ownGames(header, notation) : typedGames(header, rows, notation);
  const places = Object.values(columns) as number[];
  const unread = isOwn ? [] : unreadColumns(header, rows, Object.values(typedColumns(header, rows)));

  const [games, faults, skipped]: [SheetGame[], Fault[], GamesSheet['skipped']] = [[], [], {}];
  let above: Row | undefined;
  // Each row is let go once it is read, so that a large file is not held as rows and as games at once.
  rows.reverse();
  for (let packed = rows.pop(); packed; packed = rows.pop()) {
    const row = unpacked(packed);
    const isLeftOut = isLeftBlank(row, above, places) || repeatsHeader(row, header);
    above = row;
    if (isLeftOut) continue;
    if (faults.length >= MOST_FAULTS) {
      faults.push({ line: row.line, message: 'There are too many faults to read on from here.' });
      break;
    }
    const result = read(row);
    if (typeof result === 'string') skipped[result] = (skipped[result] ?? 0) + 1;
    else if (Array.isArray(result)) faults.push(...result);
    else games.push(result);
  }

  const dateHeading = header.cells[dateColumn ?? -1] ?? 'played_at';
  return { games, faults, skipped, unread, dateHeading };
}

/** One at a time, since a large file leaves no room for a list of them. */
function* cellsIn(rows: readonly Row[], column: number): Generator<string> {
  for (const { cells } of rows) yield cells[column] ?? '';
}

function headingsOf(keys: string[]): Headings<string> {
  return isOwnHeader(keys) ? OWN_HEADINGS : TYPED_HEADINGS;
}

function score(keys: string[]): number {
  const found = Object.values(headingsOf(keys)).filter((known) => known.some((key) => keys.includes(key)));
  return found.length > 1 ? found.length : 0;
}
