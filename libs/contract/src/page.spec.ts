import { expect, it, jest } from '@jest/globals';
import { allItems } from './page.js';

const PAGES = {
  first: { items: [1, 2], next: 'b' },
  b: { items: [], next: 'c' },
  c: { items: [3, 4], next: 'd' },
  d: { items: [5], next: null },
};

it.each([
  [undefined, [1, 2, 3, 4, 5], 4],
  [2, [1, 2], 1],
  [3, [1, 2, 3], 3],
])('follows cursors, also past an empty page, for at most %s items', async (most, items, reads) => {
  const read = jest.fn(async (cursor = 'first') => PAGES[cursor]);

  expect(await allItems(read, most)).toEqual(items);
  expect(read).toHaveBeenCalledTimes(reads);
});
