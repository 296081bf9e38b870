import { expect, it } from '@jest/globals';
import { seededRandom, shuffled } from './random.js';

it.each([
  ['', [2462723854, 1020716019]],
  ['1', [1937879916, 781160214]],
  ['Łódź', [4208473237, 2643111200]],
])('gives the same numbers for the seed %j on every machine', (seed, words) => {
  const random = seededRandom(seed);

  expect([random(), random()]).toEqual(words.map((word) => word / 2 ** 32));
});

it('shuffles by a number drawn for each item', () => {
  const drawn = [0.5, 0.9, 0.1];

  expect(shuffled(['a', 'b', 'c'], () => drawn.shift())).toEqual(['c', 'a', 'b']);
});
