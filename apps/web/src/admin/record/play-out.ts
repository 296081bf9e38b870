import type { Color, RecordedWinner } from '#client';
import { Board, ColumnFull, ColumnOutOfRange, opponentOf, playMoves, type Shape } from '#rules';
import type { Position } from '../../game/position.js';
import { type BoardChoice, shapeOf } from '../../state/chosen-setup.js';
import type { Draft } from './draft.js';

/** No server takes a longer side, and a slip of the finger must not have a million cells drawn. */
const LONGEST_SIDE = 200;

export interface PlayedOut {
  readonly shape: Shape;
  readonly position: Position;
  readonly moves: readonly number[];
  /** Absent once the moves have ended the game. */
  readonly turn?: Color;
  readonly openColumns: readonly number[];
  readonly winner?: RecordedWinner;
}

/** Plays as many of the moves as fit, since the board may have been changed under them. An error, if there is no such board. */
export function playOut(draft: BoardChoice & Pick<Draft, 'color' | 'moves'>): PlayedOut | Error {
  const shape = shapeOf(draft);
  if (Math.max(shape.columns, shape.rows) > LONGEST_SIDE) return new Error('That board is too large.');
  let board: Board;
  try {
    board = Board.empty(shape);
  } catch (error) {
    return error as Error;
  }

  const moves: number[] = [];
  let [turn, position]: [Color, Position] = [draft.color, { grid: board.grid }];
  try {
    for (const move of playMoves(board, draft.moves, draft.color)) {
      const { column, row, line, winner } = move;
      moves.push(column);
      [board, turn] = [move.board, opponentOf(move.color)];
      position = { grid: board.grid, last: { column, row }, line: line ?? undefined };
      if (winner) return { shape, position, moves, openColumns: [], winner };
    }
  } catch (error) {
    if (!(error instanceof ColumnFull || error instanceof ColumnOutOfRange)) throw error;
  }
  return { shape, position, moves, turn, openColumns: board.openColumns };
}
