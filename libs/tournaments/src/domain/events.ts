import type { Opening } from '#contest';
import type { TournamentTerms } from '#contract';

/** The score of a pairing's first player and of its second, in half points, since an event holds only integers. */
export type Halves = readonly [number, number];

/** A tournament keeps the rules under which it began, so that its table stands. */
export type RulesEdition = 1 | 2;

export const RULES_EDITION: RulesEdition = 2;

export interface NewPairing {
  readonly first: string;
  readonly second: string | null;
  /** Left out if it is its place in the list, from 1. */
  readonly board?: number;
  /** Of a bye, or of a walkover. */
  readonly halves?: Halves;
}

/** One game of a result that the organiser has set. */
interface GameData {
  readonly halves: Halves;
  readonly moves?: readonly number[];
  /** If it is recorded, for the ranking. */
  readonly gameId?: string;
}

interface TournamentEventData {
  TournamentCreated: TournamentTerms & { tournamentId: string };
  SettingsChanged: Partial<TournamentTerms>;
  TournamentRenamed: object;
  PlayerEntered: { playerId: string };
  PlayerWithdrawn: { playerId: string; reason: 'asked' | 'departed' | 'forfeits' };
  TournamentStarted: { seeds: readonly string[]; rounds: number; edition: RulesEdition };
  /** In a knockout it can add to a round. `latecomers` counts those who entered while it was being paired. */
  RoundPaired: {
    round: number;
    pairings: readonly NewPairing[];
    latecomers?: number;
    openings?: readonly Opening[];
  };
  BreakEnded: object;
  RoundTakenBack: { round: number };
  /** It also lets a finished tournament run again, for which the list may be empty. */
  PairingsUndone: { pairings: readonly number[] };
  /** `game` counts from 0 within the pairing. A game that is voided or cancelled has no `halves`. */
  GameScored: { pairing: number; game: number; gameVersion: number; halves: Halves | null; forfeit: boolean };
  /** One that is `repeated` changes nothing, and is there for its note. */
  ResultSet: {
    pairing: number;
    halves: Halves;
    forfeit: boolean;
    games?: readonly GameData[];
    repeated?: true;
  };
  /** A player has withdrawn. `halves` is the score of each of the `games` that are forfeited. */
  PairingForfeited: { pairing: number; games: number; halves: Halves };
  TournamentFinished: { reason?: 'organiser' };
  TournamentCancelled: object;
}

export type TournamentEvent = {
  [Type in keyof TournamentEventData]: {
    readonly type: Type;
    readonly data: Readonly<TournamentEventData[Type]>;
  };
}[keyof TournamentEventData];

export type Score = readonly [number, number];

export function toHalves([first, second]: Score): Halves {
  return [2 * first, 2 * second];
}

export function toScore([first, second]: Halves): Score {
  return [first / 2, second / 2];
}

export function totalOf(results: readonly { readonly score: Score }[]): Score {
  return results.reduce<Score>((sum, { score }) => [sum[0] + score[0], sum[1] + score[1]], [0, 0]);
}

export function isSameScore(one: Score | null | undefined, other: Score | null | undefined): boolean {
  return one?.[0] === other?.[0] && one?.[1] === other?.[1];
}
