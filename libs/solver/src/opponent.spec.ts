import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { Board, CLASSIC } from '#rules';
import { boardAfter, columnScores, lateGame, shapes } from '../../../test/support/minimax.js';
import { playOut } from '../../../test/support/positions.js';
import { seededRandom } from '../../../test/support/seed-games.js';
import { sized } from '../../../test/support/sized.js';
import { chooseColumn, Solver } from './index.js';

const below = seededRandom(7);
const random = () => below(1000) / 1000;
const NO_TIME = { random, timeUsed: () => 1 };
const ALL_TIME = { random, timeUsed: () => 0 };

describe.each(['easy', 'medium', 'hard'])('%s', (level) => {
  it.each(shapes('7x6x4', '100x100x4'))(
    'takes a win before it blocks, with no time at all, on %j',
    (shape) => {
      expect(chooseColumn(level, shape, [7, 2, 7, 2, 7, 2], NO_TIME)).toBe(7);
    },
  );

  it.each(shapes('1x5x4', '5x1x2', '3x3x3', '7x6x4', '12x4x6', '30x20x5'))(
    'plays only legal moves on %j',
    (shape) => {
      const player = (moves) => chooseColumn(level, shape, moves, NO_TIME);

      expect([0, 1, null]).toContain(playOut(Board.empty(shape), [player, player]));
    },
  );
});

describe.each(['medium', 'hard'])('%s, with no time at all,', (level) => {
  it('blocks', () => {
    expect(chooseColumn(level, CLASSIC, [1, 4, 1, 4, 1], NO_TIME)).toBe(1);
  });

  it('does not play under the opponent’s winning cell', () => {
    const columns = Array.from({ length: 30 }, () =>
      chooseColumn(level, CLASSIC, [1, 2, 3, 1, 7, 2, 7, 3], NO_TIME),
    );

    expect(columns).not.toContain(4);
  });
});

it('medium stops two open ends in time', () => {
  expect([3, 6]).toContain(chooseColumn('medium', CLASSIC, [4, 4, 5], ALL_TIME));
});

it.each([
  [0.74, true],
  [0.75, false],
])('easy blocks three threats in four: by a chance of %d, %s', (chance, blocks) => {
  expect(chooseColumn('easy', CLASSIC, [1, 4, 1, 4, 1], { ...ALL_TIME, random: () => chance }) === 1).toBe(
    blocks,
  );
});

it('hard, with a solver, makes the very best move, where looking ahead would have no time', () => {
  const isBest = fc.property(lateGame(shapes('5x4x4', '4x5x4'), 11), ({ shape, moves }) => {
    const scores = columnScores(boardAfter(shape, moves), moves.length);
    const solver = new Solver(shape, [16]);
    const column = chooseColumn('hard', shape, moves, { ...NO_TIME, solver });

    expect(scores.get(column)).toBe(Math.max(...scores.values()));
  });
  fc.assert(isBest, { numRuns: sized(15, 40) });
});

it('hard, with no solver, keeps the result of a late position by looking ahead to the end', () => {
  const keepsIt = fc.property(lateGame(shapes('7x6x4', '5x4x3', '8x6x5'), 8), ({ shape, moves }) => {
    const scores = columnScores(boardAfter(shape, moves), moves.length);
    const column = chooseColumn('hard', shape, moves, ALL_TIME);

    expect(Math.sign(scores.get(column))).toBe(Math.sign(Math.max(...scores.values())));
  });
  fc.assert(keepsIt, { numRuns: sized(20, 60) });
});

it('hard falls back on looking ahead when the position does not solve in time', () => {
  let asked = 0;
  const timeUsed = () => 0.8 + ++asked / 10_000;

  expect([3, 6]).toContain(
    chooseColumn('hard', CLASSIC, [4, 4, 5], { random, timeUsed, solver: new Solver(CLASSIC, [16]) }),
  );
});

describe('perfect', () => {
  const digits = (text) => [...text].map(Number);
  const solver = new Solver(CLASSIC, [20]);
  const choices = (moves, means) =>
    new Set(
      Array.from({ length: 60 }, () => chooseColumn('perfect', CLASSIC, digits(moves), { ...means, solver })),
    );

  it('keeps a win or a draw, however little time it has', () => {
    const keepsIt = fc.property(lateGame([CLASSIC], 12), ({ moves }) => {
      const scores = columnScores(boardAfter(CLASSIC, moves), moves.length);
      const column = chooseColumn('perfect', CLASSIC, moves, { ...NO_TIME, solver });

      expect(Math.sign(scores.get(column))).toBe(Math.sign(Math.max(...scores.values())));
    });
    fc.assert(keepsIt, { numRuns: sized(15, 40) });
  });

  it('with time, wins soonest and loses latest', () => {
    const isBest = fc.property(lateGame([CLASSIC], 12), ({ moves }) => {
      const scores = columnScores(boardAfter(CLASSIC, moves), moves.length);

      expect(scores.get(chooseColumn('perfect', CLASSIC, moves, { ...ALL_TIME, solver }))).toBe(
        Math.max(...scores.values()),
      );
    });
    fc.assert(isBest, { numRuns: sized(20, 60) });
  });

  it('opens in the middle, which alone wins', () => {
    expect(choices('', NO_TIME)).toEqual(new Set([4]));
  });

  it('varies among the moves that keep a draw, and among those that win as soon', () => {
    expect(choices('3', NO_TIME)).toEqual(new Set([3, 4, 5, 6]));
    expect(choices('4455', ALL_TIME)).toEqual(new Set([3, 6]));
  });

  it('in a lost position, puts off the loss that it can see', () => {
    expect([...choices('415', NO_TIME)].sort()).toEqual([3, 6]);
  });

  it('moves all the same when its clock is running out', () => {
    const means = { ...NO_TIME, solver: new Solver(CLASSIC, [16]), isOverdue: () => true };

    expect(boardAfter(CLASSIC, digits('444441111')).openColumns).toContain(
      chooseColumn('perfect', CLASSIC, digits('444441111'), means),
    );
  });
});
