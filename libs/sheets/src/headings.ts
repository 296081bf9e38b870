import { notATable, quoted } from './faults.js';
import type { Row } from './rows.js';

/** For each column, the keys of its headings. Where a header has several of them, the earliest here is read. */
export type Headings<Column extends string> = Readonly<Record<Column, readonly string[]>>;

export type Columns<Column extends string> = Partial<Record<Column, number>>;

/** `Played at`, `played_at` and `playedAt` have one key, as have `Imię` and `IMIE`. */
export function headingKey(heading: string): string {
  return heading
    .slice(0, 100)
    .normalize('NFKD')
    .toLowerCase()
    .replaceAll('ł', 'l')
    .replace(/\(.*\)|[^\p{L}\p{N}]/gu, '');
}

export function findColumns<Column extends string>(
  header: Row,
  headings: Headings<Column>,
  keyOf = headingKey,
): Columns<Column> {
  const keys = header.cells.map(keyOf);
  const columns: Columns<Column> = {};
  for (const column of Object.keys(headings) as Column[]) {
    const key = headings[column].find((known) => keys.includes(known));
    if (key === undefined) continue;
    const index = keys.indexOf(key);
    if (keys.lastIndexOf(key) !== index)
      throw notATable(
        header.line,
        `Two columns are headed ${quoted(header.cells[index] ?? '')}. Rename one.`,
      );
    columns[column] = index;
  }
  return columns;
}

/** Other columns are left unread, which would hide a slip in one of these headings. */
export function refuseMisspelt(header: Row, read: Columns<string>, absent: readonly string[]): void {
  const taken = Object.values(read);
  for (const [index, cell] of header.cells.entries()) {
    const key = headingKey(cell);
    // `Row` numbers the rows of a sheet.
    if (taken.includes(index) || key === 'row') continue;
    const meant = absent.find((heading) => isOneSlipApart(key, headingKey(heading)));
    if (meant)
      throw notATable(
        header.line,
        `The heading ${quoted(cell)} looks like "${meant}". Correct it, or rename the column if it is something else.`,
      );
  }
}

/** A letter more, less or changed, or two that are swapped. */
function isOneSlipApart(a: string, b: string): boolean {
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  const [x, y] = [a.slice(same), b.slice(same)];
  const isSwap = x[0] === y[1] && x[1] === y[0] && x.slice(2) === y.slice(2);
  return isSwap || x.slice(1) === y || x === y.slice(1) || x.slice(1) === y.slice(1);
}
