import { notATable, UnreadableFile } from './faults.js';
import { headingKey } from './headings.js';
import { requireFewShortLines } from './lines.js';
import { isOrdinal, readRows, type Row, unpacked } from './rows.js';

const DELIMITERS = [',', ';', '\t'];

/** The header is among so many rows, and characters, from the top. */
const TOP_ROWS = 30;
const TOP_LENGTH = 64 * 1024;

/** Excel's way to name the separator. */
const SEPARATOR_LINE = /^"?sep=(.)"?[,;\t ]*$/im;

export interface Table {
  /** The rows above the header. */
  readonly titles: readonly Row[];
  readonly header?: Row;
  readonly rows: Row[];
  /** The header's. */
  readonly delimiter?: string;
  /** What the lines are counted in. */
  readonly text: string;
}

interface Layout {
  /** How much a row looks like the header, by the keys of its cells. 0 if not at all. */
  readonly score: (keys: string[], cells: readonly string[]) => number;
  /** It stops reading some way after these, so a caller can tell that there are more. */
  readonly mostRows: number;
}

/** The separator is the one that gives the best header. With one heading or none, any of them parts cells. */
export function readTable(saved: string, { score, mostRows }: Layout): Table {
  requireFewShortLines(saved);
  const unified = saved.replace(/^\uFEFF+/, '').replace(/\r\n?/g, '\n');
  const declared = SEPARATOR_LINE.exec(unified.slice(0, 20));
  const text = declared?.index === 0 ? unified.slice(declared[0].length) : unified;
  const delimiters = declared?.index === 0 ? [String(declared[1])] : DELIMITERS;

  const [best] = delimiters
    .flatMap((delimiter) =>
      readRows(text.slice(0, TOP_LENGTH), delimiter, TOP_ROWS).rows.map((row) => ({
        ...unpacked(row),
        delimiter,
        score: score(row.cells.map(headingKey), row.cells),
      })),
    )
    .filter((row) => row.score > 0)
    .sort((a, b) => b.score - a.score || a.line - b.line || b.cells.length - a.cells.length);

  const delimiter = best && best.cells.length > 1 ? best.delimiter : delimiters;
  const { rows, fault } = readRows(text, delimiter, mostRows + TOP_ROWS + 1);
  if (fault) throw notATable(fault.line, fault.message);
  if (rows.length === 0) throw new UnreadableFile('not-a-table', 'The file is empty.');
  const at = rows.findIndex(({ line }) => line === best?.line);
  const header = rows[at];
  return {
    text,
    delimiter: best?.delimiter,
    titles: rows.slice(0, Math.max(at, 0)),
    header: header && unpacked(header),
    rows: rows.slice(at + 1),
  };
}

/** As where two lists were joined, or a header stands on every page. */
export function repeatsHeader({ cells }: Row, header: Row): boolean {
  return header.cells.every((heading, index) => heading.toLowerCase() === (cells[index] ?? '').toLowerCase());
}

/** Cells that hold something and lie beyond the header's last. */
export function overflows({ cells }: Row, header: Row): boolean {
  return cells.slice(header.cells.length).some(Boolean);
}

/** A form's row that nobody filled in: it has only its number, and what was copied down other columns. */
export function isLeftBlank({ cells }: Row, above: Row | undefined, read: readonly number[]): boolean {
  return cells.every(
    (cell, index) => !cell || (!read.includes(index) && (isOrdinal(cell) || cell === above?.cells[index])),
  );
}

/** A comment, a rule or a fence, or a sum under the table. */
export function isRemark({ cells }: Row): boolean {
  return /^(#\s|\/\/|```|[-=_*]{3,}$|(grand )?(totals?|razem|suma|łącznie)(\s*:|\s+\d|$))/i.test(
    cells.find(Boolean) ?? '',
  );
}

/** The cells that hold something and are left out, each with the index of its column. */
export function* unreadCells(
  header: Row,
  rows: readonly Row[],
  read: readonly number[],
): Generator<[number, string]> {
  for (const packed of rows) {
    const row = unpacked(packed);
    if (repeatsHeader(row, header)) continue;
    for (const [index, cell] of row.cells.slice(0, header.cells.length).entries())
      if (cell && !read.includes(index)) yield [index, cell];
  }
}

/** Their labels. An empty column hides nothing, and is left out. */
export function unreadColumns(header: Row, rows: readonly Row[], read: readonly number[]): string[] {
  const filled = new Set<number>();
  for (const [index] of unreadCells(header, rows, read)) filled.add(index);
  return header.cells.flatMap((_, index) => (filled.has(index) ? labelOf(header, index) : []));
}

/** A column's heading, or its number if it has none. */
export function labelOf({ cells }: Row, index: number): string {
  return cells[index] || `column ${index + 1}`;
}
