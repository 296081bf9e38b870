import type { Cell, Game } from '#client';
import { Board, type Grid, opponentOf } from '#rules';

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

  const colors = [game.first, opponentOf(game.first)] as const;
  const { grid } = moves.reduce(
    (board, played, index) => board.drop(played, colors[index % 2 ? 1 : 0]).board,
    Board.empty(game),
  );
  return { grid, last };
}
