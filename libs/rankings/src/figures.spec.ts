import { expect, it } from '@jest/globals';
import { figuresView } from './figures.js';

const stored = {
  points: 10,
  wins: 3,
  draws: 1,
  losses: 4,
  streak: 1,
  bestStreak: 2,
  ratingTenths: 17_124,
  deviation: 80.26,
};

it('shows what is stored, with the games played, the rate of wins, and ratings to a tenth', () => {
  expect(figuresView(stored)).toEqual({
    points: 10,
    played: 8,
    wins: 3,
    draws: 1,
    losses: 4,
    winRate: 0.375,
    streak: 1,
    bestStreak: 2,
    rating: 1712.4,
    ratingDeviation: 80.3,
    provisional: false,
  });
});

it('shows a newcomer where nothing is stored', () => {
  expect(figuresView()).toEqual({
    points: 0,
    played: 0,
    wins: 0,
    draws: 0,
    losses: 0,
    winRate: 0,
    streak: 0,
    bestStreak: 0,
    rating: 1500,
    ratingDeviation: 350,
    provisional: true,
  });
});

it.each([
  [110, false],
  [110.01, true],
])('with a deviation of %d, a rating is provisional: %s', (deviation, provisional) => {
  expect(figuresView({ ...stored, deviation }).provisional).toBe(provisional);
});
