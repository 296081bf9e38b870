import { COMPUTER_ID, type ComputerLevel, timeControlOf } from '#contract';
import { type Board, type Cell, type Color, opponentOf } from '#rules';
import type { GameCancelled, GameDrawn, GameWon, PlayerId, Terms, TimeControl } from './events.js';

export type Ending =
  | { readonly winner: Color; readonly reason: GameWon['data']['reason']; readonly withdrew?: true }
  | { readonly winner: null; readonly reason: GameDrawn['data']['reason'] };

export type Result = Ending & { readonly line: readonly Cell[] };

interface Clock extends TimeControl {
  /** At the game's `countedFrom`. */
  readonly remainingMs: Readonly<Record<Color, number>>;
}

interface Table<Seat> {
  readonly id: string;
  readonly version: number;
  readonly board: Board;
  readonly rated: boolean;
  readonly first: Color;
  readonly players: Readonly<Record<Color, Seat>>;
  readonly invited: PlayerId | null;
  /** Only until it begins. */
  readonly unlisted?: true;
  /** Those of its players, seated or invited, who are bots, if any are. */
  readonly bots?: readonly PlayerId[];
  readonly moves: readonly number[];
  /** The first of its moves, if they are given. */
  readonly opening?: readonly number[];
  readonly clock: Clock | null;
  /** Since when the game has waited for a player to join or move, or since the clock was last read. */
  readonly countedFrom: string;
  readonly drawOffer: Color | null;
  /** Who has offered a draw since the last disc. */
  readonly haveOffered: readonly Color[];
  readonly computer: ComputerLevel | null;
  readonly rematchOf: string | null;
  readonly rematchId: string | null;
  /** In a rematch: how many earlier ones of the same game were declined. */
  readonly declinedBefore?: number;
  /** Only if it was agreed to be rated, and ended too early to count. */
  readonly wasRated?: true;
  /** Nobody has to show up for one that is recorded. Its `edition` of the rules is left out if that is the first. */
  readonly tournament?: { readonly id: string; readonly showUpMs?: number; readonly edition?: number };
  /** Only if an admin entered it after it was played, which is then when it was created and finished. */
  readonly recorded?: true;
  /** The recorded game whose place it has taken. */
  readonly corrects?: string;
  readonly correctedBy?: string;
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

interface CancelledGame extends Table<PlayerId | null> {
  readonly status: 'cancelled';
  readonly reason: GameCancelled['data']['reason'];
  /** Who aborted it, or withdrew from its tournament, if one did. */
  readonly color?: Color;
  readonly finishedAt: string;
}

export type Game = WaitingGame | PlayingGame | FinishedGame | CancelledGame;

export function colorToMove({ first, moves }: Game): Color {
  return moves.length % 2 === 0 ? first : opponentOf(first);
}

/** It is nobody's turn between the events of one command: before a given disc, or a deciding disc's result. */
export function turnOf(game: Game): Color | null {
  if (game.status !== 'playing' || nextGivenColumn(game)) return null;
  const column = game.moves.at(-1);
  const isDecided = column !== undefined && (game.board.isFull || game.board.hasLineAtTopOf(column));
  return isDecided ? null : colorToMove(game);
}

export function openingDiscsOf({ moves, opening }: Game): number {
  return Math.min(moves.length, opening?.length ?? 0);
}

export function nextGivenColumn({ moves, opening }: Game): number | undefined {
  return opening?.[moves.length];
}

/** Given discs come first, so they are the lowest of their columns. */
export function isGiven({ opening = [] }: Game, { column, row }: Cell): boolean {
  return row <= opening.filter((given) => given === column).length;
}

/** How many the players have dropped themselves. */
export function ownDiscsOf(game: Game): number {
  return game.moves.length - openingDiscsOf(game);
}

export function haveBothMoved(game: Game): boolean {
  return ownDiscsOf(game) >= 2;
}

/** From edition 2 of a tournament's rules, the time to show up runs until a player's first disc, and their clock does not. */
export function awaitsFirstDisc(game: Game): boolean {
  return game.status === 'playing' && game.tournament?.edition !== undefined && !haveBothMoved(game);
}

/** Whoever is to move. If they miss the deadline, it matters whether the other has been seen. */
export function awaitsFirstPlayer(game: Game): game is PlayingGame & { readonly tournament: object } {
  return awaitsFirstDisc(game) && ownDiscsOf(game) === 0;
}

/** An admin recorded who won, and nobody knows the moves. */
export function isResultOnly({ recorded, moves }: Game): boolean {
  return recorded === true && moves.length === 0;
}

export type ComputerTurn = PlayingGame & { readonly computer: ComputerLevel };

export function isComputerToMove(game: Game): game is ComputerTurn {
  return game.status === 'playing' && game.players[colorToMove(game)] === COMPUTER_ID;
}

/** The creator moves first, unless that is the turn of the player whom they have invited to a rematch. */
export function creatorColor({ first, players, invited }: Game): Color {
  return players[first] === null || players[first] === invited ? opponentOf(first) : first;
}

export function isUnfinished(game: Game): game is WaitingGame | PlayingGame {
  return game.status === 'waiting' || game.status === 'playing';
}

export function termsOf({ board, rated, wasRated, clock }: Game): Terms {
  return { ...board.shape, rated: wasRated ?? rated, ...(clock && { clock: timeControlOf(clock) }) };
}

export function isDecidedByDisc({ reason }: Pick<Ending, 'reason'>): boolean {
  return reason === 'line' || reason === 'board-full';
}
