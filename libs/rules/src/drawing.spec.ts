import { expect, it } from '@jest/globals';
import { drawBoard } from './index.js';

it('draws the rows above the column numbers', () => {
  expect(drawBoard(['....', '.G..', '.RR.']).split('\n')).toEqual([
    '| . . . . |',
    '| . G . . |',
    '| . R R . |',
    '  1 2 3 4',
  ]);
});

it('widens the cells for column numbers of two digits', () => {
  expect(drawBoard(['R.........G']).split('\n')).toEqual([
    '|  R  .  .  .  .  .  .  .  .  .  G |',
    '   1  2  3  4  5  6  7  8  9 10 11',
  ]);
});

it('lets the caller paint each disc, knowing its colour and cell', () => {
  const paint = (mark, color, { column, row }) => `<${mark} ${color} ${column},${row}>`;

  expect(drawBoard(['.G', '.R'], paint).split('\n')).toEqual([
    '| . <G green 2,2> |',
    '| . <R red 2,1> |',
    '  1 2',
  ]);
});
