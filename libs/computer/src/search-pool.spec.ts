import { afterEach, beforeEach, expect, it } from '@jest/globals';
import { Unavailable } from '#http';
import { CLASSIC } from '#rules';
import { MAX_QUEUED_COUNTS, SearchPool } from './search-pool.js';

const SMALL = { columns: 4, rows: 3, connect: 3 };

let pool;

beforeEach(() => {
  pool = new SearchPool();
});

afterEach(() => pool.onApplicationShutdown());

it('neither starves nor refuses an analysis for the games whose kept results it counts', async () => {
  const order = [];
  const counts = [1, 2, 3].map(() => pool.keptResults(SMALL, [1], 0).then(() => order.push('count')));
  await new Promise(setImmediate);
  const analyses = [1, 2, 3].map(() => pool.analyse(SMALL, [1]).then(() => order.push('analysis')));

  await expect(pool.analyse(SMALL, [1])).rejects.toThrow(Unavailable);
  await Promise.all([...counts, ...analyses]);
  expect(order).toEqual(['count', 'analysis', 'analysis', 'analysis', 'count', 'count']);
});

it('leaves uncounted the games beyond its queue, and all of them on a stop', async () => {
  const counts = Array.from({ length: MAX_QUEUED_COUNTS }, () => pool.keptResults(SMALL, [1], 0));

  expect(await pool.keptResults(SMALL, [1], 0)).toBeUndefined();
  pool.onModuleDestroy();
  expect(await Promise.all(counts)).toEqual(Array(MAX_QUEUED_COUNTS).fill(undefined));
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
