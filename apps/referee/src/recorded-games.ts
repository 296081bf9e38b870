import { parse } from 'csv-parse/sync';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';

const COLUMNS = ['columns', 'rows', 'connect', 'moves', 'outcome'] as const;
const OUTCOMES = ['first', 'second', 'draw', 'ongoing', 'last-move-rejected'];

type Row = Partial<Record<(typeof COLUMNS)[number] | 'name', string>>;

export interface RecordedGame {
  /** Its file and line, and its name if it has one. */
  readonly source: string;
  readonly shape: { readonly columns: number; readonly rows: number; readonly connect: number };
  readonly moves: readonly number[];
  readonly outcome: string;
}

export function readFolder(folder: string): RecordedGame[] {
  const files = readdirSync(folder).filter((name) => /^[^.].*\.csv$/i.test(name));
  return files.sort().flatMap((name) => readGames(join(folder, name)));
}

function readGames(file: string): RecordedGame[] {
  const rows = parse<{ record: Row; info: { lines: number } }>(readFileSync(file), {
    bom: true,
    delimiter: [',', ';', '\t'],
    record_delimiter: ['\r\n', '\n', '\r'],
    columns: (header: string[]) => header.map((name) => name.toLowerCase()),
    trim: true,
    info: true,
    relax_column_count: true,
    skip_empty_lines: true,
    skip_records_with_empty_values: true,
  });
  return rows.map(({ record, info }) => toGame(record, `${basename(file)}:${info.lines}`));
}

function toGame(row: Row, place: string): RecordedGame {
  function cell(column: (typeof COLUMNS)[number], fits: RegExp, expected: string): string {
    const text = row[column]?.trim().toLowerCase();
    if (text === undefined)
      throw new Error(`${place}: no ${column}. The first line must name ${COLUMNS.join(', ')}.`);
    if (!fits.test(text)) throw new Error(`${place}: ${column} must be ${expected}.`);
    return text;
  }
  const size = (column: 'columns' | 'rows' | 'connect'): number =>
    Number(cell(column, /^\d+(\.0+)?$/, 'a whole number'));

  return {
    source: row.name ? `${place} (${row.name})` : place,
    shape: { columns: size('columns'), rows: size('rows'), connect: size('connect') },
    moves: cell('moves', /^(-?\d+(\s+|$))*$/, 'column numbers, separated by spaces')
      .split(/\s+/)
      .filter(Boolean)
      .map(Number),
    outcome: cell('outcome', new RegExp(`^(${OUTCOMES.join('|')})$`), `one of: ${OUTCOMES.join(', ')}`),
  };
}
