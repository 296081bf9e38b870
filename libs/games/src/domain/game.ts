import { type Board, type Cell, type Color, opponentOf } from '#rules';
import type { GameCancelled, GameDrawn, GameWon, PlayerId } from './events.js';

export type Result =
  | { readonly winner: Color; readonly reason: GameWon['data']['reason']; readonly line: readonly Cell[] }
  | { readonly winner: null; readonly reason: GameDrawn['data']['reason']; readonly line: readonly Cell[] };

interface Table<Seat> {
  readonly id: string;
  readonly version: number;
  readonly board: Board;
  readonly rated: boolean;
  /** The creator's colour. */
  readonly first: Color;
  readonly players: Readonly<Record<Color, Seat>>;
  readonly invited: PlayerId | null;
  readonly moves: readonly number[];
  readonly createdAt: string;
}

export interface WaitingGame extends Table<PlayerId | null> {
  readonly status: 'waiting';
}

export interface PlayingGame extends Table<PlayerId> {
  readonly status: 'playing';
}

export interface FinishedGame extends Table<PlayerId> {
  readonly status: 'finished';
  readonly result: Result;
  readonly voided: boolean;
  readonly finishedAt: string;
}

export interface CancelledGame extends Table<PlayerId | null> {
  readonly status: 'cancelled';
  readonly reason: GameCancelled['data']['reason'];
  readonly finishedAt: string;
}

export type Game = WaitingGame | PlayingGame | FinishedGame | CancelledGame;

export function colorToMove({ first, moves }: Game): Color {
  return moves.length % 2 === 0 ? first : opponentOf(first);
}
