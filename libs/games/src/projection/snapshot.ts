import { Board, type Grid } from '#rules';
import type { Game } from '../domain/game.js';

/** A game as JSON. During an upgrade, newer code reads these until its own rebuild is done. */
export type Snapshot = Omit<Game, 'board'> & {
  readonly board: { readonly grid: Grid; readonly connect: number };
};

export function toSnapshot(game: Game): Snapshot {
  return { ...game, board: { grid: game.board.grid, connect: game.board.shape.connect } };
}

export function fromSnapshot(snapshot: Snapshot): Game {
  return { ...snapshot, board: Board.of(snapshot.board.grid, snapshot.board.connect) } as Game;
}
