import { expect, it } from '@jest/globals';
import { paced } from './paced.js';

it('does its work once for a crowd, and never answers with work from before the question', async () => {
  let runs = 0;
  const ask = paced(async () => ++runs);

  expect(await Promise.all(Array.from({ length: 1000 }, ask))).toEqual(Array(1000).fill(1));
  expect(await ask()).toBe(2);
});
