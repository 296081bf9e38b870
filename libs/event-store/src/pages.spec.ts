import { expect, it, jest } from '@jest/globals';
import { setImmediate } from 'node:timers/promises';
import { readPages } from './pages.js';
import { readInTurn } from './turns.js';

/** The rows from 0 up, two at a time. */
function tableOf(length) {
  const rows = [...Array(length).keys()];
  return jest.fn(async (last = -1) => rows.filter((row) => row > last).slice(0, 2));
}

it.each([
  [0, '', 1],
  [1, '0', 1],
  [2, '0,1', 2],
  [5, '0,1|2,3|4', 3],
])('reads %i rows up to the first short page, and gives no empty one', async (rows, expected, reads) => {
  const [read, pages] = [tableOf(rows), []];

  for await (const page of readPages(2, read)) pages.push(page.join() || 'empty');

  expect(pages.join('|')).toBe(expected);
  expect(read).toHaveBeenCalledTimes(reads);
});

it('reads no page before it is asked for', async () => {
  const read = tableOf(5);

  await readPages(2, read).next();
  await setImmediate();

  expect(read).toHaveBeenCalledTimes(1);
});

it('goes on from the last row, though the reader has taken it out of the page', async () => {
  const rows = [];

  for await (const page of readPages(2, tableOf(3))) rows.push(...page.splice(0));

  expect(rows).toEqual([0, 1, 2]);
});

it('reads the first page at once, and the next in its turn', async () => {
  let endOther;
  const other = new Promise((resolve) => (endOther = resolve));
  readInTurn(() => other);
  const read = tableOf(5);
  const pages = readPages(2, read);

  expect((await pages.next()).value).toEqual([0, 1]);
  const second = pages.next();
  await setImmediate();
  expect(read).toHaveBeenCalledTimes(1);

  endOther();
  expect((await second).value).toEqual([2, 3]);
});
