import { MAX_NAMES } from '#contract';
import { type Fault, UnreadableFile } from './faults.js';
import { damageTo, type RosterName } from './names.js';
import { namesInList } from './roster-list.js';
import { namesUnderHeader, rosterHeaderScore, unreadHeadings } from './roster-table.js';
import { readTable } from './table.js';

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

/** From a CSV file's text, or cells pasted from a spreadsheet. It throws `UnreadableFile` if no line can be read. */
export function readRoster(text: string): Roster {
  const table = readTable(text, { score: rosterHeaderScore, mostRows: MOST_ROWS });
  const read = table.header ? namesUnderHeader(table, table.header) : namesInList(table.rows);
  if (read.length > MAX_NAMES || table.rows.length > MOST_ROWS)
    throw new UnreadableFile(
      'too-large',
      `A roster has at most ${MAX_NAMES.toLocaleString('en')} names. Split it.`,
    );
  if (read.length === 0) throw new UnreadableFile('not-a-table', 'The file has no names.');

  const checked = read.map((entry) => {
    const message = 'name' in entry && damageTo(entry.name);
    return message ? { line: entry.line, message } : entry;
  });
  return {
    names: checked.filter((entry) => 'name' in entry),
    faults: checked.filter((entry) => 'message' in entry),
    unread: table.header ? unreadHeadings(table, table.header) : [],
    titles: table.titles.map(({ line, cells }) => ({ line, text: cells.filter(Boolean).join(', ') })),
  };
}
