import { expect, it } from '@jest/globals';
import { centredOn, ranked, runOf, sortInTurns } from './ranks.js';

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

it('a run of a whole table knows who is above it, and who is tied with its first', () => {
  const table = [9, 6, 6, 6, 3].map((score) => ({ score }));

  expect(runOf(table, 2, 2)).toEqual({ above: 1, tied: 3, rows: table.slice(2, 4) });
  expect(runOf(table, 5, 2).rows).toEqual([]);
});

it('sorts a long list in parts', async () => {
  const numbers = Array.from({ length: 10_007 }, (_, index) => (index * 7919) % 10_007);

  expect(await sortInTurns(numbers, (a, b) => a - b)).toEqual([...numbers.keys()]);
});
