import type { Board, Drop } from './board.js';
import { type Color, opponentOf } from './color.js';

export interface Move extends Drop {
  readonly column: number;
  readonly color: Color;
  /** Only if it ends the game. */
  readonly winner?: 'first' | 'second' | 'draw';
}

/** Drops discs of each colour in turn, and stops at a line. At a column that takes no disc, it throws as `drop` does. */
export function* playMoves(board: Board, columns: readonly number[], first: Color = 'red'): Generator<Move> {
  let color = first;
  for (const column of columns) {
    const drop = board.drop(column, color);
    const move = { ...drop, column, color };
    if (drop.line) {
      yield { ...move, winner: color === first ? 'first' : 'second' };
      return;
    }
    yield drop.board.isFull ? { ...move, winner: 'draw' } : move;
    [board, color] = [drop.board, opponentOf(color)];
  }
}
