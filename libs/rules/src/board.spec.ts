import { describe, expect, it } from '@jest/globals';
import { board, cells } from '../../../test/support/boards.js';
import { Board, ColumnFull, ColumnOutOfRange, defaultConnect, InvalidBoard } from './index.js';

const classic = Board.empty({ columns: 7, rows: 6, connect: 4 });

describe('a new board', () => {
  it('is empty', () => {
    expect(classic.grid).toEqual(Array(6).fill('.......'));
    expect(classic.openColumns).toEqual([1, 2, 3, 4, 5, 6, 7]);
    expect(classic.isFull).toBe(false);
  });

  it.each([
    [1, 2, 2],
    [2, 1, 2],
    [3, 9, 9],
    [300, 200, 12],
  ])('can have %i columns and %i rows, with %i to win', (columns, rows, connect) => {
    expect(Board.empty({ columns, rows, connect }).shape).toEqual({ columns, rows, connect });
  });

  it.each([
    [3, 3, 3],
    [1, 2, 2],
    [2, 9, 4],
  ])('of %i by %i asks for a line of %i unless told otherwise', (columns, rows, connect) => {
    expect(defaultConnect(columns, rows)).toBe(connect);
  });

  it.each([
    [0, 6, 4, 'A board needs at least 1 column and 1 row, in whole numbers.'],
    [7, -1, 4, 'A board needs at least 1 column and 1 row, in whole numbers.'],
    [7.5, 6, 4, 'A board needs at least 1 column and 1 row, in whole numbers.'],
    [1, 1, 2, 'A board of one cell has no room for a line. Add a column or a row.'],
    [7, 6, 1, 'On a board of 7 by 6, the line to win must be from 2 to 7 discs long.'],
    [7, 6, 8, 'On a board of 7 by 6, the line to win must be from 2 to 7 discs long.'],
    [7, 6, 3.5, 'On a board of 7 by 6, the line to win must be from 2 to 7 discs long.'],
  ])('cannot have %d columns and %d rows, with %d to win', (columns, rows, connect, sentence) => {
    const create = () => Board.empty({ columns, rows, connect });

    expect(create).toThrow(InvalidBoard);
    expect(create).toThrow(new InvalidBoard(sentence));
  });
});

describe('a disc', () => {
  it('falls to the bottom of an empty column', () => {
    expect(classic.drop(3, 'red')).toEqual({ board: board('. . R . . . .'), row: 1, line: null });
  });

  it('lands on top of the discs in its column', () => {
    expect(board('. . R . . . .').drop(3, 'green')).toEqual({
      board: board(`
        . . G . . . .
        . . R . . . .
      `),
      row: 2,
      line: null,
    });
  });

  it('leaves the board before it as it was', () => {
    classic.drop(1, 'red');

    expect(classic).toEqual(board('. . . . . . .'));
  });

  it.each([0, -1, 8, 1.5, 1e30])('cannot go in column %d', (column) => {
    const drop = () => classic.drop(column, 'red');

    expect(drop).toThrow(ColumnOutOfRange);
    expect(drop).toThrow(`There is no column ${column}. Choose one from 1 to 7.`);
  });

  it('cannot go in a full column', () => {
    const crowded = board(
      `
      . G . R
      R R . G
      `,
      { rows: 2 },
    );

    expect(() => crowded.drop(2, 'red')).toThrow(ColumnFull);
    expect(() => crowded.drop(2, 'red')).toThrow('Column 2 is full. Open columns: 1, 3.');
  });

  it('is told of the open columns only if they are few', () => {
    const refusal = (open) =>
      new ColumnFull(
        1,
        Array.from({ length: open }, (_, index) => index + 2),
      ).message;

    expect(refusal(8)).toBe('Column 1 is full. Open columns: 2, 3, 4, 5, 6, 7, 8, 9.');
    expect(refusal(9)).toBe('Column 1 is full.');
  });

  it('fills the board when it takes the last free cell', () => {
    expect(board('R G . G', { rows: 1 }).drop(3, 'red').board.isFull).toBe(true);
  });
});

// prettier-ignore
describe('a red disc', () => {
  it.each([
    ['a vertical line', 1, `
      R . . . . . .
      R G . . . . .
      R G G . . . .`, [[1, 1], [1, 2], [1, 3], [1, 4]]],
    ['a horizontal line', 7, `
      G G G R R R .`, [[4, 1], [5, 1], [6, 1], [7, 1]]],
    ['a rising diagonal', 4, `
      . . R G . . .
      . R G G . . .
      R G R R . . G`, [[1, 1], [2, 2], [3, 3], [4, 4]]],
    ['a falling diagonal', 7, `
      . . . R . . .
      . . . G R . .
      . . . G G R .
      R . . G R G .`, [[4, 4], [5, 3], [6, 2], [7, 1]]],
    ['a line of five, from its middle', 3, `
      G G . G G . .
      R R . R R . .`, [[1, 1], [2, 1], [3, 1], [4, 1], [5, 1]]],
    ['two lines at once', 4, `
      . . . . . . R
      . . . . . R G
      G G . . R G G
      R R R . G G R`, [[1, 1], [2, 1], [3, 1], [4, 1], [5, 2], [6, 3], [7, 4]]],
  ])('completes %s', (_, column, drawing, line) => {
    expect(board(drawing).drop(column, 'red').line).toEqual(cells(...line));
  });

  it.each([
    ['three in a row', 3, `R R . . G G .`],
    ['four with a gap', 5, `R R . R . G G`],
    ['four broken by the other colour', 5, `R R G R . G G`],
    ['the other colour’s three', 4, `G G G . R R .`],
    ['four that wrap round the edge', 2, `R . G G G R R`],
  ])('makes no line of %s', (_, column, drawing) => {
    expect(board(drawing).drop(column, 'red').line).toBeNull();
  });

  it('needs as long a line as the board asks for', () => {
    expect(board('R R R . . G', { connect: 5 }).drop(4, 'red').line).toBeNull();
    expect(board('R . G', { connect: 2 }).drop(2, 'red').line).toEqual(cells([1, 1], [2, 1]));
  });
});

it('tells whether the top disc of a column is in a line', () => {
  const position = Board.of(['G...', 'RRG.'], 2);

  expect([1, 2, 3, 4].map((column) => position.hasLineAtTopOf(column))).toEqual([false, true, false, false]);
});
