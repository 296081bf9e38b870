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

/** A longer list would hide the sentence's point. */
const MOST_LISTED = 8;

export class ColumnFull extends Error {
  readonly code = 'column-full';

  constructor(
    readonly column: number,
    readonly openColumns: readonly number[],
  ) {
    const hint = openColumns.length <= MOST_LISTED ? ` Open columns: ${openColumns.join(', ')}.` : '';
    super(`Column ${column} is full.${hint}`);
  }
}
