import { describe, expect, it } from '@jest/globals';
import { CLASSIC } from '#rules';
import { seededRandom } from '../../../test/support/seed-games.js';
import { boardAfter } from '../../../test/support/minimax.js';
import { sized } from '../../../test/support/sized.js';
import { Book, BOOK_DISCS, fillBackwards, OPENING_BOOK, openings, Solver } from './index.js';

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

describe('the opening book', () => {
  // As Allen and Allis found in 1988.
  it('has the first move win in the middle, draw beside it, and lose elsewhere', () => {
    expect([1, 2, 3, 4, 5, 6, 7].map((column) => OPENING_BOOK.get([column])).join(' ')).toBe(
      'win win draw loss draw win win',
    );
  });

  it('has each of the 91,295 positions of eight discs', () => {
    const deepest = String(OPENING_BOOK)
      .split('\n')
      .map((line) => line.split(' '))
      .filter(([heights]) => digits(heights).reduce((sum, height) => sum + height) === BOOK_DISCS);

    expect(deepest.flatMap(([, letters]) => letters.match(/[wdl]/g))).toHaveLength(91_295);
  });

  it('agrees with a fresh search on a sample of them', () => {
    const [below, solver] = [seededRandom(8), new Solver(CLASSIC, [22], new Book())];
    const sample = Array.from({ length: sized(3, 12) }, () => {
      const moves = [];
      while (moves.length < BOOK_DISCS) {
        const board = boardAfter(CLASSIC, moves);
        const quiet = board.openColumns.filter(
          (column) => !board.drop(column, moves.length % 2 ? 'green' : 'red').line,
        );
        moves.push(quiet[below(quiet.length)]);
      }
      return moves;
    });

    expect(sample.map((moves) => OPENING_BOOK.get(moves))).toEqual(
      sample.map((moves) => solver.outcome(moves)),
    );
  }, 180_000);
});
