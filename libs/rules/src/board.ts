import type { Color } from './color.js';
import { ColumnFull, ColumnOutOfRange } from './errors.js';
import { type Cell, EMPTY, type Grid, MARK, markAt, widthOf, withMark } from './grid.js';
import { canFillLine, lineThrough } from './line.js';
import { requirePlayable, type Shape } from './shape.js';

export interface Drop {
  readonly board: Board;
  readonly row: number;
  /** The winning cells, if the disc completed a line. */
  readonly line: Cell[] | null;
}

export class Board {
  private constructor(
    readonly shape: Shape,
    readonly grid: Grid,
  ) {}

  static empty({ columns, rows, connect }: Shape): Board {
    requirePlayable({ columns, rows, connect });
    return Board.of(Array<string>(rows).fill(EMPTY.repeat(columns)), connect);
  }

  /** Takes up a position from another board's grid. */
  static of(grid: Grid, connect: number): Board {
    return new Board({ columns: widthOf(grid), rows: grid.length, connect }, grid);
  }

  get openColumns(): number[] {
    const columns = Array.from({ length: this.shape.columns }, (_, index) => index + 1);
    return columns.filter((column) => this.isOpen(column));
  }

  get isFull(): boolean {
    return !this.grid.some((marks) => marks.includes(EMPTY));
  }

  drop(column: number, color: Color): Drop {
    if (markAt(this.grid, column, 1) === undefined) throw new ColumnOutOfRange(column, this.shape.columns);
    if (!this.isOpen(column)) throw new ColumnFull(column, this.openColumns);

    let row = 1;
    while (markAt(this.grid, column, row) !== EMPTY) row++;

    const grid = withMark(this.grid, { column, row }, MARK[color]);
    const line = lineThrough(grid, { column, row }, this.shape.connect);
    return { board: new Board(this.shape, grid), row, line };
  }

  /** Whether the top disc of this column is in a line. */
  hasLineAtTopOf(column: number): boolean {
    const row = this.shape.rows - this.grid.findIndex((marks) => marks[column - 1] !== EMPTY);
    return row <= this.shape.rows && lineThrough(this.grid, { column, row }, this.shape.connect) !== null;
  }

  /**
   * Whether this colour's remaining discs could fill a line that is free of the other's, with the other to move. It
   * does not ask whether the discs could fall in that order.
   */
  hasRoomForLine(color: Color): boolean {
    const emptyCells = this.grid.join('').split(EMPTY).length - 1;
    return canFillLine(this.grid, MARK[color], this.shape.connect, Math.floor(emptyCells / 2));
  }

  private isOpen(column: number): boolean {
    return markAt(this.grid, column, this.shape.rows) === EMPTY;
  }
}
