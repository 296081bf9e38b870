import { expect, it } from '@jest/globals';
import { Board } from './board.js';
import { ColumnFull, ColumnOutOfRange } from './errors.js';
import { playMoves } from './play-moves.js';

const EMPTY = Board.empty({ columns: 2, rows: 2, connect: 2 });
const STRIP = Board.empty({ columns: 4, rows: 1, connect: 2 });

it('gives each move with the board after it, in turns from the colour that begins', () => {
  const moves = [...playMoves(EMPTY, [2, 2], 'green')];

  expect(moves.map(({ board, ...move }) => ({ grid: board.grid, ...move }))).toStrictEqual([
    { grid: ['..', '.G'], column: 2, row: 1, color: 'green', line: null },
    { grid: ['.R', '.G'], column: 2, row: 2, color: 'red', line: null },
  ]);
});

it('lets red begin unless it is told otherwise', () => {
  expect([...playMoves(EMPTY, [1])]).toMatchObject([{ color: 'red' }]);
});

it.each([
  ['first', [1, 4, 2]],
  ['second', [1, 2, 4, 3]],
  ['draw', [1, 2, 3, 4]],
])('says of the last move alone that the winner is: %s', (winner, columns) => {
  const winners = [...playMoves(STRIP, columns, 'green')].map((move) => move.winner);

  expect(winners).toEqual([...Array(columns.length - 1).fill(undefined), winner]);
});

it('plays nothing after a line', () => {
  expect([...playMoves(STRIP, [1, 4, 2, 3])]).toHaveLength(3);
});

it.each([
  [ColumnFull, 1],
  [ColumnOutOfRange, 5],
])('gives the moves before one that it refuses with %p', (refusal, column) => {
  const moves = playMoves(STRIP, [1, column]);

  expect(moves.next().value).toMatchObject({ column: 1 });
  expect(() => moves.next()).toThrow(refusal);
});
