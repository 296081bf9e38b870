import type { Shape } from '#rules';
import { UnclearCell } from './faults.js';

export type Size = Pick<Shape, 'columns' | 'rows'>;

export function looksLikeSize(cell: string): boolean {
  return /\d ?([x×*]|by|na) ?\d/i.test(cell);
}

/** `stated` is what the row's own cells for the columns and the rows say. */
export function readSize(cell: string, stated: Partial<Size>): Size {
  const [, a, b] = /^(\d{1,6}) ?(?:[x×*]|by|na) ?(\d{1,6})$/i.exec(cell)?.map(Number) ?? [];
  if (a === undefined || b === undefined) throw new UnclearCell('Write the columns and the rows, like 7x6.');
  // The classic board is called both 7x6 and 6x7.
  if (a < b && stated.columns === undefined && stated.rows === undefined)
    throw new UnclearCell(
      `Are the columns or the rows first? Write ${b}x${a} for ${b} columns, or give them under the headings columns and rows.`,
    );
  const size = [
    { columns: a, rows: b },
    { columns: b, rows: a },
  ].find(({ columns, rows }) => columns === (stated.columns ?? columns) && rows === (stated.rows ?? rows));
  if (!size) throw new UnclearCell('The columns or the rows in their own cells say otherwise.');
  return size;
}
