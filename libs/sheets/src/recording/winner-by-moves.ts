import type { RecordedWinner } from '#contract';
import { Board, ColumnFull, ColumnOutOfRange, InvalidBoard, playMoves } from '#rules';
import type { SheetGame } from '../game-row.js';

/** Over what any server allows. It keeps a slip in a cell from filling the memory. */
const LONGEST_SIDE = 1000;

/** `undefined` if the moves do not end the game, or cannot be played, which is for the server to say. */
export function winnerByMoves({ columns, rows, connect, moves }: SheetGame): RecordedWinner | undefined {
  if (Math.max(columns, rows) > LONGEST_SIDE) return undefined;
  try {
    let winner: RecordedWinner | undefined;
    for (const move of playMoves(Board.empty({ columns, rows, connect }), [...moves])) winner = move.winner;
    return winner;
  } catch (error) {
    if ([InvalidBoard, ColumnFull, ColumnOutOfRange].some((refusal) => error instanceof refusal))
      return undefined;
    throw error;
  }
}
