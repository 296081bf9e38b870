import { expect, it } from '@jest/globals';
import { centredOn, ranked } from './ranks.js';

it.each([
  ['from the top', { above: 0, tied: 3 }, [9, 9, 9, 6, 3, 3], [1, 1, 1, 4, 5, 5]],
  ['from further down', { above: 10, tied: 1 }, [9, 6, 6, 3], [11, 12, 12, 14]],
  ['from within a tie', { above: 10, tied: 5 }, [9, 9, 6, 3], [11, 11, 16, 17]],
  ['with nobody', { above: 0, tied: 0 }, [], []],
])('equal scores share a rank, in a run %s', (_, field, scores, ranks) => {
  const rows = scores.map((score) => ({ score }));

  expect(ranked({ ...field, rows })).toEqual(rows.map((row, index) => ({ rank: ranks[index], row })));
});

it.each([
  ['e', 3, 'defgh'],
  ['e', 4, 'defgh'],
  ['a', 5, 'abcdefgh'],
  ['h', 5, 'defgh'],
  ['h', 20, 'abcdefgh'],
])('a page around %s, of %i, begins with %s', (centre, limit, page) => {
  const items = [...'abcdefgh'];

  expect(centredOn(items.indexOf(centre), items, limit)).toEqual([...page]);
});
