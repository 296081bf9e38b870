import { describe, expect, it } from '@jest/globals';
import { CLASSIC } from '#rules';
import { boardAfter, columnScores } from '../../../test/support/minimax.js';
import { OutOfTime } from './budget.js';
import { analyse, keptResults, Solver, UNKNOWN } from './index.js';

const SMALL = { columns: 4, rows: 3, connect: 3 };

const digits = (text) => [...text].map(Number);
const named = (score) => ['loss', 'draw', 'win'][Math.sign(score) + 1];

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
    return {
      before,
      after,
      bestColumns,
      hadChoice: new Set(scores.values()).size > 1,
      outcomeBefore: named(before),
      outcomeAfter: named(after),
      threwAway,
      betterColumn: threwAway === 'nothing' ? null : [2, 3, 1, 4].find((open) => bestColumns.includes(open)),
      critical: new Set([...scores.values()].map(named)).size > 1,
    };
  });

  expect(analyse(new Solver(SMALL, [16]), moves, Infinity)).toEqual(expected);
});

it('tells a draw that was thrown away', () => {
  const shape = { columns: 4, rows: 4, connect: 4 };

  expect(analyse(new Solver(shape, [16]), digits('1212131'), Infinity).slice(-2)).toEqual([
    {
      before: 0,
      after: -5,
      bestColumns: [1],
      hadChoice: true,
      outcomeBefore: 'draw',
      outcomeAfter: 'loss',
      threwAway: 'draw',
      betterColumn: 1,
      critical: true,
    },
    {
      before: 5,
      after: 5,
      bestColumns: [1],
      hadChoice: true,
      outcomeBefore: 'win',
      outcomeAfter: 'win',
      threwAway: 'nothing',
      betterColumn: null,
      critical: true,
    },
  ]);
});

it('leaves unknown what its nodes did not reach, on a board with no book', () => {
  const judgements = analyse(new Solver({ ...CLASSIC, columns: 8 }, [16]), digits('1212121'), 0);

  expect(judgements.slice(0, 5)).toEqual(Array(5).fill(UNKNOWN));
  expect(judgements.slice(5)).toEqual([
    { ...UNKNOWN, after: -21, outcomeAfter: 'loss' },
    {
      ...UNKNOWN,
      before: 21,
      after: 21,
      bestColumns: [1],
      hadChoice: true,
      outcomeBefore: 'win',
      outcomeAfter: 'win',
      threwAway: 'nothing',
      critical: true,
    },
  ]);
});

it('sees no choice where every column scores alike', () => {
  expect(analyse(new Solver({ columns: 4, rows: 1, connect: 4 }, [12]), [1])).toMatchObject([
    { hadChoice: false, critical: false },
  ]);
});

it('cuts no search short while it has nodes, and looks for no column after the last move', () => {
  const [discs, late] = [new Set(), new Set()];
  class Asked extends Solver {
    reaches(moves, column, score, isOutOfTime) {
      discs.add(moves.length);
      late.add(isOutOfTime());
      return super.reaches(moves, column, score, isOutOfTime);
    }
  }

  analyse(new Asked(SMALL, [16]), [1, 1]);

  expect([discs, late]).toEqual([new Set([0, 1]), new Set([false])]);
});

describe('with no search left', () => {
  const [shape, moves] = [{ columns: 4, rows: 4, connect: 4 }, digits('1212131')];
  const real = new Solver(shape, [16]);
  const outOfTime = () => {
    throw new OutOfTime();
  };
  const spent = (answers) =>
    Object.assign(new Solver(shape, [12]), { outcome: outOfTime, reaches: outOfTime }, answers);

  it('knows that a move which left the opponent lost was played from a win', () => {
    const score = (before, isOutOfTime) => (isOutOfTime ? outOfTime() : real.score(before));

    expect(analyse(spent({ score }), moves).at(-1)).toMatchObject({ before: null, outcomeBefore: 'win' });
  });

  it('knows that a mistake was critical', () => {
    const solver = spent({ score: real.score.bind(real), bestColumns: real.bestColumns.bind(real) });

    expect(analyse(solver, moves).slice(-2)).toMatchObject([
      { threwAway: 'draw', critical: true },
      { critical: null },
    ]);
  });
});

describe('on 7x6', () => {
  it('has every outcome, with no nodes for scores at all', () => {
    const judgements = analyse(new Solver(CLASSIC, [16]), digits('1212121'), 0);

    // It is known that the middle wins, and that the edge loses.
    expect(judgements[0]).toEqual({
      ...UNKNOWN,
      outcomeBefore: 'win',
      outcomeAfter: 'loss',
      threwAway: 'win',
      betterColumn: 4,
      critical: true,
    });
    expect(
      judgements.flatMap(({ outcomeBefore, outcomeAfter }) => [outcomeBefore, outcomeAfter]),
    ).not.toContain(null);
  });

  it.each(['444534552165455233', '4432564426453577', '3444542363321255'])(
    'names a column that keeps what each mistake of %s gave up',
    (game) => {
      const [solver, moves] = [new Solver(CLASSIC), digits(game)];
      const mistakes = analyse(solver, moves, 0)
        .map((judgement, index) => ({ ...judgement, index }))
        .filter(({ threwAway }) => threwAway !== 'nothing');

      expect(mistakes.length).toBeGreaterThan(0);
      for (const { index, betterColumn, threwAway } of mistakes)
        expect(solver.outcome([...moves.slice(0, index), betterColumn])).toBe(
          threwAway === 'win' ? 'loss' : 'draw',
        );
    },
  );

  it.each(['4432564426453577', '414142524'])('counts the moves of %s as fair play does', (game) => {
    const [solver, moves] = [new Solver(CLASSIC), digits(game)];
    const judgements = analyse(solver, moves, 0);

    for (const side of [0, 1]) {
      const critical = judgements.filter((judgement, index) => index % 2 === side && judgement.critical);
      expect(keptResults(solver, moves, side)).toEqual({
        criticalMoves: critical.length,
        kept: critical.filter(({ threwAway }) => threwAway === 'nothing').length,
      });
    }
  });

  it('gives the same answer whatever the solver has searched before', () => {
    const [solver, moves] = [new Solver(CLASSIC, [20]), digits('4432564426453577')];

    const first = analyse(solver, moves, 30_000);

    expect(first.filter(({ before }) => before === null).length).toBeLessThan(moves.length);
    expect([analyse(solver, moves, 30_000), analyse(solver, moves, 30_000)]).toEqual([first, first]);
  });
});

it('looks for a better column within its nodes too, on a board with no book', () => {
  const solver = new Solver({ columns: 8, rows: 7, connect: 4 });

  const judgements = analyse(solver, [...'546154222378754135533'].map(Number), 100_000);

  expect(solver.nodes).toBeLessThan(200_000);
  expect(judgements.filter(({ betterColumn, critical }) => betterColumn && !critical)).toEqual([]);
  for (const { threwAway, betterColumn } of judgements)
    expect(betterColumn !== null).toBe(threwAway === 'win' || threwAway === 'draw');
});
