import { Board, type Grid } from '#rules';
import type { Game } from '../domain/game.js';

/** A game as JSON. During an upgrade, newer code reads these until its own rebuild is done. */
export type Snapshot = Omit<Game, 'board'> & {
  readonly board: { readonly grid: Grid; readonly connect: number };
};

const NOT_IN_VERSION_1 = {
  clock: null,
  drawOffer: null,
  haveOffered: [],
  computer: null,
  rematchOf: null,
  rematchId: null,
};

export function toSnapshot(game: Game): Snapshot {
  return { ...game, board: { grid: game.board.grid, connect: game.board.shape.connect } };
}

export function fromSnapshot(snapshot: Snapshot): Game {
  const game = { ...snapshot, board: Board.of(snapshot.board.grid, snapshot.board.connect) } as Game;
  return Object.hasOwn(game, 'clock') ? game : { ...game, ...NOT_IN_VERSION_1, countedFrom: game.createdAt };
}
