import type { Figures, Tally } from '#contract';
import { NEWCOMER, NO_GAMES, type Tally as Counted, tenths } from './standing.js';

const PROVISIONAL_OVER = 110;

export interface PlayerFigures extends Counted {
  readonly id: string;
  readonly ratingTenths: number;
  readonly deviation: number;
}

type StoredFigures = Omit<PlayerFigures, 'id'>;

export function tallyView({ wins, draws, losses }: Counted): Tally {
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

export function isProvisional({ deviation }: Pick<StoredFigures, 'deviation'>): boolean {
  return deviation > PROVISIONAL_OVER;
}
