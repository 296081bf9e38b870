import { expect, it } from '@jest/globals';
import { seat } from './sides.js';

/** `b` is a pairing that they began, and `f` one in which they followed. */
const sides = (text) => [...text].map((letter) => (letter === 'b' ? 1 : -1));

it.each([
  ['newcomers are seated as asked', '', '', { side: 1, unfair: 0, strain: 0 }],
  ['who has begun follows next', 'b', '', { side: -1, unfair: 0, strain: 0 }],
  ['who has followed begins next', '', 'f', { side: -1, unfair: 0, strain: 0 }],
  ['of two who have begun, one must again', 'b', 'b', { side: 1, unfair: 0, strain: 3 }],
  ['evening out goes before alternating', 'bbf', '', { side: -1, unfair: 0, strain: 1 }],
  ['alternating decides between those who are even', 'fb', 'bf', { side: -1, unfair: 0, strain: 0 }],
  ['a third time running is avoided at any strain', 'fffbb', 'b', { side: -1, unfair: 0, strain: 5 }],
  ['three more than not is avoided too', 'bbfbbf', 'b', { side: -1, unfair: 0, strain: 4 }],
  ['one of two who have both begun twice is seated unfairly', 'bb', 'bb', { side: 1, unfair: 1, strain: 3 }],
])('%s', (_, one, other, seating) => {
  expect(seat(sides(one), sides(other), 1)).toEqual(seating);
});
