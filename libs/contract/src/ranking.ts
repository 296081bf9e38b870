import type { Page, PageRequest } from './page.js';
import type { PlayerRef } from './player.js';

export const RANKING_SORTS = ['points', 'wins', 'rating'] as const;
export const OUTCOMES = ['win', 'draw', 'loss'] as const;

export type RankingSort = (typeof RANKING_SORTS)[number];
export type Outcome = (typeof OUTCOMES)[number];

export interface Period {
  from?: string;
  to?: string;
}

export interface ResultFilter extends Period {
  /** Columns, rows and line, like `7x6x4`. */
  board?: string;
}

export interface RankingRequest extends ResultFilter, PageRequest {
  sort?: RankingSort;
  /** An id or a name. */
  around?: string;
}

export interface Tally {
  played: number;
  wins: number;
  draws: number;
  losses: number;
}

export interface Figures extends Tally {
  points: number;
  winRate: number;
  streak: number;
  bestStreak: number;
  rating: number;
  ratingDeviation: number;
  provisional: boolean;
}

export interface Standing extends Figures {
  rank: number;
  player: PlayerRef;
}

export interface Ranking extends Page<Standing> {
  /** How many players are ranked, on all pages. */
  total: number;
}

export interface PlayerStats extends Figures {
  /** By points. `null` with no game that counts. */
  rank: number | null;
  player: PlayerRef;
  asFirst: Tally;
  asSecond: Tally;
  meanLength: number | null;
  lastPlayedAt: string | null;
}

export interface RatingChange {
  gameId: string;
  at: string;
  opponent: PlayerRef;
  outcome: Outcome;
  /** After the game. */
  rating: number;
  ratingDeviation: number;
}

/** From the side of `player`. */
export interface HeadToHead extends Tally {
  player: PlayerRef;
  opponent: PlayerRef;
  lastPlayedAt: string | null;
}

export interface GameCounts {
  games: number;
  firstPlayerWins: number;
  secondPlayerWins: number;
  draws: number;
  /** In discs. `null` with no games. */
  meanLength: number | null;
}

export interface Report {
  days: readonly (GameCounts & { date: string; activePlayers: number })[];
  openings: readonly (GameCounts & { column: number })[];
}
