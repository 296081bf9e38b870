import { expect, it } from '@jest/globals';
import { CLASSIC, isClassic, isSolvable } from './index.js';

it('a board is classic only with all three of its numbers', () => {
  expect(
    [{}, { columns: 8 }, { rows: 7 }, { connect: 5 }].map((change) => isClassic({ ...CLASSIC, ...change })),
  ).toEqual([true, false, false, false]);
});

it.each([
  [8, 7, true],
  [9, 7, false],
  [8, 8, false],
  [10, 5, true],
])('a board of %i by %i is solvable: %s', (columns, rows, solvable) => {
  expect(isSolvable({ ...CLASSIC, columns, rows })).toBe(solvable);
});
