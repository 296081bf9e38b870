import type { Provenance } from './audit.js';
import type { PlayerRef } from './player.js';
import type { Id, Integer, Time } from './scalars.js';
import type { TimeControl } from './vocabulary.js';

export const TOURNAMENT_FORMATS = ['round-robin', 'swiss', 'knockout'] as const;

export const TOURNAMENT_STATUSES = ['open', 'running', 'finished', 'cancelled'] as const;

export const MAX_ENTRIES = 1000;
export const MAX_ROUND_ROBIN_ENTRIES = 64;
export const MAX_SWISS_ROUNDS = 30;
export const MAX_GAMES_PER_PAIRING = 20;

export type TournamentFormat = (typeof TOURNAMENT_FORMATS)[number];

export type TournamentStatus = (typeof TOURNAMENT_STATUSES)[number];

export interface TournamentTerms {
  format: TournamentFormat;
  /** How many it will have at most. `null` until the start, unless a Swiss was given a number. */
  rounds: Integer | null;
  /** 1, or an even number. */
  gamesPerPairing: Integer;
  columns: Integer;
  rows: Integer;
  connect: Integer;
  clock: TimeControl | null;
  rated: boolean;
  /** With `organiser`, players cannot enter by themselves. */
  entry: 'open' | 'organiser';
  /** At `board`, no games are started, and the organiser sets each result. */
  venue: 'online' | 'board';
  /** With `manual`, the organiser asks for each round after the first. */
  advance: 'auto' | 'manual';
  /** How long each player has for their first disc. */
  showUpSeconds: Integer;
  /** The pause before an online round's games begin. */
  breakSeconds: Integer;
  /** At real boards: each played game that is set is also recorded, for the ranking. */
  countResults: boolean;
  /** With `balanced`, each two games of a pairing begin from one drawn position, with the sides exchanged. */
  openings: 'none' | 'balanced';
}

/** Why it finished before its last round. */
export type EarlyEnd = 'organiser' | 'too-few-players' | 'no-pairing';

export const EARLY_ENDS: Readonly<Record<EarlyEnd, string>> = {
  organiser: 'The organiser ended it early.',
  'too-few-players': 'It ended early, since too few players were left.',
  'no-pairing': 'It ended early, since another round would have repeated a meeting or a bye.',
};

export interface Tournament extends TournamentTerms {
  id: Id;
  name: string;
  /** How many events it has. */
  version: Integer;
  status: TournamentStatus;
  /** The rules under which it began. */
  rulesEdition: Integer;
  /** The one in play, or else the last that was paired, or 0. */
  round: Integer;
  /** While a round's games wait for the end of the break. */
  breakEndsAt: Time | null;
  /** A round was taken back, and the organiser is to ask for the next. */
  isHeld: boolean;
  /** What the organiser should know before it is too late, or what an early end has left uneven, in a sentence. */
  warning: string | null;
  endedEarly: EarlyEnd | null;
  /** How many players its standings have. */
  entries: Integer;
  createdAt: Time;
}

export interface PairingResult {
  /** The points of the pairing's `first` and `second`. */
  score: readonly number[];
  forfeit: boolean;
  /** If the organiser gave them. */
  moves?: readonly Integer[];
}

export interface Pairing {
  /** From 1, through all rounds. That of a pairing which was undone is not used again. */
  id: Integer;
  round: Integer;
  /** From 1 in its round. In a knockout, the winners of boards 1 and 2 meet on board 1, and so on. */
  board: Integer;
  /** Who begins its first game. In a knockout, the higher seed. */
  first: PlayerRef;
  /** `null` in a bye. */
  second: PlayerRef | null;
  /** Those that have been started, or recorded. */
  games: readonly Id[];
  /** The points of `first` and `second` so far. `null` until it has a result that counts. */
  score: readonly number[] | null;
  /** Game by game. A bye, or a total that was set, is one item. */
  results: readonly PairingResult[];
  forfeit: boolean;
  /** Whether it needs no more games and no result. */
  finished: boolean;
  /** Once it is finished, unless it is level. In a knockout, who goes on, if anybody does. */
  winner: 'first' | 'second' | null;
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

export interface TournamentAuditEntry extends Provenance {
  version: Integer;
  type: string;
  data: object;
  at: Time;
  /** The event, for a person. */
  message: string;
}

/** A message of a tournament's stream. Changes that come together make one. */
export interface TournamentUpdate {
  tournament: Tournament;
}
