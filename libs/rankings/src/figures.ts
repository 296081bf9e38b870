import type { Figures, Tally } from '#contract';
import { NEWCOMER, NO_GAMES, tenths } from './standing.js';

const PROVISIONAL_OVER = 110;

export type Counts = Omit<Tally, 'played'>;

export interface StoredFigures extends Counts {
  readonly points: number;
  readonly streak: number;
  readonly bestStreak: number;
  readonly ratingTenths: number;
  readonly deviation: number;
}

export function tallyView({ wins, draws, losses }: Counts): Tally {
  return { played: wins + draws + losses, wins, draws, losses };
}

export function figuresView(
  stored: StoredFigures = { ratingTenths: tenths(NEWCOMER.rating), ...NEWCOMER, ...NO_GAMES },
): Figures {
  const { points, streak, bestStreak, ratingTenths, deviation } = stored;
  const tally = tallyView(stored);
  return {
    points,
    ...tally,
    winRate: tally.played === 0 ? 0 : tally.wins / tally.played,
    streak,
    bestStreak,
    rating: ratingTenths / 10,
    ratingDeviation: tenths(deviation) / 10,
    provisional: isProvisional(stored),
  };
}

export function isProvisional({ deviation }: StoredFigures): boolean {
  return deviation > PROVISIONAL_OVER;
}
