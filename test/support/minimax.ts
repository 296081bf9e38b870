import fc from 'fast-check';
import { Board } from '#rules';

// Scores by trying everything, on the rules' own board, sharing no code with the solver.

const colorAt = (played) => (played % 2 ? 'green' : 'red');

export const boardAfter = (shape, moves) =>
  moves.reduce((board, column, played) => board.drop(column, colorAt(played)).board, Board.empty(shape));

/** What each open column is worth to the player to move. */
export function columnScores(board, played, known = new Map()) {
  const key = board.grid.join();
  if (known.has(key)) return known.get(key);

  const scores = board.openColumns.map((column) => {
    const drop = board.drop(column, colorAt(played));
    if (drop.line) return [column, Math.floor((board.shape.columns * board.shape.rows - played + 1) / 2)];
    return [
      column,
      drop.board.isFull ? 0 : 0 - Math.max(...columnScores(drop.board, played + 1, known).values()),
    ];
  });
  return known.set(key, new Map(scores)).get(key);
}

/** An unfinished position on one of these shapes, with at most `free` cells left. */
export const lateGame = (shapes, free) =>
  fc
    .tuple(fc.constantFrom(...shapes), fc.array(fc.nat(), { minLength: 64, maxLength: 64 }))
    .map(([shape, picks]) => {
      const moves = [];
      for (let board = Board.empty(shape); moves.length < shape.columns * shape.rows - free;) {
        const quiet = board.openColumns.filter((column) => !board.drop(column, colorAt(moves.length)).line);
        if (quiet.length === 0) return undefined;
        const column = quiet[picks[moves.length] % quiet.length];
        ({ board } = board.drop(column, colorAt(moves.length)));
        moves.push(column);
      }
      return { shape, moves };
    })
    .filter(Boolean);

export const shapes = (...sizes) =>
  sizes
    .map((size) => size.split('x').map(Number))
    .map(([columns, rows, connect]) => ({ columns, rows, connect }));
