import glicko2 from 'glicko2-lite';
import { DEFAULT_POINTS, type Outcome } from '#contract';

const SCORE: Record<Outcome, number> = { win: 1, draw: 0.5, loss: 0 };

export interface Rating {
  readonly rating: number;
  readonly deviation: number;
  readonly volatility: number;
}

/** What follows from the outcomes alone. */
export interface Tally {
  readonly points: number;
  readonly wins: number;
  readonly draws: number;
  readonly losses: number;
  readonly streak: number;
  readonly bestStreak: number;
}

/** A game from one player's side, with the opponent's rating before it. */
export interface Encounter {
  readonly outcome: Outcome;
  readonly opponent: Pick<Rating, 'rating' | 'deviation'>;
}

export const NO_GAMES: Tally = { points: 0, wins: 0, draws: 0, losses: 0, streak: 0, bestStreak: 0 };

export const NEWCOMER: Rating = { rating: 1500, deviation: 350, volatility: 0.06 };

export function afterOutcome(before: Tally, outcome: Outcome, points = DEFAULT_POINTS): Tally {
  const streak = outcome === 'win' ? before.streak + 1 : 0;
  return {
    points: before.points + points[outcome],
    wins: before.wins + Number(outcome === 'win'),
    draws: before.draws + Number(outcome === 'draw'),
    losses: before.losses + Number(outcome === 'loss'),
    streak,
    bestStreak: Math.max(before.bestStreak, streak),
  };
}

/** One period of Glicko-2. Two players who take turns to win can drive it to infinity, hence the bounds. */
export function rate({ rating, deviation, volatility }: Rating, period: readonly Encounter[]): Rating {
  // The package calls an opponent's third figure `vol`. It is the score.
  const games = period.map((game): glicko2.Opponent => [
    game.opponent.rating,
    game.opponent.deviation,
    SCORE[game.outcome],
  ]);
  // Its version is pinned, and with it a tau of 0.5: a rebuild must give the same ratings to the last digit.
  const next = glicko2(rating, deviation, volatility, games);
  return {
    rating: Math.min(Math.max(next.rating, 0), 5000),
    deviation: Math.min(next.rd, 500),
    volatility: Math.min(next.vol, 1),
  };
}

/** Ratings are shown, sorted and tied in tenths. */
export function tenths(figure: number): number {
  return Math.round(figure * 10);
}
