import { Board, type Color, type Grid, playMoves, type Shape } from '#rules';
import { type Fault, isFault } from './fault.js';
import type { Opening } from './openings.js';

/** What a program is told for each move. */
export interface Position extends Shape {
  /** It changes with each game. */
  readonly game: string;
  readonly board: Grid;
  readonly moves: readonly number[];
  readonly turn: Color;
  /** The most that this move may take. */
  readonly timeLeftMs: number;
}

/** An open column, from 1, and how long it took. */
export type Answer = { readonly column: number; readonly ms: number } | Fault;

export interface Player {
  /** `moveMs` is how much of the time that is left it may use for each move, without drawing on its reserve. */
  move(position: Position, moveMs: number): Promise<Answer>;
}

export interface Limits {
  readonly moveMs: number;
  /** A reserve for each game, from which a longer move takes its excess. */
  readonly spareMs: number;
}

export interface PlayedGame {
  /** With those of the opening. */
  readonly moves: readonly number[];
  readonly openingDiscs: number;
  readonly winner: 'first' | 'second' | 'draw';
  /** The loser's, in the position after `moves`. */
  readonly fault?: Fault;
}

/** The first player is red, and so has the opening's first disc. A fault loses the game. */
export async function playGame(
  game: string,
  shape: Shape,
  opening: Opening,
  players: readonly [Player, Player],
  { moveMs, spareMs }: Limits,
): Promise<PlayedGame> {
  const spare: [number, number] = [spareMs, spareMs];
  const openingDiscs = opening.length;
  let board = boardAfter(shape, opening);

  for (let moves = opening; ;) {
    const side = (moves.length % 2) as 0 | 1;
    const position = positionOf(game, board, moves, moveMs + spare[side]);
    const answer = await players[side].move(position, moveMs);
    if (isFault(answer))
      return { moves, openingDiscs, winner: side === 0 ? 'second' : 'first', fault: answer };

    spare[side] = Math.max(0, spare[side] - Math.max(0, answer.ms - moveMs));
    const drop = board.drop(answer.column, position.turn);
    [board, moves] = [drop.board, [...moves, answer.column]];
    if (drop.line) return { moves, openingDiscs, winner: side === 0 ? 'first' : 'second' };
    if (board.isFull) return { moves, openingDiscs, winner: 'draw' };
  }
}

export function positionAfter(
  game: string,
  shape: Shape,
  moves: readonly number[],
  timeLeftMs: number,
): Position {
  return positionOf(game, boardAfter(shape, moves), moves, timeLeftMs);
}

/** Why a column cannot be played, if it cannot. `firstColumn` is where its program counts from. */
export function refusalOf(
  { board, columns }: Position,
  column: number,
  firstColumn: 0 | 1,
): string | undefined {
  const top = board[0]?.[column - firstColumn];
  if (top === undefined)
    return `It played column ${column}, but the columns are ${firstColumn} to ${columns - 1 + firstColumn}.`;
  return top === '.' ? undefined : `It played column ${column}, counted from ${firstColumn}, which is full.`;
}

function positionOf(
  game: string,
  { shape, grid }: Board,
  moves: readonly number[],
  timeLeftMs: number,
): Position {
  const { columns, rows, connect } = shape;
  const turn = moves.length % 2 === 0 ? 'red' : 'green';
  return { game, columns, rows, connect, board: grid, moves, turn, timeLeftMs: Math.floor(timeLeftMs) };
}

function boardAfter(shape: Shape, moves: readonly number[]): Board {
  const empty = Board.empty(shape);
  return [...playMoves(empty, moves)].at(-1)?.board ?? empty;
}
