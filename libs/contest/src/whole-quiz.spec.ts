import { describe, expect, it } from '@jest/globals';
import { CLASSIC } from '#rules';
import { Solver } from '#solver';
import { boardAfter, columnScores } from '../../../test/support/minimax.js';
import { questionsFor, stageOf } from './questions.js';

const questions = questionsFor('1', 200);
const gridOf = (moves) => boardAfter(CLASSIC, moves).grid.join();

describe('the questions of a quiz', () => {
  it('take the stages in turn', () => {
    expect(questions.map(stageOf)).toEqual(
      Array.from({ length: 200 }, (_, index) => ['opening', 'middle', 'end'][index % 3]),
    );
  });

  it('have no position twice, nor its mirror image', () => {
    const keys = questions.map(
      ({ moves }) => [moves, moves.map((column) => 8 - column)].map(gridOf).sort()[0],
    );

    expect(new Set(keys).size).toBe(200);
  });

  it('have wins and draws to keep, and always a way to fail', () => {
    expect(new Set(questions.map(({ outcome }) => outcome))).toEqual(new Set(['win', 'draw']));
    for (const { moves, keeping } of questions) {
      expect(keeping.length).toBeGreaterThan(0);
      expect(keeping.length).toBeLessThan(boardAfter(CLASSIC, moves).openColumns.length);
    }
  });

  it('have a line to complete or to block in some, and at most a fifth', () => {
    const plain = questions.filter(({ moves }) => {
      const board = boardAfter(CLASSIC, moves);
      return board.openColumns.some((column) =>
        ['red', 'green'].some((color) => board.drop(column, color).line),
      );
    });

    expect(plain.length).toBeGreaterThan(10);
    expect(plain.length).toBeLessThanOrEqual(40);
  });

  it('depend on the seed alone, and a larger count only adds to them', () => {
    expect(questionsFor('1', 20)).toEqual(questions.slice(0, 20));
    expect(questionsFor('2', 3)).not.toEqual(questions.slice(0, 3));
  });

  it('have the columns that trying everything finds, late in the game', () => {
    const late = questions.filter(({ moves }) => moves.length >= 31);

    expect(late.length).toBeGreaterThan(20);
    for (const { moves, outcome, keeping } of late) {
      const signs = [...columnScores(boardAfter(CLASSIC, moves), moves.length)].map(([column, score]) => ({
        column,
        sign: Math.sign(score),
      }));
      const best = Math.max(...signs.map(({ sign }) => sign));
      expect({ outcome, keeping }).toEqual({
        outcome: ['draw', 'win'][best],
        keeping: signs.filter(({ sign }) => sign === best).map(({ column }) => column),
      });
    }
  });

  it('have the outcome that a search with no limit finds', () => {
    const solver = new Solver(CLASSIC);

    expect(questions.map(({ moves }) => solver.outcome(moves))).toEqual(
      questions.map(({ outcome }) => outcome),
    );
  });
});
