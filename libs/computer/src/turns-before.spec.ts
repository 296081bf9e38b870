import { expect, it } from '@jest/globals';
import { turnsBefore } from './turns-before.js';

// Each asker is an address and a caller at it, in order of arrival.
it.each([
  ['one caller’s go in order', 'a1 a1 a1', [0, 1, 2]],
  ['addresses take turns', 'a1 a1 a1 b1 c1', [0, 3, 4, 1, 2]],
  ['callers at one address take turns', 'a1 a1 a1 a2', [0, 2, 3, 1]],
  ['an address gets no more turns for having more callers', 'a1 a1 a2 b1 b1', [0, 4, 2, 1, 3]],
])('%s', (_, askers, turns) => {
  const line = askers.split(' ').map(([address, id]) => ({ address, id }));

  expect(line.map((asker) => turnsBefore(line, asker))).toEqual(turns);
});
