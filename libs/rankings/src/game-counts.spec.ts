import { expect, it } from '@jest/globals';
import { addGame, countsView, noSums } from './game-counts.js';

it('adds games, shows them from the first player’s side, and takes the mean of those with moves', () => {
  const sums = [
    { outcome: 'win', moves: 7 },
    { outcome: 'win', moves: null },
    { outcome: 'loss', moves: 18 },
    { outcome: 'draw', moves: null },
  ].reduce(addGame, noSums());

  expect(countsView(sums)).toEqual({
    games: 4,
    firstPlayerWins: 2,
    secondPlayerWins: 1,
    draws: 1,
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
  expect(countsView({ win: 3, draw: 0, loss: 0, moves, withMoves: 3 }).meanLength).toBe(mean);
});
