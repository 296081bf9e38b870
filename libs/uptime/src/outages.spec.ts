import { expect, it } from '@jest/globals';
import { after } from '../../../test/support/given.js';
import { withOutage } from './outages.js';

it.each([
  [
    40,
    [
      [10, 20],
      [25, 30],
      [40, 50],
    ],
  ],
  [
    28,
    [
      [10, 20],
      [25, 50],
    ],
  ],
  [20, [[10, 50]]],
  [0, [[0, 50]]],
])('an outage from %d takes in those that it overlaps or touches', (from, outages) => {
  const known = after(0, [10, 20], [25, 30]).outages;

  expect(withOutage(known, after(0, [from, 50]).outages[0])).toEqual(after(0, ...outages).outages);
});
