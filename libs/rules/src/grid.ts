import type { Color } from './color.js';

/** One string for each row, top row first, with one mark for each cell. */
export type Grid = readonly string[];

/** Columns count from 1 at the left, rows from 1 at the bottom. */
export interface Cell {
  readonly column: number;
  readonly row: number;
}

export const EMPTY = '.';

export const MARK: Readonly<Record<Color, string>> = { red: 'R', green: 'G' };

/** Off the board there is no mark, so a line ends at the edge without a check of its own. */
export function markAt(grid: Grid, column: number, row: number): string | undefined {
  return grid[grid.length - row]?.[column - 1];
}

export function withMark(grid: Grid, { column, row }: Cell, mark: string): Grid {
  return grid.map((marks, index) =>
    index === grid.length - row ? marks.slice(0, column - 1) + mark + marks.slice(column) : marks,
  );
}

export function widthOf(grid: Grid): number {
  return String(grid[0]).length;
}
