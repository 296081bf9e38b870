import { type Registration, TOKEN } from '#contract';
import { UnreadableFile } from './faults.js';
import { findColumns, headingKey } from './headings.js';
import { nameIn } from './names.js';
import type { CsvForm } from './sign-in-csv.js';
import { readTable } from './table.js';

const HEADINGS = { name: ['name'], id: ['id'], token: ['token'], link: ['link'] };

/** A row of the cards' CSV. Its id is whatever the cell holds. */
export interface CardRow {
  readonly line: number;
  readonly card: Registration;
}

export interface CardSheet {
  /** Only those with a token, so no remark and no repeated header. */
  readonly rows: readonly CardRow[];
  /** For rows that are added to it. */
  readonly form: CsvForm;
}

/** Reads what `signInCsv` wrote, also after a spreadsheet has saved it again. */
export function readCards(text: string): CardSheet {
  if (!text.trim()) return { rows: [], form: {} };

  const { header, rows, delimiter } = readTable(text, {
    score: (keys) => Number(Object.keys(HEADINGS).every((heading) => keys.includes(heading))),
    mostRows: text.length,
  });
  if (!header) throw new UnreadableFile('not-a-table', 'It has no header with name, id, token and link.');

  const columns = findColumns(header, HEADINGS);
  return {
    rows: rows.flatMap(({ line, cells }) => {
      const cell = (column: keyof typeof HEADINGS): string => cells[columns[column] ?? -1] ?? '';
      const card = { name: nameIn(cell('name')), id: cell('id'), token: cell('token') };
      return TOKEN.test(card.token) ? { line, card } : [];
    }),
    form: {
      header: false,
      columns: header.cells.map(headingKey),
      delimiter,
      lineEnd: /\r\n?|\n/.exec(text)?.[0],
    },
  };
}
