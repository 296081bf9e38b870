import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { CLASSIC } from '#rules';
import { boardAfter, columnScores, lateGame, shapes } from '../../../test/support/minimax.js';
import { keptResults, Solver } from './index.js';

const known = new Map();

function byMinimax(shape, moves, side) {
  const key = JSON.stringify(shape);
  if (!known.has(key)) known.set(key, new Map());

  const critical = moves.flatMap((column, played) => {
    if (played % 2 !== side) return [];
    const scores = columnScores(boardAfter(shape, moves.slice(0, played)), played, known.get(key));
    const signs = [...scores.values()].map(Math.sign);
    return new Set(signs).size > 1 ? [Math.sign(scores.get(column)) === Math.max(...signs)] : [];
  });
  return { criticalMoves: critical.length, kept: critical.filter(Boolean).length };
}

it('counts as plain minimax does, whether a game ends in a line, on a full board or before', () => {
  const games = fc
    .integer({ min: 1, max: 9 })
    .chain((free) => lateGame(shapes('4x3x3', '3x4x3', '4x3x4'), free));

  fc.assert(
    fc.property(games, fc.nat(), ({ shape, moves }, pick) => {
      const { openColumns } = boardAfter(shape, moves);
      const game = [...moves, openColumns[pick % openColumns.length]];
      const solver = new Solver(shape, [12]);

      for (const side of [0, 1])
        expect(keptResults(solver, game, side)).toEqual(byMinimax(shape, game, side));
    }),
  );
});

it('counts nothing for a player who has not moved', () => {
  expect(keptResults(new Solver(CLASSIC, [12]), [4], 1)).toEqual({ criticalMoves: 0, kept: 0 });
});

it('needs no search within the book', () => {
  const solver = new Solver(CLASSIC, [12]);

  // It is known that only the middle wins.
  expect(keptResults(solver, [4], 0)).toEqual({ criticalMoves: 1, kept: 1 });
  expect(keptResults(solver, [3], 0)).toEqual({ criticalMoves: 1, kept: 0 });
  expect(keptResults(solver, [4, 1], 1)).toEqual({ criticalMoves: 0, kept: 0 });
  keptResults(solver, [4, 4, 4, 4, 3, 3, 2, 5], 1);
  expect(solver.nodes).toBe(0);
});

it('does not count the discs that were given', () => {
  expect(keptResults(new Solver(CLASSIC), [3], 0, 1)).toEqual({ criticalMoves: 0, kept: 0 });
});
