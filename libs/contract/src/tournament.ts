import type { PlayerRef } from './player.js';
import type { Id, Integer, Time } from './scalars.js';
import type { TimeControl } from './vocabulary.js';

export const TOURNAMENT_FORMATS = ['round-robin', 'swiss', 'knockout'] as const;

export const TOURNAMENT_STATUSES = ['open', 'running', 'finished', 'cancelled'] as const;

export const MAX_ENTRIES = 1000;
export const MAX_ROUND_ROBIN_ENTRIES = 64;
export const MAX_SWISS_ROUNDS = 30;

export type TournamentFormat = (typeof TOURNAMENT_FORMATS)[number];

export type TournamentStatus = (typeof TOURNAMENT_STATUSES)[number];

export interface TournamentTerms {
  format: TournamentFormat;
  /** How many it will have at most. `null` until the start, unless a Swiss was given a number. */
  rounds: Integer | null;
  gamesPerPairing: Integer;
  columns: Integer;
  rows: Integer;
  connect: Integer;
  clock: TimeControl | null;
  rated: boolean;
  /** With `organiser`, players cannot enter by themselves. */
  entry: 'open' | 'organiser';
  /** At `board`, no games are made, and the organiser sets each result. */
  venue: 'online' | 'board';
  /** With `manual`, the organiser asks for each round after the first. */
  advance: 'auto' | 'manual';
  /** How long each player has for their first disc. */
  showUpSeconds: Integer;
}

export interface Tournament extends TournamentTerms {
  id: Id;
  name: string;
  /** How many events it has. */
  version: Integer;
  status: TournamentStatus;
  /** The last that was paired, or 0. */
  round: Integer;
  /** How many players its standings have. */
  entries: Integer;
  createdAt: Time;
}

export interface Pairing {
  /** From 1, through all rounds. */
  id: Integer;
  round: Integer;
  /** Who begins its first game. In a knockout, the higher seed. */
  first: PlayerRef;
  /** `null` in a bye. */
  second: PlayerRef | null;
  /** Those that have been started. */
  games: readonly Id[];
  /** The points of `first` and `second` so far. `null` until it has a result that counts. */
  score: readonly number[] | null;
  forfeit: boolean;
  /** Whether it needs no more games and no result. */
  finished: boolean;
}

export type TieBreak = 'buchholzCut1' | 'buchholz' | 'sonnebornBerger' | 'directEncounter' | 'wins';

export interface TournamentStanding {
  /** Those who are level on every tie-break share one. */
  rank: Integer;
  player: PlayerRef;
  score: number;
  /** Games, with those that were forfeited, and without byes. */
  played: Integer;
  wins: Integer;
  draws: Integer;
  losses: Integer;
  buchholzCut1: number;
  buchholz: number;
  sonnebornBerger: number;
  withdrawn: boolean;
  /** The tie-break that put this player above the next in the list, if that one has the same score and a lower rank. */
  decidedBy: TieBreak | null;
}

/** A message of a tournament's stream. Changes that come together make one. */
export interface TournamentUpdate {
  tournament: Tournament;
}
