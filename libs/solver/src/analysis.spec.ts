import { expect, it } from '@jest/globals';
import { CLASSIC } from '#rules';
import { boardAfter, columnScores } from '../../../test/support/minimax.js';
import { analyse, Solver } from './index.js';

const SMALL = { columns: 4, rows: 3, connect: 3 };
const UNKNOWN = { before: null, after: null, bestColumns: null, hadChoice: null, threwAway: null };

it.each([
  ['that was won', [1, 4, 1, 4, 1]],
  ['that was resigned', [2, 2, 4, 1]],
  ['with no move', []],
])('judges each move of a game %s as plain minimax does', (_, moves) => {
  const known = new Map();
  const expected = moves.map((column, played) => {
    const scores = columnScores(boardAfter(SMALL, moves.slice(0, played)), played, known);
    const [before, after] = [Math.max(...scores.values()), scores.get(column)];
    const bestColumns = [...scores.keys()].filter((open) => scores.get(open) === before);
    const threwAway = before > 0 && after <= 0 ? 'win' : before === 0 && after < 0 ? 'draw' : 'nothing';
    return { before, after, bestColumns, hadChoice: new Set(scores.values()).size > 1, threwAway };
  });

  expect(analyse(new Solver(SMALL, [16]), moves, () => false)).toEqual(expected);
});

it('tells a draw that was thrown away', () => {
  const shape = { columns: 4, rows: 4, connect: 4 };

  expect(analyse(new Solver(shape, [16]), [1, 2, 1, 2, 1, 3, 1], () => false).slice(-2)).toMatchObject([
    { before: 0, after: -5, bestColumns: [1], threwAway: 'draw' },
    { before: 5, after: 5, bestColumns: [1], threwAway: 'nothing' },
  ]);
});

it('leaves unknown what it had no time for', () => {
  const judgements = analyse(new Solver(CLASSIC, [16]), [1, 2, 1, 2, 1, 2, 1], () => true);

  expect(judgements.slice(0, 5)).toEqual(Array(5).fill(UNKNOWN));
  expect(judgements.slice(5)).toMatchObject([
    { ...UNKNOWN, after: -18 },
    { before: 18, after: 18 },
  ]);
});
