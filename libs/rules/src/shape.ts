import { InvalidBoard } from './errors.js';

export interface Shape {
  readonly columns: number;
  readonly rows: number;
  /** How many discs in a line win. */
  readonly connect: number;
}

export const CLASSIC: Shape = { columns: 7, rows: 6, connect: 4 };

export function isClassic({ columns, rows, connect }: Partial<Shape>): boolean {
  return columns === CLASSIC.columns && rows === CLASSIC.rows && connect === CLASSIC.connect;
}

/** Whether its columns, each with a spare bit, fit the two 32-bit words on which exact search runs. */
export function isSolvable({ columns, rows }: Shape): boolean {
  return columns <= 2 * Math.floor(32 / (rows + 1));
}

export function defaultConnect(columns: number, rows: number): number {
  return Math.min(CLASSIC.connect, Math.max(columns, rows));
}

export function requirePlayable({ columns, rows, connect }: Shape): void {
  const longerSide = Math.max(columns, rows);

  if (![columns, rows].every((side) => Number.isInteger(side) && side >= 1)) {
    throw new InvalidBoard('A board needs at least 1 column and 1 row, in whole numbers.');
  }
  if (longerSide === 1) {
    throw new InvalidBoard('A board of one cell has no room for a line. Add a column or a row.');
  }
  if (!Number.isInteger(connect) || connect < 2 || connect > longerSide) {
    throw new InvalidBoard(
      `On a board of ${columns} by ${rows}, the line to win must be from 2 to ${longerSide} discs long.`,
    );
  }
}
