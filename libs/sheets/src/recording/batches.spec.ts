import { expect, it } from '@jest/globals';
import { batches } from './batches.js';

it('parts a list by its count', () => {
  expect([...batches([1, 2, 3, 4, 5], 2)]).toEqual([[1, 2], [3, 4], [5]]);
});

it('parts a list by its bytes, not its characters', () => {
  const long = 'ż'.repeat(50_000);

  expect([...batches([long, long, long], 200)]).toEqual([[long, long], [long]]);
});
