import { expect, it } from '@jest/globals';
import { excerptOf, sortInTurns } from './ranks.js';

const TABLE = [9, 9, 9, 6, 6, 3, 1, 1].map((score, index) => ({ id: 'abcdefgh'[index], score }));

it.each([
  ['from the top', undefined, [1, 1, 1, 4, 4, 6]],
  ['from within a tie', TABLE[1], [1, 4, 4, 6, 7, 7]],
  ['after a player who has since moved', { id: 'a', score: 4 }, [6, 7, 7]],
  ['past the end', TABLE[7], []],
])('equal scores share a rank, on a page %s', (_, after, ranks) => {
  expect(excerptOf(TABLE, { limit: 5, after }).map(({ rank }) => rank)).toEqual(ranks);
});

it.each([
  ['e', 3, 'defg'],
  ['e', 4, 'defgh'],
  ['a', 5, 'abcdef'],
  ['h', 5, 'defgh'],
  ['h', 20, 'abcdefgh'],
  ['z', 5, ''],
])('a page around %s, of %i and one more, is %s', (centre, limit, page) => {
  expect(excerptOf(TABLE, { limit, centre }).map(({ id }) => id)).toEqual([...page]);
});

it('sorts a long list in parts', async () => {
  const numbers = Array.from({ length: 10_007 }, (_, index) => (index * 7919) % 10_007);

  expect(await sortInTurns(numbers, (a, b) => a - b)).toEqual([...numbers.keys()]);
});
