import { MAX_NAMES } from '#contract';
import { type Fault, quoted, UnreadableFile } from './faults.js';
import { headingKey } from './headings.js';
import { chosenColumns, labelsOf } from './name-parts.js';
import { damageTo, type RosterName } from './names.js';
import { type DetailColumns, detailPlaces, withDetails } from './roster-details.js';
import { namesInList } from './roster-list.js';
import { nameColumns, namesUnderHeader, rosterHeaderScore } from './roster-table.js';
import type { Row } from './rows.js';
import { readTable, unreadColumns } from './table.js';

/** A form may have many rows that are numbered and left blank. */
const MOST_ROWS = 10 * MAX_NAMES;

export interface Roster {
  readonly names: readonly RosterName[];
  /** Of lines that gave no name. */
  readonly faults: readonly Fault[];
  /** The headings of columns that hold something and are left out. */
  readonly unread: readonly string[];
  /** The lines above the header, which are left out. Show them: in a list of one column they could be names. */
  readonly titles: readonly { readonly line: number; readonly text: string }[];
}

/** What a name's columns can be chosen from. If no heading is known, the header is taken to be the first full row. */
export function rosterHeadings(text: string): string[] {
  const headerBy = (score: typeof rosterHeaderScore): Row | undefined =>
    readTable(text, { score, mostRows: 0 }).header;
  const header = headerBy(rosterHeaderScore) ?? headerBy((keys) => keys.filter(Boolean).length);
  return header ? labelsOf(header) : [];
}

/**
 * From a CSV file's text, or cells pasted from a spreadsheet. It throws `UnreadableFile` if no line can be read.
 * `chosen` are the headings whose cells make the name, in that order.
 */
export function readRoster(
  text: string,
  chosen: readonly string[] = [],
  details: DetailColumns = {},
): Roster {
  const wanted = chosen.map(headingKey);
  const score =
    chosen.length > 0
      ? (keys: string[]) => wanted.filter((key) => keys.includes(key)).length
      : rosterHeaderScore;
  const table = readTable(text, { score, mostRows: MOST_ROWS });
  const { header, rows } = table;
  if (!header && chosen[0] !== undefined)
    throw new UnreadableFile(
      'unclear-name',
      `No column is headed ${quoted(chosen[0])}.`,
      rosterHeadings(text),
    );

  const detail = details.groupColumn ?? details.referenceColumn;
  if (!header && detail !== undefined)
    throw new UnreadableFile(
      'unclear-name',
      `To read the column ${quoted(detail)}, the names need a heading too.`,
      rosterHeadings(text),
    );

  const places = header ? detailPlaces(header, details) : {};
  const others = [places.group, places.reference].filter((place) => place !== undefined);
  const columns = !header
    ? []
    : chosen.length > 0
      ? chosenColumns(header, chosen)
      : nameColumns(header, rows, others);
  const read = header ? namesUnderHeader(table, header, columns) : namesInList(rows);
  if (read.length > MAX_NAMES || table.rows.length > MOST_ROWS)
    throw new UnreadableFile(
      'too-large',
      `A roster has at most ${MAX_NAMES.toLocaleString('en')} names. Split it${places.group === undefined ? '' : ', and keep each group whole: a group gets just the members that one roster gives it'}.`,
    );
  if (read.length === 0) throw new UnreadableFile('not-a-table', 'The file has no names.');

  const rowAt = new Map(rows.map((row) => [row.line, row]));
  const checked = read.map((entry) => {
    if (!('name' in entry)) return entry;
    const message = damageTo(entry.name);
    return message
      ? { line: entry.line, message }
      : withDetails(entry, rowAt.get(entry.line)?.cells ?? [], places);
  });
  return {
    names: checked.filter((entry) => 'name' in entry),
    faults: checked.filter((entry) => 'message' in entry),
    unread: header ? unreadColumns(header, rows, [...columns, ...others]) : [],
    titles: table.titles.map(({ line, cells }) => ({ line, text: cells.filter(Boolean).join(', ') })),
  };
}
