import type { Page } from './page.js';
import type { PlayerRef } from './player.js';
import type { Id, Integer, Time } from './scalars.js';

export const RANKING_SORTS = ['points', 'wins', 'rating'] as const;

/** Each has its own ranking, since no game between them is rated. */
export const PLAYER_KINDS = ['people', 'bots'] as const;

export type PlayerKind = (typeof PLAYER_KINDS)[number];
export type RankingSort = (typeof RANKING_SORTS)[number];
export type Outcome = 'win' | 'draw' | 'loss';

/** What each outcome is worth, in whole or half points. */
export interface Points {
  win: number;
  draw: number;
  loss: number;
}

export const DEFAULT_POINTS: Readonly<Points> = { win: 3, draw: 1, loss: 0 };

export interface Tally {
  played: Integer;
  wins: Integer;
  draws: Integer;
  losses: Integer;
}

export interface Figures extends Tally {
  /** 3 for a win and 1 for a draw, unless a season counts otherwise. Only then can there be a half. */
  points: number;
  /** From 0 to 1. */
  winRate: number;
  /** The current run of wins. */
  streak: Integer;
  bestStreak: Integer;
  /** Glicko-2, to 0.1. That of the ranking's moment, whatever its board or period. */
  rating: number;
  ratingDeviation: number;
  /** While the deviation is over 110. */
  provisional: boolean;
}

export interface Standing extends Figures {
  /** Equal figures share a rank: 1, 1, 1, 4. */
  rank: Integer;
  player: PlayerRef;
  /** Only if they were at the ranking's moment. */
  suspended?: boolean;
}

export interface Ranking extends Page<Standing> {
  /** How many players are ranked, on all pages. */
  total: Integer;
  /** With `asOf` or `position`. Asking for this position gives the same ranking, for ever. */
  position?: Integer;
}

export interface GroupStanding {
  /** By `meanPoints`. Equal figures share a rank. */
  rank: Integer;
  /** The name is `null` once the group is deleted. */
  group: { id: Id; name: string | null };
  members: Integer;
  /** Of all its members together. */
  points: number;
  /** A member with no game counts as 0. */
  meanPoints: number;
  /** The sum of its members' games, so one between two of them counts twice. */
  played: Integer;
}

export interface GroupRanking extends Page<GroupStanding> {
  /** How many groups are ranked, on all pages. */
  total: Integer;
  /** With `asOf` or `position`. Asking for this position gives the same ranking, for ever. */
  position?: Integer;
}

export interface PlayerStats extends Figures {
  /** By points, among people or among bots. `null` with no game that counts. */
  rank: Integer | null;
  player: PlayerRef;
  /** Only if they are. */
  suspended?: boolean;
  asFirst: Tally;
  asSecond: Tally;
  /** In discs. `null` with no games. */
  meanLength: number | null;
  lastPlayedAt: Time | null;
}

export interface RatingChange {
  gameId: Id;
  at: Time;
  opponent: PlayerRef;
  outcome: Outcome;
  /** After the game. */
  rating: number;
  ratingDeviation: number;
}

export interface SeatRating {
  /** As of the game’s end, or today’s until then. */
  rating: number;
  provisional: boolean;
  /** The rating before the game. `null` unless its result counts. */
  before: number | null;
}

/** A free seat, the computer and an erased player are `null`, and there is then no score. */
export interface GameRatings {
  red: SeatRating | null;
  green: SeatRating | null;
  /** Each player’s wins over the other, and their draws, in the games that count, up to and with this one. */
  score: { red: Integer; green: Integer; draws: Integer } | null;
}

/** From the side of `player`. */
export interface HeadToHead extends Tally {
  player: PlayerRef;
  opponent: PlayerRef;
  lastPlayedAt: Time | null;
}

export interface GameCounts {
  games: Integer;
  firstPlayerWins: Integer;
  secondPlayerWins: Integer;
  draws: Integer;
  /** In discs. `null` with no games. */
  meanLength: number | null;
}

export interface Day extends GameCounts {
  /** In the zone of the request. @format date */
  date: string;
  activePlayers: Integer;
}

export interface Opening extends GameCounts {
  /** Of the first disc. */
  column: Integer;
}

export interface Report {
  days: readonly Day[];
  openings: readonly Opening[];
}

export interface Season {
  id: Id;
  name: string;
  from: Time;
  /** The first moment that is no longer in it. */
  to: Time;
  /** The zone of its days. */
  tz: string;
  /** Like `7x6x4`. `null` if all boards count. */
  board: string | null;
  points: Points;
  /** The group whose members it ranks. `null` if it ranks everybody. */
  group: Id | null;
}

export interface BoardUse {
  /** Like `7x6x4`. */
  board: string;
  /** Those that count in the rankings. */
  games: Integer;
}
