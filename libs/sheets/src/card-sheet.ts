import { type NewPlayer, PLAIN_CODE, plainCode, TOKEN } from '#contract';
import { UnreadableFile } from './faults.js';
import { findColumns, headingKey } from './headings.js';
import { nameIn } from './names.js';
import type { CsvForm } from './sign-in-csv.js';
import { readTable } from './table.js';

const REQUIRED = { name: ['name'], id: ['id'], token: ['token'], link: ['link'] };
const HEADINGS = { ...REQUIRED, code: ['code'] };

/** A row of the cards' CSV. Its id is whatever the cell holds. */
export interface CardRow {
  readonly line: number;
  readonly card: NewPlayer;
}

export interface CardSheet {
  /** Only those with a token, so no remark and no repeated header. */
  readonly rows: readonly CardRow[];
  /** For rows that are added to it. */
  readonly form: CsvForm;
  /** Unless the file is empty. */
  readonly headerLine?: number;
}

/** Reads what `signInCsv` wrote, also after a spreadsheet has saved it again. */
export function readCards(text: string): CardSheet {
  if (!text.trim()) return { rows: [], form: {} };

  const { header, rows, delimiter } = readTable(text, {
    score: (keys) => Number(Object.keys(REQUIRED).every((heading) => keys.includes(heading))),
    mostRows: text.length,
  });
  if (!header) throw new UnreadableFile('not-a-table', 'It has no header with name, id, token and link.');

  const columns = findColumns(header, HEADINGS);
  return {
    rows: rows.flatMap(({ line, cells }) => {
      const cell = (column: keyof typeof HEADINGS): string => cells[columns[column] ?? -1] ?? '';
      const card = {
        name: nameIn(cell('name')),
        id: cell('id'),
        token: cell('token'),
        ...cardIn(cell('link'), cell('code')),
      };
      return TOKEN.test(card.token) ? { line, card } : [];
    }),
    headerLine: header.line,
    form: {
      header: false,
      columns: header.cells.map(headingKey),
      delimiter,
      lineEnd: /\r\n?|\n/.exec(text)?.[0],
    },
  };
}

/** The text with an empty last column `code`, and otherwise as it is. Nothing, if it needs none. */
export function withCodeColumn(text: string): string | undefined {
  const { rows, form, headerLine } = readCards(text);
  if (headerLine === undefined || form.columns?.includes('code')) return undefined;

  const { delimiter = ',' } = form;
  const separator = `\\u${delimiter.charCodeAt(0).toString(16).padStart(4, '0')}`;
  // A line end within a quoted cell does not end the record.
  const record = new RegExp(`(?:(?<=^\\uFEFF?|${separator})"(?:[^"]|"")*"|[^\\r\\n])+`, 'gm');
  let [line, counted] = [1, 0];
  const widened = text.replace(record, (cells: string, at: number) => {
    line += text.slice(counted, at).match(/\r\n?|\n/g)?.length ?? 0;
    counted = at;
    return line < headerLine ? cells : cells + delimiter + (line === headerLine ? 'code' : '');
  });

  const after = readCards(widened);
  if (!after.form.columns?.includes('code') || JSON.stringify(after.rows) !== JSON.stringify(rows))
    throw new UnreadableFile('not-a-table', 'Give it a last column with the heading "code".');
  return widened;
}

function cardIn(link: string, code: string): Partial<NewPlayer> {
  const linkSecret = /\?link=([\w-]+)$/.exec(link)?.[1] ?? '';
  if (!TOKEN.test(linkSecret)) return {};
  return PLAIN_CODE.test(plainCode(code)) ? { code, linkSecret } : { linkSecret };
}
