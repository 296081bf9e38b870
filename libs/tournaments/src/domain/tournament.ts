import type { TournamentStatus, TournamentTerms } from '#contract';
import type { RulesEdition, Score } from './events.js';

export interface Entry {
  readonly playerId: string;
  readonly withdrawn: boolean;
}

export interface Result {
  readonly score: Score;
  readonly forfeit: boolean;
}

export interface ScoredGame {
  readonly gameVersion: number;
  /** `null` while it is voided, and if it was cancelled. */
  readonly score: Score | null;
  readonly forfeit: boolean;
}

export interface Pairing {
  readonly id: number;
  readonly first: string;
  readonly second: string | null;
  /** Those that have ended. */
  readonly games: readonly ScoredGame[];
  /** That of a bye, a walkover or the organiser. It goes before the games'. */
  readonly result?: Result;
}

export interface Tournament {
  readonly id: string;
  readonly version: number;
  readonly terms: TournamentTerms;
  /** The newest, until it starts. */
  readonly rulesEdition: RulesEdition;
  readonly status: TournamentStatus;
  /** From the start on, by seed, and then late entries. */
  readonly entries: readonly Entry[];
  readonly rounds: number | null;
  /** Round by round. */
  readonly pairings: readonly (readonly Pairing[])[];
  readonly createdAt: string;
  /** The time of its last event. */
  readonly changedAt: string;
}

const MOST_GAMES_A_PAIRING = 8;
const PLACE_DIGITS = 6;

/** The tournament's own id, with the game's place at its end. So whoever starts a game, and however often, it is one game. */
export function gameIdOf(tournamentId: string, pairing: number, game: number): string {
  const place = pairing * MOST_GAMES_A_PAIRING + game;
  return tournamentId.slice(0, -PLACE_DIGITS) + place.toString(16).padStart(PLACE_DIGITS, '0');
}

export function placeOfGame(gameId: string): { pairing: number; game: number } {
  const place = parseInt(gameId.slice(-PLACE_DIGITS), 16);
  return { pairing: Math.floor(place / MOST_GAMES_A_PAIRING), game: place % MOST_GAMES_A_PAIRING };
}

export function isOver({ status }: Tournament): boolean {
  return status === 'finished' || status === 'cancelled';
}

export function currentRound({ pairings }: Tournament): readonly Pairing[] {
  return pairings.at(-1) ?? [];
}

/** From 1. Ids run on through the rounds. */
export function roundOf({ pairings }: Tournament, pairingId: number): number {
  return pairings.findLastIndex(([top]) => Number(top?.id) <= pairingId) + 1;
}

export function isInCurrentRound(tournament: Tournament, { id }: Pairing): boolean {
  return roundOf(tournament, id) === tournament.pairings.length;
}

export function findPairing(tournament: Tournament, id: number): Pairing | undefined {
  const round = tournament.pairings[roundOf(tournament, id) - 1];
  return round?.[id - Number(round[0]?.id)];
}

export function activePlayers({ entries }: Tournament): string[] {
  return entries.filter(({ withdrawn }) => !withdrawn).map(({ playerId }) => playerId);
}
