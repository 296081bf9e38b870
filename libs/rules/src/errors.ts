export class InvalidBoard extends Error {
  readonly code = 'invalid-board';
}

export class ColumnOutOfRange extends Error {
  readonly code = 'column-out-of-range';

  constructor(
    readonly column: number,
    readonly columns: number,
  ) {
    super(`There is no column ${column}. Choose one from 1 to ${columns}.`);
  }
}

export class ColumnFull extends Error {
  readonly code = 'column-full';

  constructor(
    readonly column: number,
    readonly openColumns: readonly number[],
  ) {
    super(`Column ${column} is full. Open columns: ${openColumns.join(', ')}.`);
  }
}
