import { describe, expect, it } from '@jest/globals';
import { Book, fillBackwards, openings } from './index.js';

const digits = (text) => [...text].map(Number);

// The counts of all positions are in OEIS A212693, and those with a line begin at seven discs.
it.each([
  [0, 1],
  [1, 4],
  [2, 25],
  [3, 121],
  [4, 568],
])('lists the positions of %i discs, mirrors aside', (discs, count) => {
  expect(openings(discs)).toHaveLength(count);
});

describe('a book', () => {
  const book = new Book();
  book.set(digits('44453321'), 'draw');
  book.set(digits('44441177'), 'loss');
  book.set(digits('445'), 'win');

  it.each([
    ['as it was given', '44453321', 'draw'],
    ['by another order of moves', '21334445', 'draw'],
    ['in the mirror', '44435567', 'draw'],
    ['with two colours swapped', '44453312', undefined],
    ['with the same heights on both sides', '44447711', 'loss'],
    ['of fewer discs', '445', 'win'],
    ['of more discs than it holds', '444533211', undefined],
    ['that it was not given', '11223355', undefined],
  ])('looks up a position %s, also after it was saved', (_, moves, outcome) => {
    expect(book.get(digits(moves))).toBe(outcome);
    expect(new Book(String(book)).get(digits(moves))).toBe(outcome);
  });
});

it('fills no book backwards that lacks a position', () => {
  expect(() => fillBackwards(new Book())).toThrow('The book lacks 11111122.');
});
