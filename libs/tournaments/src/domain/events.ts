import type { TournamentTerms } from '#contract';

/** The score of a pairing's first player and of its second, in half points, since an event holds only integers. */
export type Halves = readonly [number, number];

/** A tournament keeps the rules under which it began, so that its table stands. */
export type RulesEdition = 1 | 2;

export const RULES_EDITION: RulesEdition = 2;

export interface NewPairing {
  readonly first: string;
  readonly second: string | null;
  /** Of a bye, or of a walkover. */
  readonly halves?: Halves;
}

interface TournamentEventData {
  TournamentCreated: TournamentTerms & { tournamentId: string };
  PlayerEntered: { playerId: string };
  PlayerWithdrawn: { playerId: string; reason: 'asked' | 'departed' | 'forfeits' };
  TournamentStarted: { seeds: readonly string[]; rounds: number; rulesEdition: RulesEdition };
  RoundPaired: { round: number; pairings: readonly NewPairing[] };
  /** `game` counts from 0 within the pairing. A game that is voided or cancelled has no `halves`. */
  GameScored: { pairing: number; game: number; gameVersion: number; halves: Halves | null; forfeit: boolean };
  ResultSet: { pairing: number; halves: Halves; forfeit: boolean };
  TournamentFinished: object;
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

export function isSameScore(one: Score | null | undefined, other: Score | null | undefined): boolean {
  return one?.[0] === other?.[0] && one?.[1] === other?.[1];
}
