import { expect, it } from '@jest/globals';
import { addTo, countsView, noSums } from './game-counts.js';

it('adds sums, and shows them from the first player’s side', () => {
  const sums = [
    { win: 3, draw: 1, loss: 2, moves: 100 },
    { win: 1, draw: 2, loss: 3, moves: 50 },
  ].reduce(addTo, noSums());

  expect(countsView(sums)).toEqual({
    games: 12,
    firstPlayerWins: 4,
    secondPlayerWins: 5,
    draws: 3,
    meanLength: 12.5,
  });
});

it('has no mean length of no games', () => {
  expect(countsView(noSums())).toEqual({
    games: 0,
    firstPlayerWins: 0,
    secondPlayerWins: 0,
    draws: 0,
    meanLength: null,
  });
});

it.each([
  [1, 0.3333333333333333],
  [2, 0.6666666666666667],
])('rounds %i moves in three games to 16 places, as Postgres does', (moves, mean) => {
  expect(countsView({ win: 3, draw: 0, loss: 0, moves }).meanLength).toBe(mean);
});
