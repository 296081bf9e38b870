import type { Cell, Game } from '#client';
import { Board, type Grid, playMoves } from '#rules';

export interface Position {
  readonly grid: Grid;
  readonly last?: Cell;
  readonly line?: readonly Cell[];
}

/** The board after this many discs. */
export function positionAt(game: Game, move = game.moves.length): Position {
  const moves = game.moves.slice(0, move);
  const column = moves.at(-1);
  const last = column ? { column, row: moves.filter((other) => other === column).length } : undefined;
  if (move >= game.moves.length) return { grid: game.board, last, line: game.result?.line };

  let board = Board.empty(game);
  for (const played of playMoves(board, moves, game.first)) board = played.board;
  return { grid: board.grid, last };
}
