import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { CLASSIC, isSolvable } from '#rules';
import { boardAfter, columnScores, lateGame, shapes } from '../../../test/support/minimax.js';
import { sized } from '../../../test/support/sized.js';
import { OutOfTime } from './budget.js';
import { Solver } from './index.js';

const digits = (text) => [...text].map(Number);

it.each([
  ['a win with the fourth disc', '121212', 18],
  ['a loss to the opponent’s fourth', '44553', -18],
  ['a win with the fourth, by two threats at once', '4455', 18],
])('scores %s', (_, moves, score) => {
  expect(new Solver(CLASSIC, [16]).score(digits(moves))).toBe(score);
});

// As John Tromp has published them.
it.each(shapes('4x4x4', '5x4x4', '4x5x4'))('finds the empty board of %j to be a draw', (shape) => {
  expect(new Solver(shape, [18]).score([])).toBe(0);
});

it.each(
  shapes(
    '7x6x4',
    '8x7x4',
    '10x5x4',
    '6x8x4',
    '4x15x4',
    '2x31x5',
    '8x6x5',
    '4x4x3',
    '3x3x2',
    '16x1x2',
    '20x2x3',
    '1x9x4',
  ),
)('agrees with plain minimax on the score and the best columns of %j', (shape) => {
  const solver = new Solver(shape, [16]);
  const agrees = fc.property(lateGame([shape], 8), ({ moves }) => {
    const scores = columnScores(boardAfter(shape, moves), moves.length);
    const best = Math.max(...scores.values());

    expect(solver.outcome(moves)).toBe(['loss', 'draw', 'win'][Math.sign(best) + 1]);
    expect(solver.score(moves)).toBe(best);
    expect(new Set(solver.bestColumns(moves, best))).toEqual(
      new Set([...scores.keys()].filter((column) => scores.get(column) === best)),
    );
  });
  fc.assert(agrees, { numRuns: sized(15, 40) });
});

it('agrees with plain minimax where there is room for many transpositions', () => {
  const solver = new Solver(CLASSIC, [16]);
  const agrees = fc.property(lateGame([CLASSIC], 14), ({ moves }) => {
    expect(solver.score(moves)).toBe(
      Math.max(...columnScores(boardAfter(CLASSIC, moves), moves.length).values()),
    );
  });
  fc.assert(agrees, { numRuns: sized(5, 20) });
});

it.each(shapes('7x6x4', '5x4x4', '4x4x3', '3x6x4'))('is right with a table for each stage of %j', (shape) => {
  const solver = new Solver(shape, [16, 16, 16, 16, 16]);
  const agrees = fc.property(lateGame([shape], 11), ({ moves }) => {
    const best = Math.max(...columnScores(boardAfter(shape, moves), moves.length).values());

    expect(solver.score(moves)).toBe(best);
  });
  fc.assert(agrees, { numRuns: sized(20, 100) });
});

it('is still right after it has been stopped in mid-search', () => {
  const [stopped, fresh] = [new Solver(CLASSIC, [18]), new Solver(CLASSIC, [18])];
  const moves = digits('44443333555526');

  expect(() => stopped.score([], () => true)).toThrow(OutOfTime);

  expect(stopped.score(moves)).toBe(fresh.score(moves));
});

it('takes no board that is larger than its two words', () => {
  expect(shapes('8x7x4', '9x6x4', '8x8x4', '1x32x4').map(isSolvable)).toEqual([true, false, false, false]);
  expect(() => new Solver({ columns: 9, rows: 7, connect: 4 })).toThrow('too large');
});
