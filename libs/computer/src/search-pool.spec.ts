import { afterEach, beforeEach, expect, it } from '@jest/globals';
import { CLASSIC } from '#rules';
import { SearchPool } from './search-pool.js';

const SMALL = { columns: 4, rows: 3, connect: 3 };

let pool;

beforeEach(() => {
  pool = new SearchPool();
});

afterEach(() => pool.onApplicationShutdown());

it('ends a search that is no longer wanted, and does the next', async () => {
  const unwanted = new AbortController();
  const endless = pool.keptResults(
    { shape: { columns: 8, rows: 7, connect: 4 }, moves: [1], side: 0 },
    unwanted.signal,
  );

  unwanted.abort();

  await expect(endless).rejects.toThrow('aborted');
  expect(await pool.analyse({ shape: SMALL, moves: [1] }, new AbortController().signal)).toHaveLength(1);
});

it.each([
  ['hard', 'easy'],
  ['hard', 'hard'],
  ['perfect', 'perfect'],
])('lets a player’s endless searches at %s hold up nobody’s at %s', async (theirs, level) => {
  const endless = { usualMs: 1e9, atMostMs: Infinity };
  const ended = [];
  for (let game = 0; game < 200; game++)
    void pool.move({ shape: CLASSIC, moves: [1], level: theirs, ...endless }, 'ola').then(
      (column) => ended.push(column),
      () => undefined,
    );

  const column = await pool.move({ shape: CLASSIC, moves: [1, 2, 1, 2, 1, 2], level, ...endless }, 'jan');

  expect([column, ended]).toEqual([1, []]);
});
