import { expect, it } from '@jest/globals';
import { marksOf } from './marks.js';

const EARLY = { moves: [], outcome: 'win', keeping: [4] };
const LATE = { moves: Array(30).fill(1), outcome: 'draw', keeping: [2, 3] };
const CRASH = { name: 'crash', why: 'It exited with 1.', errors: [] };
const column = (number) => ({ column: number, ms: 1 });

it('marks the questions that were asked, by stage, and takes a fault for a miss', () => {
  expect(
    marksOf([EARLY, LATE, LATE, EARLY, LATE], [column(1), column(3), CRASH, undefined, column(2)]),
  ).toEqual({
    positions: 4,
    kept: 2,
    stages: {
      opening: { positions: 1, kept: 0 },
      middle: { positions: 0, kept: 0 },
      end: { positions: 3, kept: 2 },
    },
    missed: [
      { question: EARLY, answer: column(1) },
      { question: LATE, answer: CRASH },
    ],
  });
});

it('takes the middle to be from 14 discs to 27', () => {
  const questions = [13, 14, 27, 28].map((discs) => ({ ...EARLY, moves: Array(discs).fill(1) }));

  expect(marksOf(questions, Array(4).fill(column(4))).stages.middle).toEqual({ positions: 2, kept: 2 });
});
