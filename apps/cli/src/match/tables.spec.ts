import { expect, it } from '@jest/globals';
import { contestOf, type Encounter } from '#contest';
import { contestText } from './tables.js';

it('gives one rank to equal shares of the points, when a stopped match has left unequal numbers of games', () => {
  const game = { moves: [], openingDiscs: 0, winner: 'first' } as const;
  const encounters = [0, 1].map((one): Encounter => ({
    index: one,
    pair: [one, one + 1],
    opening: [],
    games: [game, game],
  }));

  const text = contestText(contestOf(['a', 'b', 'c', 'unplayed'], encounters));

  expect(text.split('\n\n')[1]?.match(/^ +\d/gm)?.map(Number)).toEqual([1, 1, 1, 4]);
});
