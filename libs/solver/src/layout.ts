import { isSolvable, type Shape } from '#rules';

/**
 * Where each cell lies in a pair of 32-bit words. A column is `rows` bits from the bottom up, and a spare one that stops
 * lines and carries. The low word has as many whole columns as fit, and the high word the rest.
 */
export class Layout {
  readonly columnBits: number;
  readonly lowColumns: number;
  /** How many bits of the low word are in use. */
  readonly lowBits: number;
  readonly cells: number;
  readonly bottomLow: number;
  readonly bottomHigh: number;
  readonly boardLow: number;
  readonly boardHigh: number;
  /** Columns, counted from 0, from the middle outwards. */
  readonly order: readonly number[];

  constructor(readonly shape: Shape) {
    if (!isSolvable(shape)) throw new RangeError('This board is too large to be solved exactly.');
    const { columns, rows } = shape;
    this.columnBits = rows + 1;
    this.lowColumns = Math.floor(32 / this.columnBits);
    this.lowBits = this.lowColumns * this.columnBits;
    this.cells = columns * rows;
    this.order = fromTheMiddle(columns);

    const union = (bits: (column: number) => number): number =>
      this.order.reduce((all, column) => all | bits(column), 0);
    this.boardLow = union((column) => this.columnLow(column));
    this.boardHigh = union((column) => this.columnHigh(column));
    this.bottomLow = this.boardLow & ~(this.boardLow << 1);
    this.bottomHigh = this.boardHigh & ~(this.boardHigh << 1);
  }

  columnLow(column: number): number {
    return column < this.lowColumns ? this.columnAt(column) : 0;
  }

  columnHigh(column: number): number {
    return column < this.lowColumns ? 0 : this.columnAt(column - this.lowColumns);
  }

  private columnAt(place: number): number {
    return (-1 >>> (32 - this.shape.rows)) << (place * this.columnBits);
  }
}

function fromTheMiddle(columns: number): number[] {
  const offCentre = (column: number): number => Math.abs(2 * column - columns + 1);
  return Array.from({ length: columns }, (_, column) => column).sort((a, b) => offCentre(a) - offCentre(b));
}
