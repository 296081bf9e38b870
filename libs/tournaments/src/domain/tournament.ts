import type { Opening } from '#contest';
import type { EarlyEnd, TournamentStatus, TournamentTerms } from '#contract';
import type { RulesEdition, Score } from './events.js';

export interface Entry {
  readonly playerId: string;
  readonly withdrawn: boolean;
  /** When they last entered, unless they have withdrawn since. */
  readonly enteredAt?: string;
  /** The round in which the service has withdrawn them, after two forfeits. */
  readonly forfeitedOutIn?: number;
}

export interface Result {
  readonly score: Score;
  readonly forfeit: boolean;
}

export interface SetGame extends Result {
  readonly moves?: readonly number[];
  /** If it is recorded, for the ranking. */
  readonly gameId?: string;
}

interface SetResult extends Result {
  /** Unless only their total was given. */
  readonly games?: readonly SetGame[];
  /** Those games are the first of the pairing, which needs more. */
  readonly isPartial?: true;
}

export interface ScoredGame {
  readonly gameVersion: number;
  /** `null` while it is voided, and if it was cancelled. */
  readonly score: Score | null;
  readonly forfeit: boolean;
}

export interface Pairing {
  readonly id: number;
  readonly round: number;
  readonly board: number;
  readonly first: string;
  readonly second: string | null;
  /** Those that have ended, by their place. One that was passed over, since the organiser had set it, is `null`. */
  readonly games: readonly (ScoredGame | null)[];
  /** The place of the first game that it no longer needed, once a result had been changed. */
  readonly needlessFrom?: number;
  /** That of a bye, a walkover or the organiser. It goes before the games'. */
  readonly result?: SetResult;
  /** The games that it still needed when a player withdrew. */
  readonly forfeited?: readonly Result[];
  /** What counted just before each result that was set, by the version of that event. */
  readonly replaced?: Readonly<Record<number, readonly Result[]>>;
}

/** The openings of the pairings that were made together, one for each two games. */
interface Draw {
  readonly firstPairing: number;
  readonly openings: readonly Opening[];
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
  /** Round by round, and board by board. */
  readonly pairings: readonly (readonly Pairing[])[];
  /** Those that were taken back or undone. Their games are called off, and their ids are not used again. */
  readonly undone: readonly Pairing[];
  /** Oldest first, if its games have openings. */
  readonly draws?: readonly Draw[];
  readonly breakEndsAt: string | null;
  /** A round was taken back, and only the organiser may have the next paired. */
  readonly isHeld: boolean;
  readonly endedEarly: EarlyEnd | null;
  readonly createdAt: string;
  /** The time of its last event. */
  readonly changedAt: string;
}

const PLACE_DIGITS = 6;

/** A pairing has eight places in a row. The top two bits count its further eights. */
const LATER_GAMES = 2 ** 22;

/** The tournament's own id, with the game's place at its end. So whoever starts a game, and however often, it is one game. */
export function gameIdOf(tournamentId: string, pairing: number, game: number): string {
  const place = Math.floor(game / 8) * LATER_GAMES + pairing * 8 + (game % 8);
  return tournamentId.slice(0, -PLACE_DIGITS) + place.toString(16).padStart(PLACE_DIGITS, '0');
}

export function placeOfGame(gameId: string): { pairing: number; game: number } {
  const place = parseInt(gameId.slice(-PLACE_DIGITS), 16);
  return {
    pairing: Math.floor((place % LATER_GAMES) / 8),
    game: Math.floor(place / LATER_GAMES) * 8 + (place % 8),
  };
}

export function isOver({ status }: Tournament): boolean {
  return status === 'finished' || status === 'cancelled';
}

export function currentRound({ pairings }: Tournament): readonly Pairing[] {
  return pairings.at(-1) ?? [];
}

export function findPairing({ pairings }: Tournament, id: number): Pairing | undefined {
  for (const round of pairings.toReversed()) {
    const found = round.find((pairing) => pairing.id === id);
    if (found) return found;
  }
  return undefined;
}

/** Also one that no longer counts. */
export function findAnyPairing(tournament: Tournament, id: number): Pairing | undefined {
  return findPairing(tournament, id) ?? tournament.undone.find((pairing) => pairing.id === id);
}

export function activePlayers({ entries }: Tournament): string[] {
  return entries.filter(({ withdrawn }) => !withdrawn).map(({ playerId }) => playerId);
}

export function seats(playerId: string): (pairing: Pairing) => boolean {
  return ({ first, second }) => first === playerId || second === playerId;
}
