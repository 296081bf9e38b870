import { expect, it } from '@jest/globals';
import { SMALL_FIELDS, spoiltEvents } from '../support/random-swiss.js';

it.each(SMALL_FIELDS)(
  'none of 200 Swisses of %i players and %i rounds ends early or repeats a pairing',
  (count, rounds) => {
    expect(spoiltEvents(count, rounds, 200)).toEqual([]);
  },
);

it.each([
  [15, 15],
  [20, 19],
  [29, 29],
  [32, 30],
  [59, 30],
  [60, 30],
])('nor does any of 5 with %i players and %i rounds', (count, rounds) => {
  expect(spoiltEvents(count, rounds, 5)).toEqual([]);
});
